"""Commits whatever commands have queued for a table in one transaction, and only then answers them."""

import asyncio
import logging
import time
from typing import NamedTuple

from table import protocol
from table.game.refusals import Refusal
from table.live import metrics
from table.live.right_of_way import RightOfWay
from table.live.viewer import Viewer
from table.live.workers import DatabaseFailure, Worker, spawn
from table.services import commands

logger = logging.getLogger(__name__)
BATCH = 64


class Ticket(NamedTuple):
    viewer: Viewer
    request: commands.Request
    arrived: float


class Cashier:
    def __init__(self, process: str, right_of_way: RightOfWay) -> None:
        self._process, self._right_of_way = process, right_of_way
        self._worker = Worker("cashier", postgres_threads=2)
        self._queues: dict[int, list[Ticket]] = {}

    def socket_name(self, viewer: Viewer) -> str:
        return f"{self._process}/{viewer.number}"

    def submit(self, table: int, player: int, viewer: Viewer, command: protocol.AnyCommand) -> None:
        if table not in self._queues:
            self._queues[table] = []
            spawn(self._serve(table))
        viewer.unanswered += 1
        request = commands.Request(player, command, self.socket_name(viewer))
        self._queues[table].append(Ticket(viewer, request, time.monotonic()))

    async def finish(self) -> None:
        while self._queues:
            await asyncio.sleep(0.01)

    async def _serve(self, table: int) -> None:
        queue = self._queues[table]
        try:
            while queue:
                await self._right_of_way.give_way()
                batch = queue[:BATCH]
                del queue[:BATCH]
                try:
                    await self._commit(table, batch)
                except DatabaseFailure as error:
                    # It may have been committed, so no answer is true. Each client reconnects and sends it again.
                    logger.warning("Commands at table %d went unanswered: %s", table, type(error).__name__)
                    for ticket in batch + queue:
                        ticket.viewer.dismiss(protocol.Close.DATABASE_DOWN)
                    return
        finally:
            del self._queues[table]

    async def _commit(self, table: int, batch: list[Ticket]) -> None:
        try:
            answers = await self._worker.run(commands.carry_out, table, [ticket.request for ticket in batch])
        except DatabaseFailure:
            raise
        except Exception:
            if len(batch) > 1:  # one command that breaks must not take the others with it
                for ticket in batch:
                    await self._commit(table, [ticket])
                return
            logger.exception("A %s command at table %d failed", batch[0].request.command.name, table)
            answers = [protocol.refused(batch[0].request.command.id, Refusal("server_error"))]
        now = time.monotonic()
        for (viewer, request, arrived), answer in zip(batch, answers, strict=True):
            viewer.unanswered -= 1
            viewer.tell(answer)
            metrics.ACK_SECONDS.observe(now - arrived)
            if isinstance(request.command, protocol.Bet):
                metrics.BETS.labels(answer["type"]).inc()
