"""Answers the odds panels: one reading and one encoding for a table's step, however many ask."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from django.db import Error as DatabaseFailure

from table import protocol
from table.game import frames
from table.game.refusals import Refusal
from table.live.runtime import watchdog
from table.live.runtime.wire import Packet
from table.live.runtime.workers import Worker, spawn
from table.live.sockets.hub import Hub
from table.live.sockets.viewer import Viewer
from table.services.common import faults
from table.services.status import odds


@dataclass
class _Answer:
    seq: int
    packet: Packet | None = None
    waiting: set[Viewer] = field(default_factory=set)


class OddsCache:
    def __init__(self) -> None:
        self._worker = Worker("odds", keeps_connection=False)
        self._answers: WeakKeyDictionary[Hub, _Answer] = WeakKeyDictionary()

    def ask(self, hub: Hub, viewer: Viewer) -> None:
        """The answer is never older than the last step that this socket was sent."""
        answer = self._answers.get(hub)
        if not answer or answer.seq != hub.seq:
            answer = self._answers[hub] = _Answer(hub.seq)
            spawn(self._read(hub, answer))
        if answer.packet:
            viewer.wire.write(answer.packet)
        else:
            answer.waiting.add(viewer)

    async def _read(self, hub: Hub, answer: _Answer) -> None:
        frame = protocol.refused(None, Refusal("server_error"))
        try:
            # All tables queue for one thread, and a table plays on without its odds.
            with watchdog.watched("reader of odds", faults.NO_TABLE):
                found = await self._worker.run(odds.at, hub.table)
            no_odds = Refusal("not_allowed", "There are no odds where the players bank each other.")
            frame = frames.wire(found) if found else protocol.refused(None, no_odds)
            answer.packet = Packet(frame)
        except DatabaseFailure:
            pass  # it has been reported
        finally:
            if not answer.packet:
                answer.seq = -1  # whoever asks next tries again
            packet = answer.packet or Packet(frame)
            while answer.waiting:
                answer.waiting.pop().wire.write(packet)
