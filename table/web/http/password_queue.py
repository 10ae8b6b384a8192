"""Runs the forms that hash a password one at a time, with a rest after each, on two thirds of a core at most."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from table.web.http.page_queue import TooBusyError

LONGEST_REST_SECONDS = 1

Result = TypeVar("Result")


class PasswordQueue:
    def __init__(self, longest_wait: float) -> None:
        self._longest_wait = longest_wait
        self._thread, self._turn = ThreadPoolExecutor(1, "passwords"), asyncio.Lock()
        self._lines: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, sender: Hashable, job: Callable[[], Result]) -> Result:
        """Senders take turns, so one who sends many holds up only their own."""
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(self._longest_wait), self._lines.setdefault(sender, asyncio.Lock()):
                await self._turn.acquire()
        except TimeoutError:
            raise TooBusyError from None
        started = loop.time()
        try:
            return await loop.run_in_executor(self._thread, job)
        finally:
            loop.call_later(min((loop.time() - started) / 2, LONGEST_REST_SECONDS), self._turn.release)
