"""Commits whatever commands have queued for a table in one transaction, and only then answers them."""

import asyncio
import logging
import time
from typing import NamedTuple

from django import db

from table import protocol
from table.game.refusals import Refusal
from table.live.runtime import metrics, watchdog
from table.live.runtime.step_priority import StepPriority
from table.live.runtime.workers import Worker, spawn
from table.live.sockets.viewer import Viewer
from table.services.commands import commands
from table.services.common import faults

logger = logging.getLogger(__name__)
BATCH = 64
LARGEST_BATCH = 500  # a card may have to wait for one


class Outage(Exception):
    pass


class Ticket(NamedTuple):
    viewer: Viewer
    request: commands.Request
    arrived: float


class Lane(NamedTuple):
    table: int
    reveals: bool  # seeds have 1.5 s to arrive, so they have a queue and a thread that no burst of bets can fill


class CommandQueue:
    def __init__(self, process: str, step_priority: StepPriority) -> None:
        self._process, self._step_priority = process, step_priority
        self._worker, self._reveal_worker = (
            Worker("commands", postgres_threads=2),
            Worker("reveals", keeps_connection=False),
        )
        self._queues: dict[Lane, list[Ticket]] = {}

    def socket_name(self, viewer: Viewer) -> str:
        return f"{self._process}/{viewer.number}"

    def submit(self, table: int, player: int, viewer: Viewer, command: protocol.AnyCommand, origin: str = "") -> None:
        lane = Lane(table, isinstance(command, protocol.Reveal))
        if lane not in self._queues:
            self._queues[lane] = []
            spawn(self._serve(lane))
        viewer.unanswered += 1
        request = commands.Request(player, command, self.socket_name(viewer), origin)
        self._queues[lane].append(Ticket(viewer, request, time.monotonic()))

    async def finish(self) -> None:
        while self._queues:
            await asyncio.sleep(0.01)

    async def _serve(self, lane: Lane) -> None:
        queue = self._queues[lane]
        try:
            while queue:
                await self._step_priority.give_way()
                # A transaction has a fixed cost, so the further behind the table is, the more each one takes.
                batch = queue[: min(max(len(queue) // 2, BATCH), LARGEST_BATCH)]
                del queue[: len(batch)]
                try:
                    await self._commit(lane, batch)
                except Outage:
                    # It may have been committed, so no answer is true. Each client reconnects and sends it again.
                    for ticket in batch + queue:
                        ticket.viewer.dismiss(protocol.Close.DATABASE_DOWN)
                    return
        finally:
            del self._queues[lane]

    async def _commit(self, lane: Lane, batch: list[Ticket]) -> None:
        worker, part = (self._reveal_worker, "seed queue") if lane.reveals else (self._worker, "command queue")
        try:
            with watchdog.watched(part, lane.table, outages_only=True):
                answers = await worker.run(commands.carry_out, lane.table, [ticket.request for ticket in batch])
        except Exception as error:
            if faults.is_outage(error):
                raise Outage from error
            if len(batch) > 1:  # one command that breaks must not take the others with it
                for ticket in batch:
                    await self._commit(lane, [ticket])
                return
            command, bug = batch[0].request.command, None if isinstance(error, db.Error) else error
            cause = faults.cause_of(error)
            logger.error("A %s command at table %d failed: %s", command.name, lane.table, cause, exc_info=bug)
            answers = [protocol.refused(command.id, Refusal("server_error"))]
        now = time.monotonic()
        for (viewer, request, arrived), answer in zip(batch, answers, strict=True):
            viewer.unanswered -= 1
            viewer.tell(answer)
            metrics.ACK_SECONDS.observe(now - arrived)
            if isinstance(request.command, protocol.Bet):
                metrics.BETS.labels(answer["type"]).inc()
