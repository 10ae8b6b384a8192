"""/healthz and /metrics. They skip Django's stack, so a load balancer may call them by address and on plain HTTP."""

import asyncio
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from table.live.process import this_process
from table.live.runtime.origin import Scope, header
from table.live.runtime.wire import Send
from table.live.runtime.workers import Worker
from table.services.common import faults
from table.services.status import polling

DATABASE_SECONDS = 2
_worker = Worker("health")


async def _respond(send: Send, status: int, body: bytes, content_type: str = "text/plain") -> None:
    headers = [(b"content-type", content_type.encode()), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def health(_: Scope, __: Any, send: Send) -> None:
    """Redis is no part of it: the tables play on without."""
    try:
        await asyncio.wait_for(_worker.run(polling.newest_notice), DATABASE_SECONDS)
    except (DatabaseFailure, TimeoutError):
        await _respond(send, 503, b"the database is not answering\n")
    else:
        if this_process().draining:
            await _respond(send, 503, b"stopping\n")
        elif faults.current():
            await _respond(send, 503, b"there is a fault: the log and the floor page name it\n")
        else:
            await _respond(send, 200, b"ok\n")


async def metrics(scope: Scope, _: Any, send: Send) -> None:
    token = settings.METRICS_TOKEN
    if token and constant_time_compare(header(scope, b"authorization"), f"Bearer {token}"):
        await _respond(send, 200, generate_latest(), CONTENT_TYPE_LATEST)
    else:
        await _respond(send, 404, b"not found\n")


ROUTES = {"/healthz": health, "/healthz/": health, "/metrics": metrics, "/metrics/": metrics}
