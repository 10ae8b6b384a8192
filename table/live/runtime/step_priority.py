"""Lets a card go ahead of a burst of bets: they would compete for the interpreter, and for SQLite's one writer."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LONGEST_WAIT_SECONDS = 0.03


class StepPriority:
    def __init__(self) -> None:
        self._steps = 0
        self._clear = asyncio.Event()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._steps += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._steps -= 1
            if not self._steps:
                self._clear.set()

    async def give_way(self) -> None:
        """Never for long, or a busy dealer would starve the bets."""
        if self._steps:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._clear.wait(), LONGEST_WAIT_SECONDS)
