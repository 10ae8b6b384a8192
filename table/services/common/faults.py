"""What is wrong in this process just now. It is kept in memory, since the database is often the thing that is wrong."""

import logging
import time
from typing import NamedTuple

from django import db

from table.game.state import NewerState

logger = logging.getLogger(__name__)

EVERY_TABLE, NO_TABLE = 0, -1
# A failure counts for this long unless the work succeeds, since some work is never tried again.
HOLD_SECONDS = 6.0
SQLITE_LOCKED = "database is locked"
STALLED = "the database is not answering, or is locked by another program"


class Fault(NamedTuple):
    part: str
    table: int
    cause: str
    until: float


_faults: dict[tuple[str, int], Fault] = {}
_logged: set[str] = set()


def is_outage(error: BaseException) -> bool:
    """Whether it would stop any work, as against one statement that is wrong."""
    wrong_statement = isinstance(error, db.IntegrityError | db.DataError | db.ProgrammingError)
    return isinstance(error, db.Error | NewerState) and not wrong_statement


def cause_of(error: BaseException) -> str:
    # Only the first line: PostgreSQL goes on to quote the row, which may hold a round's secrets.
    first_line = str(error).partition("\n")[0][:300]
    return STALLED if first_line == SQLITE_LOCKED else f"{type(error).__name__}: {first_line}"


def report(part: str, table: int, cause: str, seconds: float = HOLD_SECONDS, bug: BaseException | None = None) -> None:
    """A cause is logged once, however many parts meet it and however often they try again."""
    _faults[part, table] = Fault(part, table, cause, time.monotonic() + seconds)
    if cause not in _logged:
        _logged.add(cause)
        where = f" at table {table}" if table > 0 else ""
        logger.error("The %s%s has stopped: %s", part, where, cause, exc_info=bug)


def clear(part: str, table: int) -> None:
    _faults.pop((part, table), None)


def current() -> list[Fault]:
    now = time.monotonic()
    return [fault for fault in list(_faults.values()) if fault.until > now]


def stopping(table: int) -> str | None:
    """Why this table cannot go on."""
    return next((fault.cause for fault in current() if fault.table in (table, EVERY_TABLE)), None)


def note_recoveries() -> None:
    active = current()
    for key in _faults.keys() - {(fault.part, fault.table) for fault in active}:
        del _faults[key]
    for cause in _logged - {fault.cause for fault in active}:
        _logged.discard(cause)
        logger.info("A fault has passed (%s)", cause.partition(":")[0])
