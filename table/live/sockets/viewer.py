"""One socket at one table."""

from collections.abc import Callable
from itertools import count
from typing import Protocol

from table.game.frames import WireFrame
from table.live.runtime.wire import Packet, Wire
from table.live.sockets.allowance import SocketAllowance

_numbers = count()


class Pinger(Protocol):
    """Websocket pings, which every client answers by itself. ASGI has no way to send one."""

    heard_at: float  # when any byte last arrived, on the monotonic clock

    def ping(self) -> None: ...


class Viewer:
    __slots__ = (
        "admitted", "allowance", "answering", "awaits_sync", "gone", "hears_talk", "number", "on_dismissal",
        "pinged_at", "pinger", "player", "quiet_at", "session_key", "slug", "unanswered", "wire",
    )  # fmt: skip

    def __init__(self, wire: Wire, slug: str, session_key: str | None, pinger: Pinger | None = None) -> None:
        self.wire, self.slug, self.session_key = wire, slug, session_key
        self.number = next(_numbers)
        self.on_dismissal: Callable[[Viewer], None] | None = None
        self.player: int | None = None
        self.admitted = self.gone = self.awaits_sync = self.hears_talk = False
        self.allowance = SocketAllowance()
        self.unanswered = 0
        self.pinger, self.pinged_at, self.answering = pinger, 0.0, True
        self.quiet_at = 0.0  # the liveness check need not look before then

    def tell(self, frame: WireFrame) -> None:
        self.wire.write(Packet(frame))

    def dismiss(self, code: int) -> None:
        self.gone = True
        if self.on_dismissal:
            self.on_dismissal(self)
        self.wire.close(code)
