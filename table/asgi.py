"""The ASGI application: static files, probes, pages and the table's websocket."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "table.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402 - these need Django to be set up
from django.conf import settings  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from table import assets  # noqa: E402
from table.live import daphne_downloads, origin, probes  # noqa: E402
from table.live.consumer import TableConsumer, no_such_socket  # noqa: E402
from table.live.lobby.consumer import LobbyConsumer  # noqa: E402
from table.management import hosted  # noqa: E402
from table.services import losses  # noqa: E402
from table.static_files import StaticFiles  # noqa: E402
from table.web.screening import Pages  # noqa: E402

pages = Pages()


async def _page(scope: Any, receive: Any, send: Any) -> None:
    if probe := probes.ROUTES.get(scope["path"]):
        await probe(scope, receive, send)
        return
    origin.apply_forwarding(scope)
    async with daphne_downloads.paced(send) as paced_send:
        await pages(scope, receive, paced_send)


origin.trusted_proxies()  # a bad setting should stop the start, not the first request
hosted.deal_under_daphne()
losses.check_key()  # another server may load this module without any of our commands
_sockets: list[Any] = [
    path("ws/t/<slug:slug>/", TableConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    re_path("", no_such_socket),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter(
    {
        "http": StaticFiles(_page, assets.gather(), settings.STATIC_URL),
        "websocket": URLRouter(_sockets),
    }
)
