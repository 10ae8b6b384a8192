"""Whose page is made next. Threads that ran together would only fight the dealer for the interpreter."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

MOST_AHEAD_OF_A_NEWCOMER = 8


class TooBusyError(Exception):
    pass


class PageQueue:
    """Those who have begun a visit go ahead of newcomers, so that a crowd sits down from its front."""

    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._visitors: deque[asyncio.Future[None]] = deque()
        self._newcomers: deque[asyncio.Future[None]] = deque()
        self._gone_ahead = 0

    def _call_next(self) -> None:
        while self._free and (self._visitors or self._newcomers):
            goes_ahead = self._visitors and (not self._newcomers or self._gone_ahead < MOST_AHEAD_OF_A_NEWCOMER)
            self._gone_ahead = self._gone_ahead + 1 if goes_ahead else 0
            turn = (self._visitors if goes_ahead else self._newcomers).popleft()
            if not turn.cancelled():
                self._free -= 1
                turn.set_result(None)

    @asynccontextmanager
    async def taken(self, *, newcomer: bool) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        (self._newcomers if newcomer else self._visitors).append(turn)
        self._call_next()
        try:
            await turn
            yield
        finally:
            self._free += not turn.cancelled()
            self._call_next()
