"""Lets sockets in, in batches, so that a storm of reconnections costs a few queries rather than a few each."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from itertools import chain, islice

from django.conf import settings
from django.db import Error as DatabaseFailure

from table.game import gate
from table.live.runtime import watchdog
from table.live.runtime.workers import Alarm, Result, Worker
from table.live.sockets.hub import ASIDES, Hub, Taped
from table.live.sockets.viewer import Viewer
from table.protocol import Close, encode
from table.services.common import clock, db, faults
from table.services.identity import form_receipts
from table.services.play import snapshots
from table.services.status import polling, presence

logger = logging.getLogger(__name__)
BATCH = 200
REPORT_SECONDS = 0.25


class Admission:
    def __init__(self, process: str, reader: Worker, on_first_viewer: Callable[[], None]) -> None:
        self.hubs: dict[int, Hub] = {}
        self.by_slug: dict[str, Hub] = {}
        self._process, self._reader, self._on_first_viewer = process, reader, on_first_viewer
        self._worker = Worker("admission")
        self._queues: dict[str, dict[Viewer, asyncio.Future[None] | None]] = {}
        self._in_hand: list[Viewer] = []
        self._doubted: set[int | None] = set()
        self._unreported: set[Hub] = set()
        self._alarm = Alarm()
        self._busy_since: float | None = None

    async def enter(self, viewer: Viewer) -> None:
        """Returns once the viewer has its first snapshot, or has been turned away."""
        decided = asyncio.get_running_loop().create_future()
        self._queues.setdefault(viewer.slug, {})[viewer] = decided
        self._alarm.ring()
        await decided

    def recheck(self, viewer: Viewer) -> None:
        self._queues.setdefault(viewer.slug, {}).setdefault(viewer, None)
        self._alarm.ring()

    def sync(self, hub: Hub, viewer: Viewer) -> None:
        """Charged by the snapshot's size. It is put off, not refused, and one answers all that came meanwhile."""

        def answer() -> None:
            viewer.awaits_sync = False
            self.recheck(viewer)

        if not viewer.awaits_sync:
            viewer.awaits_sync = True
            asyncio.get_running_loop().call_later(viewer.allowance.snapshot_bytes.borrow(hub.snapshot_bytes), answer)

    def recheck_entering(self, player: int | None = None) -> None:
        """A ban or a sign-out, of `player` or of anyone, may have come just after the batch in hand was read."""
        if self._in_hand:
            self._doubted.add(player)

    def turn_away_if_stuck(self) -> None:
        """A newcomer can be told nothing before a snapshot, except by the code that closes the socket."""
        if self._busy_since and time.monotonic() - self._busy_since > watchdog.STALLED_SECONDS:
            for viewer in chain(self._in_hand, *self._queues.values()):
                if not viewer.admitted and not viewer.gone:
                    viewer.dismiss(Close.DATABASE_DOWN)

    async def _run(self, table: int, job: Callable[..., Result], *args: object) -> Result:
        self._busy_since = time.monotonic()
        try:
            with watchdog.watched("admission", table):
                return await self._worker.run(job, *args)
        finally:
            self._busy_since = None

    def report_soon(self, hub: Hub) -> None:
        self._unreported.add(hub)

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        report_at = 0.0
        while True:
            if self._queues:
                await self._admit_next()
            else:
                await self._alarm.sleep(REPORT_SECONDS)
            if self._unreported and loop.time() >= report_at:
                started = loop.time()
                await self._report()
                report_at = loop.time() + max(REPORT_SECONDS, min(9 * (loop.time() - started), 1))

    async def _admit_next(self) -> None:
        slug = next(iter(self._queues))
        queue = self._queues.pop(slug)
        batch = {viewer: queue.pop(viewer) for viewer in list(islice(queue, BATCH))}
        if queue:
            self._queues[slug] = queue  # behind the other tables
        self._in_hand = [viewer for viewer in batch if not viewer.gone]
        try:
            hub = self.by_slug.get(slug) or await self._open_hub(slug)
            if hub:
                await self._admit(hub, self._in_hand)
            else:
                self._turn_away(Close.NO_SUCH_TABLE)
        except Exception as error:
            if not faults.is_outage(error):
                logger.exception("Could not admit sockets to table %s", slug)
            self._turn_away(Close.DATABASE_DOWN)
        finally:
            self._in_hand = []
            self._doubted.clear()
            for decided in batch.values():
                if decided and not decided.done():
                    decided.set_result(None)

    def _turn_away(self, code: Close) -> None:
        for viewer in self._in_hand:
            viewer.dismiss(code)

    async def _open_hub(self, slug: str) -> Hub | None:
        address = await self._run(faults.EVERY_TABLE, polling.find_table, slug)
        if not address:
            return None
        hub = Hub(slug, address, self._reader, self.report_soon)
        hub.asides = await self._run(hub.table, lambda: {name: ASIDES[name](hub.table) for name in hub.aside_names})
        self.hubs[hub.table] = self.by_slug[slug] = hub
        return hub

    def _read(self, hub: Hub, keys: list[str | None], since: int, newcomers: list[bool]) -> snapshots.Batch:
        admission = snapshots.admit(hub.table, keys, since)
        greetings = zip(keys, admission.greetings, newcomers, strict=True)
        if arrivals := {key: greeting.player for key, greeting, new in greetings if new and greeting.admitted}:
            with db.writing():
                presence.arrive(self._process, hub.table, set(filter(None, arrivals.values())))
                form_receipts.note_delivery(*filter(arrivals.get, arrivals))
        return admission

    async def _admit(self, hub: Hub, viewers: list[Viewer]) -> None:
        was_empty = not hub.viewers
        for viewer in viewers:
            hub.listening.pop(viewer, None)
        newcomers = [not viewer.admitted for viewer in viewers]
        if any(newcomers) or was_empty:
            self.report_soon(hub)
        tape: list[Taped] = []
        hub.tape = tape
        try:
            keys = [viewer.session_key for viewer in viewers]
            public, missed, greetings = await self._run(hub.table, self._read, hub, keys, hub.seq, newcomers)
            hub.apply(missed)
        finally:
            hub.tape = None
        hub.seq = max(hub.seq, public["seq"])
        if hub.seq == public["seq"] and public["round"]:
            hub.note_turn(public["round"]["id"], public["round"]["turn"])
        snapshot = gate.snapshot(public, hub.asides, clock.now())
        hub.snapshot_bytes = len(encode(snapshot))
        before = [taped for taped in tape if taped.seq and taped.seq <= public["seq"]]
        after = [taped for taped in tape if not taped.seq or taped.seq > public["seq"]]
        for viewer, greeting in zip(viewers, greetings, strict=True):
            if viewer.gone:
                continue
            if code := self._objection(viewer, greeting):
                viewer.dismiss(code)
                continue
            for taped in before if viewer.admitted else ():
                taped.play(viewer)
            if None in self._doubted or (greeting.player or greeting.barred) in self._doubted:
                self.recheck(viewer)
            viewer.admitted, viewer.player, viewer.hears_talk = True, greeting.player, greeting.hears_talk
            allowed = snapshot if viewer.hears_talk else gate.without_chat(snapshot)
            for frame in (gate.with_self(allowed, greeting.you), *greeting.peeks):
                viewer.tell(frame)
            for taped in after:
                taped.play(viewer)
            hub.add(viewer, barred=greeting.barred)
        if was_empty and hub.viewers:
            self._on_first_viewer()

    def _objection(self, viewer: Viewer, greeting: snapshots.Greeting) -> Close | None:
        if not greeting.admitted:
            return Close.NO_SUCH_TABLE
        if viewer.admitted:
            return Close.SIGNED_OUT if viewer.player != greeting.player else None
        tabs = sum(len(hub.tabs.get(greeting.player, ())) for hub in self.hubs.values()) if greeting.player else 0
        return Close.TOO_MANY_TABS if tabs >= settings.SOCKETS_PER_PLAYER else None

    async def _report(self) -> None:
        """Runs between admissions, so a report can never undo an arrival."""
        for hub in list(self._unreported):
            self._unreported.discard(hub)
            spectators = len(hub.viewers) - sum(map(len, hub.tabs.values()))
            there = {player for player, tabs in hub.tabs.items() if any(tab.answering for tab in tabs)}
            report = partial(presence.report, unanswering=len(hub.tabs) - len(there))
            try:
                await self._run(hub.table, report, self._process, hub.table, there, spectators)
            except DatabaseFailure:
                self._unreported.add(hub)
                return
            if hub.viewers:
                hub.refresh("present")
            elif hub not in self._unreported:
                del self.hubs[hub.table], self.by_slug[hub.slug]
