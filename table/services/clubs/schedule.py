"""When a club's games are. They are counted in local time, so that they keep it when the clocks change."""

import zoneinfo
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from dateutil.relativedelta import relativedelta, weekday

from table.models import Club
from table.services.common import clock

zoneinfo.reset_tzpath([])  # the system's zones may be years old, and would win over the tzdata package

_WEEKS = {Club.Repeat.WEEKLY.value: 1, Club.Repeat.FORTNIGHTLY.value: 2}


class Game(NamedTuple):
    at: int
    key: str  # its regular local time, which names it even once it has been moved
    is_moved: bool = False
    is_skipped: bool = False


@cache
def zone_names() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"Factory"})


def spelt(local: datetime) -> str:
    return local.isoformat(timespec="minutes")


def moment_of(local: datetime, zone: str) -> int:
    """A time that the clocks jump over is later by the jump, and one that comes twice is the first."""
    return round(local.replace(tzinfo=zoneinfo.ZoneInfo(zone)).timestamp() * 1000)


def local_time(moment: int, zone: str) -> datetime:
    return clock.as_datetime(moment).astimezone(zoneinfo.ZoneInfo(zone)).replace(tzinfo=None)


class Schedule(NamedTuple):
    first: datetime
    zone: str
    repeat: str
    changes: Mapping[str, str | None] = {}

    @classmethod
    def of(cls, club: Club) -> "Schedule":
        return cls(datetime.fromisoformat(club.first_game), club.time_zone, club.repeat, club.changes)

    def _regular(self, number: int) -> datetime:
        """A month with no such date has it on its last day, and one with no fifth Friday on its last."""
        first = self.first
        if self.repeat in _WEEKS:
            return first + timedelta(weeks=number * _WEEKS[self.repeat])
        if self.repeat != Club.Repeat.MONTHLY_WEEKDAY:
            return first + relativedelta(months=number)
        week = (first.day + 6) // 7
        day, nth = (31, -1) if week == 5 else (1, week)
        return first + relativedelta(months=number, day=day, weekday=weekday(first.weekday(), nth))

    def regular_games(self, after: int) -> Iterator[Game]:
        """As if none had been changed."""
        longest_gap_ms = _WEEKS.get(self.repeat, 5) * 7 * clock.DAY_MS
        long_past = max((after - moment_of(self.first, self.zone)) // longest_gap_ms - 1, 0)
        for local in map(self._regular, [0] if self.repeat == Club.Repeat.ONCE else count(long_past)):
            if (at := moment_of(local, self.zone)) > after:
                yield Game(at, spelt(local))

    def has(self, key: str) -> bool:
        game = next(self.regular_games(moment_of(datetime.fromisoformat(key), self.zone) - 1), None)
        return game is not None and game.key == key

    def _changed(self, key: str, moved_to: str | None) -> Game:
        at = moment_of(datetime.fromisoformat(moved_to or key), self.zone)
        return Game(at, key, is_moved=bool(moved_to), is_skipped=not moved_to)

    def games(self, after: int, most: int, *, skipped_too: bool = False) -> list[Game]:
        unchanged = islice((game for game in self.regular_games(after) if game.key not in self.changes), most)
        changed = (self._changed(key, moved_to) for key, moved_to in self.changes.items() if moved_to or skipped_too)
        return sorted([*unchanged, *(game for game in changed if game.at > after)])[:most]
