"""Relays a holder's squeeze: never stored, and thinned to the newest at a rate that the room can bear."""

import asyncio
from collections.abc import Callable

from table import protocol
from table.game import frames
from table.live.runtime.workers import spawn
from table.live.sockets.hub import Hub
from table.services.common.events import Bulletin


class Bends:
    def __init__(self, publish: Callable[[Bulletin], None]) -> None:
        self._publish = publish
        self._newest: dict[int, protocol.Bend | None] = {}

    def offer(self, hub: Hub, player: int, bend: protocol.Bend) -> None:
        if hub.holder != (bend.round, player):
            return
        if hub.table not in self._newest:
            spawn(self._relay(hub, hub.holder))
        self._newest[hub.table] = bend

    async def _relay(self, hub: Hub, holder: tuple[int, int]) -> None:
        try:
            while (bend := self._newest[hub.table]) and hub.holder == holder:
                self._newest[hub.table] = None
                relayed = frames.Bend(bend.round, bend.index, bend.grip, bend.to)
                self._publish(Bulletin(hub.table, bend=frames.wire(relayed)))
                present = hub.asides["present"]
                await asyncio.sleep(0.1 * max(1, (present["players"] + present["spectators"]) / 500))
        finally:
            del self._newest[hub.table]
