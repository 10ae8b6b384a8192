"""The ASGI application: static files, probes, pages and the table's websocket."""

# ruff: noqa: E402 - the later imports need Django to be set up

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "table.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path

from table.assets import gathering
from table.assets.static_files import StaticFiles
from table.live import probes
from table.live.consumer import TableConsumer, no_such_socket
from table.live.daphne import downloads as daphne_downloads
from table.live.lobby_consumer import LobbyConsumer
from table.live.runtime import origin
from table.management import hosted
from table.services.site import startup_checks
from table.web.http.input_limits import Pages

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
startup_checks.check_key()  # another server may load this module without any of our commands
_sockets: list[Any] = [
    path("ws/t/<slug:slug>/", TableConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    re_path("", no_such_socket),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter(
    {
        "http": StaticFiles(_page, gathering.gather(), settings.STATIC_URL),
        "websocket": URLRouter(_sockets),
    }
)
