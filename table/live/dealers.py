"""Keeps this process's leases, and runs one task for each table that it deals."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from django.db import Error as DatabaseFailure
from django.db import connection

from table.live.club_clock import ClubClock
from table.live.runtime import metrics, watchdog
from table.live.runtime.step_priority import StepPriority
from table.live.runtime.workers import Alarm, Worker, keep_running, spawn
from table.services.common import clock, faults
from table.services.dealer import leases, rounds
from table.services.site import housekeeping

logger = logging.getLogger(__name__)
RENEW_SECONDS = 0.5
RETRY_SECONDS = 0.5
SPARE_LOOKS_AT_ONCE = 2
LONGEST_SPARE_SECONDS = 3
FIRST_PRUNE_SECONDS = 600
PRUNE_SECONDS = 3600


class Dealers:
    def __init__(self, name: str, step_priority: StepPriority) -> None:
        self._name, self._step_priority = name, step_priority
        self._lease_worker = Worker("leases")
        self._worker = Worker("dealer", postgres_threads=3)
        self._spare_looks = asyncio.Semaphore(SPARE_LOOKS_AT_ONCE)
        self._alarm = Alarm()
        self._alarms: dict[int, Alarm] = {}
        self._pokes: dict[int, int] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._tasks |= {keep_running(self._keep_leases), keep_running(self._keep_house), keep_running(ClubClock().run)}

    async def stop(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        with suppress(DatabaseFailure), watchdog.watched("dealer's lease"):
            await self._lease_worker.run(leases.resign, self._name)

    def poke(self, table: int) -> None:
        """Table 0 means: look for tables that need a dealer."""
        if alarm := self._alarms.get(table) if table else self._alarm:
            alarm.ring()

    def poke_all(self) -> None:
        for alarm in (self._alarm, *self._alarms.values()):
            alarm.ring()

    async def _keep_leases(self) -> None:
        while True:
            try:
                with watchdog.watched("dealer's lease"):
                    held = await self._lease_worker.run(leases.renew, self._name)
            except DatabaseFailure:
                held = self._pokes
            for table in held.keys() - self._alarms.keys():
                self._alarms[table] = Alarm()
                task = spawn(self._deal(table))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            for table, alarm in self._alarms.items():
                if held.get(table) != self._pokes.get(table):
                    alarm.ring()
            self._pokes = held
            await self._alarm.sleep(RENEW_SECONDS)

    async def _deal(self, table: int) -> None:
        logger.debug("Dealing table %d", table)
        metrics.LEASE_CHANGES.labels("taken").inc()
        try:
            with metrics.TABLES_HELD.track_inprogress():
                await self._deal_until_asleep(table)
        except rounds.LeaseLost as successor:
            if str(successor):
                logger.info("Table %d has passed to dealer %s", table, successor)
        finally:
            metrics.LEASE_CHANGES.labels("given_up").inc()
            faults.clear(watchdog.DEALER, table)
            del self._alarms[table]

    async def _deal_until_asleep(self, table: int) -> None:
        resuming, spare_ms = True, 0
        while True:
            try:
                async with self._behind_steps(spare_ms):
                    started = time.monotonic()
                    with self._step_priority.taken(), watchdog.hang_watched(watchdog.DEALER, table):
                        looked = await self._worker.run(rounds.look, table, self._name, resuming=resuming)
                (next_look, late_ms), due = looked
            except rounds.LeaseLost:
                raise
            except Exception as error:
                watchdog.report_error(watchdog.DEALER, table, error)
                resuming, spare_ms = True, 0
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if late_ms is not None:  # a look that makes no step proves nothing
                faults.clear(watchdog.DEALER, table)
                if not resuming:
                    metrics.LATENESS_SECONDS.observe(late_ms / 1000)
            if next_look is None:
                return
            resuming = time.monotonic() - started > leases.LEASE_MS / 1000  # the database stood still, and the players
            await self._alarms[table].sleep((next_look - clock.now() + 1) / 1000)
            spare_ms = due - clock.now() if clock.now() >= next_look else 0  # woken early, someone is waiting

    @asynccontextmanager
    async def _behind_steps(self, spare_ms: int) -> AsyncIterator[None]:
        """Looks that can wait, as for a computer's bet, go a few at a time, so no step queues behind many."""
        async with AsyncExitStack() as stack:
            if spare_ms > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(spare_ms / 1000, LONGEST_SPARE_SECONDS)):
                        await stack.enter_async_context(self._spare_looks)
            yield

    async def _keep_house(self) -> None:
        await asyncio.sleep(FIRST_PRUNE_SECONDS)
        while True:
            await asyncio.to_thread(_prune)
            await asyncio.sleep(PRUNE_SECONDS)


def _prune() -> None:
    try:
        if gone := +housekeeping.prune():
            logger.info("Pruned %s", ", ".join(f"{count} {kind}" for kind, count in gone.items()))
    finally:
        connection.close()
