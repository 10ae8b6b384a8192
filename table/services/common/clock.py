"""The server's clock. Call it as `clock.now()`, so that the simulation can replace it."""

import time
from datetime import UTC, datetime

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS


def now() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(moment: int) -> datetime:
    return datetime.fromtimestamp(moment / 1000, UTC)
