"""One socket at one table."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from table.game.frames import WireFrame
from table.live.wire import Packet, Wire

if TYPE_CHECKING:
    from table.live.hub import Hub

_numbers = count()


class Viewer:
    __slots__ = ("admitted", "gone", "hub", "number", "player", "session_key", "slug", "unanswered", "wire")

    def __init__(self, wire: Wire, slug: str, session_key: str | None) -> None:
        self.wire, self.slug, self.session_key = wire, slug, session_key
        self.number = next(_numbers)
        self.hub: Hub | None = None
        self.player: int | None = None
        self.admitted = self.gone = False
        self.unanswered = 0

    def tell(self, frame: WireFrame) -> None:
        self.wire.write(Packet(frame))

    def dismiss(self, code: int) -> None:
        self.gone = True
        if self.hub:
            self.hub.remove(self)
        self.wire.close(code)
