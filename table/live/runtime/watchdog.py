"""Notices what fails in silence: work that hangs, no file descriptors left, and a clock that goes back."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django import db

from table.game.deadlines import SKEW_MS
from table.services.common import clock, faults
from table.services.common.events import Bulletin

logger = logging.getLogger(__name__)
STALLED_SECONDS = 3.0
ROUND_SECONDS = 0.5
DEALER = "dealer"


@contextmanager
def watched(part: str, table: int = faults.EVERY_TABLE, *, outages_only: bool = False) -> Iterator[None]:
    """Around awaited database work. What goes wrong there is reported, and still raised."""
    with hang_watched(part, table):
        try:
            yield
        except Exception as error:
            if faults.is_outage(error) or (isinstance(error, db.Error) and not outages_only):
                report_error(part, table, error)
            raise
    faults.clear(part, table)


@contextmanager
def hang_watched(part: str, table: int) -> Iterator[None]:
    waiter = f"{part}'s query"
    timer = asyncio.get_running_loop().call_later(
        STALLED_SECONDS, faults.report, waiter, table, faults.STALLED, math.inf
    )
    try:
        yield
    finally:
        timer.cancel()
        faults.clear(waiter, table)


def report_error(part: str, table: int, error: Exception) -> None:
    is_bug = not isinstance(error, db.Error) and not faults.is_outage(error)
    faults.report(part, table, faults.cause_of(error), bug=error if is_bug else None)


class Watchdog:
    def __init__(self, tell_others: Callable[[Bulletin], None], on_clock_set_back: Callable[[], None]) -> None:
        self._tell_others, self._on_clock_set_back = tell_others, on_clock_set_back

    async def run(self) -> None:
        offset = _clock_offset_ms()
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            before, offset = offset, _clock_offset_ms()
            if before - offset > SKEW_MS:
                logger.warning("The clock was set back %.0f s; the deadlines follow it", (before - offset) / 1000)
                self._on_clock_set_back()
            _check_descriptors()
            faults.note_recoveries()
            self._relay([fault for fault in faults.current() if fault.part.startswith(DEALER)])

    def _relay(self, dealers: list[faults.Fault]) -> None:
        """A table's players, and the floor page, may be on another process."""
        # A dealer that cannot renew its lease may have been replaced, and no longer speaks for its tables.
        if all(fault.table != faults.EVERY_TABLE for fault in dealers):
            for fault in dealers:
                self._tell_others(Bulletin(fault.table, fault=fault.cause))


def hear(bulletin: Bulletin) -> None:
    faults.report("other process's dealer", bulletin.table, bulletin.fault, 4 * ROUND_SECONDS)


def _clock_offset_ms() -> float:
    return clock.now() - time.monotonic() * 1000


def _check_descriptors() -> None:
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        advice = "nobody new can connect. Raise the limit (ulimit -n), or lower SOCKETS_PER_PROCESS"
        faults.report("listener", faults.NO_TABLE, f"{error.strerror}: out of file descriptors, so {advice}")
