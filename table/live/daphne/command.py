"""Runs the tables inside Daphne's own command, which has no ASGI lifespan to start or stop them."""

import sys
from collections.abc import Awaitable, Callable
from typing import Any

from daphne.access import AccessLogGenerator
from daphne.http_protocol import HTTPFactory
from daphne.server import twisted_loop

from table.config.logs import without_secrets
from table.live.daphne import connections as daphne_connections
from table.live.daphne import http as daphne_http
from table.live.runtime.workers import spawn, stop_signal


def _hide_keys_in_the_access_log() -> None:
    write = AccessLogGenerator.write_entry

    def write_entry(log: AccessLogGenerator, *, request: str, **entry: object) -> None:
        write(log, request=without_secrets(request), **entry)

    AccessLogGenerator.write_entry = write_entry


def attach(start: Callable[[], None], drain: Callable[[], Awaitable[None]]) -> None:
    reactor: Any = sys.modules["twisted.internet.reactor"]

    async def live() -> None:
        stopping = stop_signal()  # in place of Twisted's handlers, under which Daphne cancels every socket at once
        try:
            start()
            await stopping.wait()
            await drain()
        finally:
            reactor.stop()

    HTTPFactory.protocol = daphne_http.BoundedChannel
    daphne_connections.limit()
    _hide_keys_in_the_access_log()
    twisted_loop.call_soon(lambda: spawn(live()))
