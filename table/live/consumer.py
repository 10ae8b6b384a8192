"""The table's websocket: checks each frame and hands it on. It never touches the database itself."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie

from table import protocol
from table.config import cookies
from table.game import frames
from table.game.refusals import Refusal
from table.live.daphne.adapter import pinger_for, wire_for
from table.live.process import this_process
from table.live.runtime import metrics, origin
from table.live.runtime.bucket import Bucket
from table.live.runtime.wire import Send
from table.live.sockets import capacity
from table.live.sockets.viewer import Viewer
from table.protocol import parser
from table.services.common import clock

ODDS_COST = 4  # in commands, since the answer is that much longer


class GuardedConsumer(AsyncWebsocketConsumer):
    """What every socket passes: the check of its Origin, the process's limit, and the limit on its frames."""

    async def __call__(
        self, scope: dict[str, Any], receive: Callable[[], Awaitable[dict[str, Any]]], send: Send
    ) -> None:
        """Channels' own loop hops to its one shared thread for every frame, and gives each socket a layer channel."""
        self.base_send = send
        await receive()
        if not origin.is_own(scope):
            await self.close()
            return
        await self.accept()
        self.process = this_process()
        self.process.start()
        slug = scope["url_route"]["kwargs"].get("slug", "")
        self.viewer = Viewer(wire_for(send), slug, _session_key(scope), pinger_for(send))
        self.origin = origin.header(scope, b"origin")
        self.frames = Bucket(settings.FLOOD_FRAMES, 2 * settings.COMMANDS_PER_SECOND)
        if self.process.draining or not capacity.has_room(self.process.viewers, self.viewer.session_key):
            self.viewer.dismiss(protocol.Close.RESTARTING if self.process.draining else protocol.Close.SERVER_FULL)
        self.process.viewers.add(self.viewer)
        metrics.SOCKETS.inc()
        try:
            if not self.viewer.gone:
                await self.enter(scope)
            while (message := await receive())["type"] == "websocket.receive":
                if self.viewer.gone or self.process.draining:
                    continue
                if self.frames.take():
                    self.handle(message.get("text"))
                else:
                    metrics.CUT_OFF.labels("flooding").inc()
                    self.viewer.dismiss(protocol.Close.FLOODING)
        finally:
            capacity.keep_place(self.viewer)
            metrics.SOCKETS.dec()
            self.process.viewers.discard(self.viewer)
            self.leave()
            self.viewer.dismiss(protocol.Close.RESTARTING)

    async def enter(self, scope: origin.Scope) -> None:
        raise NotImplementedError

    def handle(self, text: str | None) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """For anything that dismissing the viewer does not undo."""


class TableConsumer(GuardedConsumer):
    async def enter(self, scope: origin.Scope) -> None:
        await self.process.admission.enter(self.viewer)

    def handle(self, text: str | None) -> None:
        viewer, hub = self.viewer, self.process.admission.by_slug.get(self.viewer.slug)
        if not hub:  # the socket was the last one there, and has been dismissed
            return
        frame = parser.parse(text, settings.MAX_FRAME_BYTES, settings.MAX_FRAME_DEPTH)
        cost = min(ODDS_COST, settings.COMMAND_BURST) if isinstance(frame, protocol.Odds) else 1
        if isinstance(frame, protocol.Bend):
            if viewer.player:
                self.process.bends.offer(hub, viewer.player, frame)
        elif isinstance(frame, parser.Unreadable):
            viewer.tell(protocol.refused(frame.id, frame.refusal))
        elif viewer.unanswered >= 2 * settings.COMMAND_BURST or not viewer.allowance.commands.take(cost):
            viewer.tell(protocol.refused(getattr(frame, "id", None), Refusal("rate_limited")))
        elif isinstance(frame, protocol.Sync):
            self.process.admission.sync(hub, viewer)
        elif isinstance(frame, protocol.Ping):
            viewer.tell(frames.wire(frames.Pong(frame.n, clock.now())))
        elif isinstance(frame, protocol.Odds):
            self.process.odds.ask(hub, viewer)
        elif viewer.player:
            self.process.command_queue.submit(hub.table, viewer.player, viewer, frame, self.origin)
        else:
            viewer.tell(protocol.refused(frame.id, Refusal("not_joined")))


def _session_key(scope: dict[str, Any]) -> str | None:
    return cookies.session_key(parse_cookie(origin.header(scope, b"cookie"))) or None


async def no_such_socket(_: dict[str, Any], receive: Callable[[], Awaitable[object]], send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
