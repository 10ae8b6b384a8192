"""Once a second, a dealing process sees to the clubs whose time has come, and sends the notices that are waiting."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from django.db import Error as DatabaseFailure

from table.live.runtime import watchdog
from table.live.runtime.workers import Worker, spawn
from table.services.clubs import channels, games, webhooks

LOOK_SECONDS = 1
SENT_AT_ONCE = 8
_PART = "clubs' clock"


class ClubClock:
    def __init__(self) -> None:
        self._worker = Worker("clubs", keeps_connection=False)
        self._senders = ThreadPoolExecutor(SENT_AT_ONCE, "notices")
        self._free_senders = asyncio.Semaphore(SENT_AT_ONCE)
        self._sending: set[int] = set()

    async def run(self) -> None:
        while True:
            with suppress(DatabaseFailure):  # it has been reported
                with watchdog.watched(_PART):
                    tables, to_tell = await self._worker.run(lambda: (games.due(), channels.due()))
                for channel in set(to_tell) - self._sending:
                    self._sending.add(channel)
                    spawn(self._send(channel))
                for table in tables:
                    await self._look(table)
            await asyncio.sleep(LOOK_SECONDS)

    async def _look(self, table: int) -> None:
        """A damaged table is reported, and holds up no other."""
        try:
            await self._worker.run(games.look, table)
        except Exception as error:
            watchdog.report_error(_PART, table, error)

    async def _send(self, channel: int) -> None:
        try:
            async with self._free_senders:
                if delivery := await self._worker.run(channels.claim, channel):
                    send = partial(webhooks.send, delivery.service, delivery.secret_path, delivery.text)
                    reply = await asyncio.get_running_loop().run_in_executor(self._senders, send)
                    await self._worker.run(channels.record, delivery.post, reply)
        finally:
            self._sending.discard(channel)
