"""Sends a long response no faster than it is read. Daphne would keep all of it in memory."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from daphne.http_protocol import WebRequest

from table.live.daphne.http import LINGER_SECONDS
from table.live.runtime.wire import Send

logger = logging.getLogger(__name__)
STALLED_SECONDS = 120


class _Valve:
    """A producer, in Twisted's words: it is told when the connection is full, and when there is room again."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()
        self.pauseProducing = self.has_room.clear
        self.resumeProducing = self.stopProducing = self.has_room.set


@asynccontextmanager
async def paced(send: Send) -> AsyncIterator[Send]:
    """`send` must be the server's own. A response that fails midway is cut off, so that it cannot pass for whole."""
    request: Any = next(iter(getattr(send, "args", ())), None)
    valve: _Valve | None = None

    async def send_when_there_is_room(message: dict[str, Any]) -> None:
        nonlocal valve
        if message.get("more_body") and not valve and request.channel:
            request.registerProducer(valve := _Valve(), True)
        elif not message.get("more_body") and valve and request.channel:
            request.unregisterProducer()
        await send(message)
        if valve and message.get("more_body"):
            await asyncio.wait_for(valve.has_room.wait(), STALLED_SECONDS)

    try:
        yield send_when_there_is_room if isinstance(request, WebRequest) else send
    except Exception as error:
        # Daphne would try to start an error page, and stop clearing up after requests for good.
        if not isinstance(request, WebRequest) or not request._response_started:
            raise
        logger.error("A download was cut off", exc_info=None if isinstance(error, TimeoutError) else error)
        if channel := request.channel:
            channel.loseConnection()  # once the reader has what was sent, which ends by saying that it is incomplete
            channel.callLater(LINGER_SECONDS, channel.forceAbortClient)
