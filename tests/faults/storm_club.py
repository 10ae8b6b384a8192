"""The storm's club, whose host schedules another game whenever the last one has been cleared away."""

import asyncio
import time
from contextlib import suppress
from http.client import HTTPException

from tests.faults.club_auditor import MINUTE

# A game is open for a minute before it starts, which is longer than a short storm. The first is spared that.
START_AT_ONCE = "Table.objects.filter(is_club=True).update(next_start=Club.objects.get().game_at)"


class Secretary:
    def __init__(self, host):
        self.host, self.times = host, []
        assert self.schedule(0).status == 200

    def schedule(self, minutes_ahead):
        self.times.append(at := (time.time_ns() // 10**6 // MINUTE + minutes_ahead) * MINUTE)
        game = {"first_game": time.strftime("%Y-%m-%dT%H:%M", time.gmtime(at // 1000)), "time_zone": "UTC"}
        return self.host.visitor.post(f"/t/{self.host.slug}/club/", **game, repeat="once", season="manual")

    async def play(self):
        while self.host.storm.raging:
            if (table := self.host.table) and table["status"] == "waiting" and not table["next_start"]:
                with suppress(OSError, HTTPException):
                    await asyncio.to_thread(self.schedule, 1)
            await asyncio.sleep(1)
