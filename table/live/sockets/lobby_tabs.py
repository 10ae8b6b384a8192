"""This process's open lobby tabs. They share one reading, which rides on the poller, and each is sent what changed."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from django.conf import settings

from table.game import frames
from table.game.frames.lobby import Listing, Unchanged
from table.live.runtime.wire import Packet
from table.live.sockets.viewer import Viewer
from table.protocol import Close
from table.services.identity import signed_in
from table.services.status import listings

READ_SECONDS = 2.5  # every third poll
QUIET_SECONDS = 4  # with nothing to say, every second reading is confirmed
TABS_AT_ONCE = 200
UNCHANGED = Packet(frames.wire(Unchanged()))


@dataclass(slots=True)
class _Tab:
    language: str
    player: int | None = None
    balance: int | None = None
    shown: dict[int, Listing] = field(default_factory=dict)
    told_at: float = 0.0


class LobbyUpdate(NamedTuple):
    reading: listings.Listings
    told: list[Viewer]
    checked: dict[Viewer, int | None]  # who each of these has turned out to be


class Tabs:
    def __init__(self) -> None:
        self._tabs: dict[Viewer, _Tab] = {}
        self._unchecked: dict[Viewer, None] = {}  # in order of arrival
        self._by_player: Counter[int | None] = Counter()
        self._read_at = 0.0

    @property
    def are_waiting(self) -> bool:
        return bool(self._unchecked)

    def add(self, viewer: Viewer, language: str) -> None:
        self._tabs[viewer], self._unchecked[viewer] = _Tab(language), None

    def remove(self, viewer: Viewer) -> None:
        self._unchecked.pop(viewer, None)
        if (tab := self._tabs.pop(viewer, None)) and viewer.admitted:
            self._by_player[tab.player] -= 1
            if not self._by_player[tab.player]:
                del self._by_player[tab.player]

    def recheck(self, player: int) -> None:
        """They may have signed out, or been banned."""
        if player in self._by_player:
            self._unchecked.update((viewer, None) for viewer, tab in self._tabs.items() if tab.player == player)

    def due(self) -> Callable[[], LobbyUpdate] | None:
        """The reading for a database thread to make, if it is time for one. Newcomers do not hurry the others'."""
        unchecked, now = list(islice(self._unchecked, TABS_AT_ONCE)), time.monotonic()
        told = unchecked
        if now - self._read_at >= READ_SECONDS:
            self._read_at = now
            told = [*unchecked, *(viewer for viewer in self._tabs if viewer not in self._unchecked)]
        if not told:
            return None
        tabs = [self._tabs[viewer] for viewer in told]
        players, languages = {tab.player for tab in tabs if tab.player}, {tab.language for tab in tabs}
        return partial(_read, told, unchecked, players, languages)

    async def tell(self, update: LobbyUpdate) -> None:
        packet_of = cache(lambda listing: Packet(frames.wire(listing)))
        for viewer, player in update.checked.items():
            self._admit(viewer, player)
        for start in range(0, len(update.told), TABS_AT_ONCE):
            if start:
                await asyncio.sleep(0)  # a card that falls due goes first
            for viewer in update.told[start : start + TABS_AT_ONCE]:
                if viewer in self._tabs and viewer not in self._unchecked:
                    _update(viewer, self._tabs[viewer], update.reading, packet_of)

    def _admit(self, viewer: Viewer, player: int | None) -> None:
        self._unchecked.pop(viewer, None)
        if not (tab := self._tabs.get(viewer)):
            return
        if viewer.admitted and player != tab.player:
            self._dismiss(viewer, Close.SIGNED_OUT)
        elif not viewer.admitted and player and self._by_player[player] >= settings.SOCKETS_PER_PLAYER:
            self._dismiss(viewer, Close.TOO_MANY_TABS)
        elif not viewer.admitted:
            viewer.admitted, tab.player = True, player
            self._by_player[player] += 1

    def _dismiss(self, viewer: Viewer, code: Close) -> None:
        self.remove(viewer)
        viewer.dismiss(code)


def _read(told: list[Viewer], unchecked: list[Viewer], players: set[int], languages: set[str]) -> LobbyUpdate:
    known = signed_in.players(signed_in.sessions(viewer.session_key for viewer in unchecked))
    checked = {viewer: known.get(viewer.session_key or "") for viewer in unchecked}
    return LobbyUpdate(listings.read(players.union(known.values()), languages), told, checked)


def _update(viewer: Viewer, tab: _Tab, reading: listings.Listings, packet_of: Callable[[object], Packet]) -> None:
    listed, now = reading.listings[tab.language], time.monotonic()
    shown, balance = (
        {table: listed[table] for table in reading.shown_to(tab.player)},
        reading.balances.get(tab.player or 0),
    )
    if not tab.told_at or shown.keys() != tab.shown.keys() or balance != tab.balance:
        packets = [Packet(frames.wire(reading.lobby_of(tab.player, tab.language)))]
    else:
        packets = [packet_of(listing) for table, listing in shown.items() if listing != tab.shown[table]]
    for packet in packets or [UNCHANGED] * (now - tab.told_at >= QUIET_SECONDS):
        viewer.wire.write(packet)
        tab.told_at = now
    tab.shown, tab.balance = shown, balance
