"""Database threads, and background tasks. Channels' shared thread would let one slow query delay every table."""

import asyncio
import logging
import signal
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import Error as DatabaseFailure
from django.db import connection

from table.services.common import db

logger = logging.getLogger(__name__)
DEADLOCK = "40P01"  # PostgreSQL's code

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_running: set[asyncio.Task[Any]] = set()


class Worker:
    def __init__(self, name: str, postgres_threads: int = 1, *, keeps_connection: bool = True) -> None:
        self._returns_connection = not keeps_connection and not db.is_sqlite()
        self._threads = ThreadPoolExecutor(1 if db.is_sqlite() else postgres_threads, thread_name_prefix=name)

    async def run(self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """A job that fails in the database is tried once more on a new connection, so it must be safe to repeat."""
        work = partial(job, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._do, work)

    def _do(self, job: Callable[[], Result]) -> Result:
        try:
            return _attempt(job)
        finally:
            if self._returns_connection:
                connection.close()  # back to the pool


def _attempt(job: Callable[[], Result], retries: int = 1) -> Result:
    try:
        return job()
    except DatabaseFailure as error:
        if getattr(error.__cause__, "sqlstate", None) == DEADLOCK:  # a bug, even if the next try works
            logger.error("Locks were taken out of order", exc_info=error)
        connection.close()
        if not retries:
            raise
    return _attempt(job, retries - 1)


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.get_running_loop().create_task(work)
    _running.add(task)  # the loop holds tasks only weakly
    task.add_done_callback(_finished)
    return task


def keep_running(work: Callable[[], Coroutine[Any, Any, None]]) -> asyncio.Task[None]:
    """For the loops that a process cannot do without: a bug in one pass must not end them."""

    async def forever() -> None:
        while True:
            try:
                await work()
            except Exception:
                logger.exception("%s failed, and starts again in a second", work.__qualname__)
                await asyncio.sleep(1)

    return spawn(forever())


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("A background task failed", exc_info=error)


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or SIGINT, from now on."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping


class Alarm:
    """A sleep that can be cut short. A ring while nobody sleeps cuts the next sleep short."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def ring(self) -> None:
        self._event.set()

    async def sleep(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self._event.set)
        try:
            await self._event.wait()
        finally:
            timer.cancel()
            self._event.clear()
