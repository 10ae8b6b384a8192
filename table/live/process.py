"""This process's live parts, wired together."""

import asyncio
import logging
import os
import secrets
import socket
from functools import cache

from django.conf import settings
from django.db import Error as DatabaseFailure

from table.game import frames, gate
from table.live.bus import Bus
from table.live.command_queue import CommandQueue
from table.live.dealers import Dealers
from table.live.poller import Poller
from table.live.runtime import watchdog
from table.live.runtime.step_priority import StepPriority
from table.live.runtime.workers import Worker, keep_running
from table.live.sockets import liveness
from table.live.sockets.admission import Admission
from table.live.sockets.bends import Bends
from table.live.sockets.lobby_tabs import Tabs
from table.live.sockets.odds import OddsCache
from table.live.sockets.viewer import Viewer
from table.protocol import Close
from table.services.common import events, faults
from table.services.status import presence

logger = logging.getLogger(__name__)
DRAIN_SECONDS = 5


class Process:
    def __init__(self) -> None:
        self.name = f"{socket.gethostname()[:50]}:{os.getpid()}:{secrets.token_hex(3)}"
        self.viewers: set[Viewer] = set()
        self.draining = False
        self._reader = Worker("reader")
        self._bus = Bus(self.name, self._deliver, self._repair) if settings.REDIS_URL else None
        self._dealers: Dealers | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._started = False
        self.admission = Admission(self.name, self._reader, lambda: self.publish(events.Bulletin(poked=True)))
        self._step_priority = StepPriority()
        self.command_queue = CommandQueue(self.name, self._step_priority)
        self.bends = Bends(self.publish)
        self.odds = OddsCache()
        self.lobby = Tabs()
        self.poller = Poller(self.name, self.admission, lambda: not self._bus or self._bus.healthy, self.lobby)

    def start(self, *, sockets: bool = True, dealing: bool = False) -> None:
        if self._started:
            return
        self._started = True
        loop = asyncio.get_running_loop()

        def from_any_thread(bulletin: events.Bulletin) -> None:
            loop.call_soon_threadsafe(self.publish, bulletin)

        events.listeners.append(from_any_thread)
        if self._bus:
            keep_running(self._bus.run)
        keep_running(watchdog.Watchdog(self._tell_others, self._follow_clock).run)
        if sockets:
            loops = (self.admission.run, self.poller.poll, self.poller.beat, liveness.Liveness(self.admission).run)
            self._tasks = [keep_running(work) for work in loops]
        if dealing:
            self._dealers = Dealers(self.name, self._step_priority)
            self._dealers.start()

    def publish(self, bulletin: events.Bulletin) -> None:
        """This process's own sockets never depend on Redis."""
        self._tell_others(bulletin)
        self._deliver(bulletin)

    def _tell_others(self, bulletin: events.Bulletin) -> None:
        if self._bus:
            self._bus.publish(bulletin)

    def _follow_clock(self) -> None:
        self.poller.alarm.ring()
        if self._dealers:
            self._dealers.poke_all()

    def _deliver(self, bulletin: events.Bulletin) -> None:
        if bulletin.fault:
            watchdog.hear(bulletin)
        if bulletin.poked and self._dealers:
            self._dealers.poke(bulletin.table)
        if bulletin.notices:
            self.poller.alarm.ring()
        if hub := self.admission.hubs.get(bulletin.table):
            hub.apply(bulletin.steps)
            hub.tell(bulletin.places)
            if bulletin.bend and hub.holder:
                hub.broadcast(bulletin.bend)
            if bulletin.stakes_changed:
                hub.refresh("stakes")
            elif bulletin.purses:  # a refill, say
                hub.refresh("present")
            hub.tell(
                bulletin.positions,
                lambda tab: bulletin.answered.get(tab.player or 0) == self.command_queue.socket_name(tab),
            )
        if bulletin.purses:
            self._tell_balances(bulletin)

    def _tell_balances(self, bulletin: events.Bulletin) -> None:
        """To a player's tabs at other tables of the same pot, and at this one if nothing else has told them."""
        told = bulletin.positions.keys() | {
            player for step in bulletin.steps for player, frame in step.private.items() if "balance" in frame
        }
        for hub in self.admission.hubs.values():
            if hub.house == bulletin.house and (players := bulletin.purses.keys() & hub.tabs.keys()):
                players -= told if hub.table == bulletin.table else set()
                hub.tell({player: frames.wire(gate.balance(bulletin.purses[player])) for player in players})

    def _repair(self) -> None:
        """Events were lost. Steps and notices are polled for anyway; balances and stakes are not."""
        self.poller.alarm.ring()
        for hub in self.admission.hubs.values():
            hub.refresh("stakes")
            for tabs in hub.tabs.values():
                for viewer in tabs:
                    self.admission.recheck(viewer)

    async def drain(self) -> None:
        """Answer what is under way, hand the tables over, and send every browser to another process."""
        logger.info("Stopping")
        self.draining = True
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.command_queue.finish()
                if self._dealers:
                    await self._dealers.stop()
                    self.publish(events.Bulletin(poked=True))
                for task in self._tasks:
                    task.cancel()
                await self._reader.run(presence.withdraw, self.name)
        except (TimeoutError, DatabaseFailure) as error:
            logger.warning("Stopping without a handover: %s", faults.cause_of(error))
        for viewer in list(self.viewers):
            viewer.dismiss(Close.RESTARTING)
        await asyncio.sleep(0.3)  # for the closing frames and the last bulletin to leave


@cache
def this_process() -> Process:
    return Process()
