"""A web process's steady beat: it checks its hubs against the database, delivers notices and sends heartbeats."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import Error as DatabaseFailure

from table.game import gate
from table.live.runtime import watchdog
from table.live.runtime.workers import Alarm, Worker
from table.live.sockets.admission import Admission
from table.live.sockets.hub import Hub
from table.live.sockets.lobby_tabs import Tabs
from table.models import Notice
from table.services.common import faults
from table.services.status import polling, presence

POLL_SECONDS = 1.0
POLL_WITHOUT_EVENTS_SECONDS = 0.2
HEARTBEAT_SECONDS = 3.5
# Notices can commit out of the order of their ids, so recent ids are looked at again for this long.
NOTICE_OVERLAP_SECONDS = 10


class Poller:
    def __init__(
        self, process: str, admission: Admission, events_flow: Callable[[], bool], lobby: Tabs | None = None
    ) -> None:
        self._lobby = lobby or Tabs()
        self.waiting = False
        self.alarm = Alarm()
        self._process, self._admission, self._events_flow = process, admission, events_flow
        self._worker = Worker("poller")
        self._renewed_at = 0.0
        self._crowds: dict[int, set[tuple[int, int]]] = {}
        self._notice_floor: int | None = None
        self._seen: deque[tuple[float, int]] = deque()

    async def poll(self) -> None:
        while True:
            with suppress(DatabaseFailure):  # it has been reported, and `beat` tells the players
                await self._check()
            await asyncio.sleep(0.02)
            await self.alarm.sleep(
                POLL_SECONDS if self._events_flow() and not self.waiting else POLL_WITHOUT_EVENTS_SECONDS
            )

    async def _check(self) -> None:
        now = time.monotonic()
        if self._notice_floor is None:
            with watchdog.watched("poll"):
                self._notice_floor = await self._worker.run(polling.newest_notice)
        while self._seen and now - self._seen[0][0] > NOTICE_OVERLAP_SECONDS:
            self._notice_floor = max(self._notice_floor, self._seen.popleft()[1])
        hubs = dict(self._admission.hubs)
        if hubs and now - self._renewed_at >= POLL_SECONDS * 0.9:
            self._renewed_at = now
            with watchdog.watched("count of who is there"):
                renewed = await self._worker.run(presence.renew, self._process)
            if renewed < len(hubs):
                for hub in self._admission.hubs.values():
                    self._admission.report_soon(hub)
        read = partial(polling.read, list(hubs), self._notice_floor, [pk for _, pk in self._seen])
        read_lobby = self._lobby.due()
        # One trip to the thread for both, since a trip costs more than the lobby's reading.
        with watchdog.watched("poll"):
            reading, lobby_update = await self._worker.run(lambda: (read(), read_lobby() if read_lobby else None))
        for table, hub in hubs.items():
            hub.catch_up(reading.seqs.get(table, 0))
            if reading.crowds[table] != self._crowds.get(table):
                hub.refresh("present")
                if "standings" in hub.asides and not hub.asides["standings"]["played"]:  # at a club, who has come
                    hub.refresh("standings")
            if not self._events_flow():
                hub.refresh("stakes")
        self._crowds = reading.crowds
        for notice in reading.notices:
            self._seen.append((now, notice.pk))
            self._deliver(notice)
        if lobby_update:
            await self._lobby.tell(lobby_update)
        if self._lobby.are_waiting:
            self.alarm.ring()

    def _deliver(self, notice: Notice) -> None:
        if notice.frame is None:
            self._admission.recheck_entering(notice.player_id)
            if notice.player_id:
                self._lobby.recheck(notice.player_id)
        for table, hub in self._admission.hubs.items():
            if notice.table_id not in (None, table):
                continue
            if notice.frame and notice.player_id:
                hub.tell({notice.player_id: notice.frame})
            elif notice.frame:
                hub.broadcast(notice.frame)
            elif viewers := hub.sockets_of(notice.player_id) if notice.player_id else hub.viewers:
                for viewer in viewers:
                    self._admission.recheck(viewer)
                hub.refresh("present")
                hub.refresh("stakes")
            elif notice.player_id and notice.player_id in gate.players_in(list(hub.asides.values())):
                hub.refresh("stakes")  # they have left, and their name has not
            if not notice.frame:
                hub.refresh("standings")

    async def beat(self) -> None:
        """Every few seconds, and at once when a table stops or goes on."""
        beaten_at = time.monotonic()
        stopped: set[Hub] = set()
        while True:
            await asyncio.sleep(0.25)
            self._admission.turn_away_if_stuck()
            hubs, failing = list(self._admission.hubs.values()), {fault.table for fault in faults.current()}
            self.waiting = faults.EVERY_TABLE in failing
            were_stopped, stopped = stopped, {hub for hub in hubs if self.waiting or hub.table in failing}
            if due := time.monotonic() - beaten_at >= HEARTBEAT_SECONDS:
                beaten_at = time.monotonic()
            for hub in hubs:
                if due or (hub in stopped) != (hub in were_stopped):
                    await hub.heartbeat(hub in stopped)
