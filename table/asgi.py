"""The ASGI application: static files, probes, pages and the table's websocket."""

import asyncio
import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "table.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402 - these need Django to be set up
from django.conf import settings  # noqa: E402
from django.urls import path, re_path  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from table import assets  # noqa: E402
from table.live import origin, probes  # noqa: E402
from table.live.consumer import TableConsumer, no_such_socket  # noqa: E402
from table.services import losses  # noqa: E402
from table.web.screening import Pages  # noqa: E402

pages = Pages()
# Django starts a thread for every request. When a room joins at once, they take turns rather than crowd out the dealer.
_page_threads = asyncio.Semaphore(8)


async def _page(scope: Any, receive: Any, send: Any) -> None:
    if probe := probes.ROUTES.get(scope["path"]):
        await probe(scope, receive, send)
        return
    origin.apply_forwarding(scope)
    async with _page_threads:
        await pages(scope, receive, send)


origin.trusted_proxies()  # a bad setting should stop the start, not the first request
losses.check_key()  # another server may load this module without any of our commands
_sockets: list[Any] = [path("ws/t/<slug:slug>/", TableConsumer.as_asgi()), re_path("", no_such_socket)]  # type: ignore[arg-type]
application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(_page, assets.gather(), settings.STATIC_URL, immutable_file_test=lambda *_: True),
        "websocket": URLRouter(_sockets),
    }
)
