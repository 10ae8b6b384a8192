"""This process's live parts, wired together."""

import asyncio
import logging
import os
import secrets
import socket
from functools import cache

from django.conf import settings

from table.game import frames
from table.live import roll_call, watchdog
from table.live.bends import Bends
from table.live.bus import Bus
from table.live.cashier import Cashier
from table.live.dealers import Dealers
from table.live.door import Door
from table.live.lobby.tabs import Tabs
from table.live.odds import OddsDesk
from table.live.pulse import Pulse
from table.live.right_of_way import RightOfWay
from table.live.viewer import Viewer
from table.live.workers import DatabaseFailure, Worker, keep_running
from table.protocol import Close
from table.services import faults, news, presence

logger = logging.getLogger(__name__)
DRAIN_SECONDS = 5


class Venue:
    def __init__(self) -> None:
        self.name = f"{socket.gethostname()[:50]}:{os.getpid()}:{secrets.token_hex(3)}"
        self.viewers: set[Viewer] = set()
        self.draining = False
        self._reader = Worker("reader")
        self._bus = Bus(self.name, self._deliver, self._repair) if settings.REDIS_URL else None
        self._dealers: Dealers | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._started = False
        self.door = Door(self.name, self._reader, lambda: self.publish(news.Bulletin(poked=True)))
        self._right_of_way = RightOfWay()
        self.cashier = Cashier(self.name, self._right_of_way)
        self.bends = Bends(self.publish)
        self.odds = OddsDesk()
        self.lobby = Tabs()
        self.pulse = Pulse(self.name, self.door, lambda: not self._bus or self._bus.healthy, self.lobby)

    def start(self, *, sockets: bool = True, dealing: bool = False) -> None:
        if self._started:
            return
        self._started = True
        loop = asyncio.get_running_loop()

        def from_any_thread(bulletin: news.Bulletin) -> None:
            loop.call_soon_threadsafe(self.publish, bulletin)

        news.listeners.append(from_any_thread)
        if self._bus:
            keep_running(self._bus.run)
        keep_running(watchdog.Watchdog(self._tell_others, self._follow_clock).run)
        if sockets:
            loops = (self.door.run, self.pulse.poll, self.pulse.beat, roll_call.RollCall(self.door).run)
            self._tasks = [keep_running(work) for work in loops]
        if dealing:
            self._dealers = Dealers(self.name, self._right_of_way)
            self._dealers.start()

    def publish(self, bulletin: news.Bulletin) -> None:
        """This process's own sockets never depend on Redis."""
        self._tell_others(bulletin)
        self._deliver(bulletin)

    def _tell_others(self, bulletin: news.Bulletin) -> None:
        if self._bus:
            self._bus.publish(bulletin)

    def _follow_clock(self) -> None:
        self.pulse.alarm.ring()
        if self._dealers:
            self._dealers.poke_all()

    def _deliver(self, bulletin: news.Bulletin) -> None:
        if bulletin.fault:
            watchdog.hear(bulletin)
        if bulletin.poked and self._dealers:
            self._dealers.poke(bulletin.table)
        if bulletin.notices:
            self.pulse.alarm.ring()
        if hub := self.door.hubs.get(bulletin.table):
            hub.apply(bulletin.steps)
            hub.tell(bulletin.places)
            if bulletin.bend and hub.holder:
                hub.broadcast(bulletin.bend)
            if bulletin.stakes_changed:
                hub.refresh("stakes")
            elif bulletin.purses:  # a refill, say
                hub.refresh("present")
            hub.tell(
                bulletin.positions, lambda tab: bulletin.answered.get(tab.player or 0) == self.cashier.socket_name(tab)
            )
        if bulletin.purses:
            self._tell_balances(bulletin)

    def _tell_balances(self, bulletin: news.Bulletin) -> None:
        """To a player's tabs at other tables of the same pot, and at this one if nothing else has told them."""
        told = bulletin.positions.keys() | {
            player for step in bulletin.steps for player, frame in step.private.items() if "balance" in frame
        }
        for hub in self.door.hubs.values():
            if hub.house == bulletin.house and (players := bulletin.purses.keys() & hub.tabs.keys()):
                players -= told if hub.table == bulletin.table else set()
                hub.tell({player: frames.wire(frames.Balance(*bulletin.purses[player])) for player in players})

    def _repair(self) -> None:
        """News was lost. Steps and notices are polled for anyway; balances and stakes are not."""
        self.pulse.alarm.ring()
        for hub in self.door.hubs.values():
            hub.refresh("stakes")
            for tabs in hub.tabs.values():
                for viewer in tabs:
                    self.door.recheck(viewer)

    async def drain(self) -> None:
        """Answer what is under way, hand the tables over, and send every browser to another process."""
        logger.info("Stopping")
        self.draining = True
        try:
            async with asyncio.timeout(DRAIN_SECONDS):
                await self.cashier.finish()
                if self._dealers:
                    await self._dealers.stop()
                    self.publish(news.Bulletin(poked=True))
                for task in self._tasks:
                    task.cancel()
                await self._reader.run(presence.withdraw, self.name)
        except (TimeoutError, DatabaseFailure) as error:
            logger.warning("Stopping without a handover: %s", faults.cause_of(error))
        for viewer in list(self.viewers):
            viewer.dismiss(Close.RESTARTING)
        await asyncio.sleep(0.3)  # for the closing frames and the last bulletin to leave


@cache
def venue() -> Venue:
    return Venue()
