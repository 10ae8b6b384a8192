"""One table's sockets in this process. Each frame is encoded once and written to them all."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from table.game.context import OutgoingStep
from table.game.frames import Heartbeat, WireFrame, wire
from table.live.runtime import watchdog
from table.live.runtime.fan_out import write_to_all
from table.live.runtime.wire import Packet, Wire
from table.live.runtime.workers import Worker, spawn
from table.live.sockets.viewer import Viewer
from table.services.common import clock, faults
from table.services.play import snapshots
from table.services.status import presence, stakes, standings
from table.services.status.polling import Address

# Frames without a number, each complete in itself, and how each is read.
ASIDES: dict[str, Callable[[int], WireFrame]] = {
    "stakes": stakes.frame,
    "present": presence.frame,
    "standings": standings.frame,
}
SOCKETS_AT_ONCE = 200


class Taped(NamedTuple):
    """Something sent while a snapshot was being read, kept for the sockets that wait for it."""

    seq: int | None
    packet: Packet | None
    private: dict[int, WireFrame]
    is_talk: bool = False

    def play(self, viewer: Viewer) -> None:
        if self.packet and (viewer.hears_talk or not self.is_talk):
            viewer.wire.write(self.packet)
        if viewer.player in self.private:
            viewer.tell(self.private[viewer.player])


class Hub:
    def __init__(self, slug: str, address: Address, reader: Worker, on_leaving: Callable[["Hub"], None]) -> None:
        self.slug, self.table, self.house, self.seq = slug, address.id, address.house, address.seq
        self.viewers: set[Viewer] = set()
        self.listening: dict[Viewer, Wire] = {}  # all but those who wait for a snapshot
        self.tabs: dict[int, list[Viewer]] = {}
        self.barred: dict[Viewer, int] = {}  # spectators for now, and who they are
        self.tape: list[Taped] | None = None
        self.asides: dict[str, WireFrame] = {}
        self.aside_names = [name for name in ASIDES if name != "standings" or address.private]
        self.snapshot_bytes = 0
        self.holder: tuple[int, int] | None = None  # the round, and the player who may bend its cards
        self._reader, self._on_leaving = reader, on_leaving
        self._remove = self.remove  # one bound method for all its sockets
        self._stale: set[str] = set()
        self._refreshing = self._catching_up = False
        self._known_seq = self.seq

    def sockets_of(self, player: int) -> list[Viewer]:
        return [*self.tabs.get(player, ()), *(viewer for viewer, who in self.barred.items() if who == player)]

    def add(self, viewer: Viewer, barred: int | None = None) -> None:
        if barred:
            self.barred[viewer] = barred
        if viewer not in self.viewers and viewer.player:
            self.tabs.setdefault(viewer.player, []).append(viewer)
            viewer.allowance = self.tabs[viewer.player][0].allowance
        viewer.on_dismissal = self._remove
        self.viewers.add(viewer)
        self.listening[viewer] = viewer.wire

    def remove(self, viewer: Viewer) -> None:
        if viewer not in self.viewers:
            return
        self.viewers.remove(viewer)
        self.barred.pop(viewer, None)
        self.listening.pop(viewer, None)
        if viewer.player:
            self.tabs[viewer.player].remove(viewer)
            if not self.tabs[viewer.player]:
                del self.tabs[viewer.player]
        self._on_leaving(self)

    def broadcast(self, frame: WireFrame, private: dict[int, WireFrame] | None = None, seq: int | None = None) -> None:
        packet, is_talk = Packet(frame), frame["type"] == "chat" and not frame.get("reaction")
        write_to_all(self._hearing_talk() if is_talk else self.listening.values(), packet)
        self._tape(Taped(seq, packet, private or {}, is_talk))
        self._tell(private or {})

    def _hearing_talk(self) -> list[Wire]:
        return [wire for viewer, wire in self.listening.items() if viewer.hears_talk]

    def tell(self, frames: dict[int, WireFrame], skip: Callable[[Viewer], bool] | None = None) -> None:
        self._tape(Taped(None, None, frames))
        self._tell(frames, skip)

    def _tell(self, frames: dict[int, WireFrame], skip: Callable[[Viewer], bool] | None = None) -> None:
        for player in frames.keys() & self.tabs.keys():
            for viewer in self.tabs[player]:
                if viewer in self.listening and not (skip and skip(viewer)):
                    viewer.tell(frames[player])

    def _tape(self, sent: Taped) -> None:
        if self.tape is not None:
            self.tape.append(sent)

    async def trickle(self, packet: Callable[[], Packet]) -> None:
        """For frames that can wait: a card that falls due meanwhile goes first."""
        viewers = list(self.listening)
        for start in range(0, len(viewers), SOCKETS_AT_ONCE):
            write_to_all(filter(None, map(self.listening.get, viewers[start : start + SOCKETS_AT_ONCE])), packet())
            await asyncio.sleep(0)

    async def heartbeat(self, waiting: bool) -> None:
        await self.trickle(lambda: Packet(wire(Heartbeat(self.seq, clock.now(), waiting))))

    def apply(self, steps: Iterable[OutgoingStep]) -> None:
        for step in steps:
            frame = step.frame
            if frame["seq"] > self.seq + 1:
                self.catch_up(frame["seq"])
            elif frame["seq"] == self.seq + 1:
                self.seq += 1
                if "round" in frame:
                    self.note_turn(frame["round"], frame if frame["type"] == "turn" else None)
                if frame["type"] == "locked":  # a browser must know its final stakes before it gives up its seed
                    self.tell(step.private)
                self.broadcast(frame, {} if frame["type"] == "locked" else step.private, self.seq)
                if frame["type"] in ("locked", "cancelled", "result"):
                    self.refresh("stakes")
                if frame["type"] in ("betting", "tournament") and "party" in frame:  # who has yet to bet
                    self.refresh("stakes")
                if frame["type"] == "result":
                    self.refresh("present")
                if frame["type"] in ("result", "table", "tournament", "evening"):
                    self.refresh("standings")

    def note_turn(self, round_id: int, turn: WireFrame | None) -> None:
        self.holder = (round_id, turn["player"]) if turn and turn["hand"] else None

    def catch_up(self, seq: int) -> None:
        """Step `seq` exists. Whatever came before it and never arrived is read from the database."""
        self._known_seq = max(self._known_seq, seq)
        if self._known_seq > self.seq and not self._catching_up:
            self._catching_up = True
            spawn(self._read_missed_steps())

    async def _read_missed_steps(self) -> None:
        try:
            while self._known_seq > self.seq:
                before = self.seq
                with watchdog.watched("reader of missed steps", self.table):
                    steps = await self._reader.run(
                        snapshots.steps_after, self.table, self.seq, snapshots.MOST_MISSED_STEPS
                    )
                self.apply(steps)
                if self.seq == before:
                    self.seq = self._known_seq  # they were pruned; clients see the gap and ask for a snapshot
        except Exception as error:
            if not faults.is_outage(error):  # an outage is reported, and the next poll tries again
                raise
        finally:
            self._catching_up = False

    def refresh(self, name: str) -> None:
        if name in self.aside_names:
            self._stale.add(name)
            if not self._refreshing:
                self._refreshing = True
                spawn(self._send_asides())

    async def _send_asides(self) -> None:
        try:
            while self._stale and self.viewers:
                started = time.monotonic()
                for name in sorted(self._stale):
                    self._stale.discard(name)
                    await self._send_aside(name)
                # Five a second in a small room. A large one gets fewer, so that they take little of its time.
                await asyncio.sleep(max(0.2 + len(self.viewers) / 2500, min(9 * (time.monotonic() - started), 2)))
        finally:
            self._refreshing = False

    async def _send_aside(self, name: str) -> None:
        try:
            with watchdog.watched(f"reader of {name}", self.table):
                frame = await self._reader.run(ASIDES[name], self.table)
        except Exception as error:
            if not faults.is_outage(error):
                raise
            self._stale.add(name)
            return
        if frame != self.asides.get(name):
            self.asides[name] = frame
            packet = Packet(frame)
            await self.trickle(lambda: packet)
