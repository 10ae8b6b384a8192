"""Runs the site."""

import errno
import io
import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from table import environment
from table.management import running
from table.services import operators


class Command(BaseCommand):
    help = "Migrate, make the default tables on first start, and run the site and its dealers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default 127.0.0.1)")
        parser.add_argument("--port", type=int, default=settings.PORT, help="default: PORT, or 8000")
        parser.add_argument("--lan", action="store_true", help="open it to the local network, and print a QR code")
        parser.add_argument("--no-dealer", action="store_true", help="leave the dealing to `dealer` processes")
        running.add_cluster_flag(parser)

    def handle(
        self, *_: Any, host: str | None, port: int, lan: bool, no_dealer: bool, cluster: bool, **__: Any
    ) -> None:
        if cluster:
            running.check_cluster_settings()
        address = _free_address(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        running.get_ready()
        if host or lan:
            # Phones and proxies reach it by names that cannot be known here.
            open_to_others = not ip_address(address).is_loopback
            settings.ALLOWED_HOSTS = environment.words("ALLOWED_HOSTS") or (
                ["*"] if open_to_others else [*settings.ALLOWED_HOSTS, _bracketed(address)]
            )
        greeting = self._greeting(address, port, lan=lan, alone=not cluster)
        connection.close()

        from table.asgi import application
        from table.live import daphne_adapter
        from table.live.venue import venue

        async def start() -> None:
            venue().start(dealing=not no_dealer)
            self.stdout.write(greeting)
            self.stdout.flush()

        if not daphne_adapter.run(application, daphne_adapter.tcp_endpoint(address, port), start, venue().drain):
            raise CommandError(f"Cannot listen on {address}:{port}.")

    def _greeting(self, address: str, port: int, *, lan: bool, alone: bool) -> str:
        everywhere = ip_address(address).is_unspecified
        here = f"http://{'127.0.0.1' if everywhere else _bracketed(address)}:{port}"
        lines = [f"Natural Nine is at {settings.PUBLIC_URL or here}/"]
        if token := operators.setup_token():
            lines.append(
                f"Make the admin account (this link works once): {settings.PUBLIC_URL or here}/admin/setup/{token}/"
            )
        if lan and (urls := [f"http://{found}:{port}" for found in (_lan_addresses() if everywhere else [address])]):
            settings.PUBLIC_URL = settings.PUBLIC_URL or urls[0]
            lines.append(f"On this network, open {'/ or '.join(urls)}/ or scan:\n{_qr_code(settings.PUBLIC_URL + '/')}")
        elif lan:
            lines.append("This machine has no address on a local network. Connect it to one and start again.")
        elif alone and ip_address(address).is_loopback:
            lines.append("To let phones on your network in: make run LAN=1 (or serve --lan)")
        return "\n".join(lines)


def _bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def _free_address(host: str, port: int) -> str:
    if not 1 <= port <= 65535:
        raise CommandError(f"The port must be between 1 and 65535, not {port}.")
    try:
        family, *_, target = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server((str(target[0]), port), family=family).close()
    except UnicodeError:
        raise CommandError("--host takes an address or a host's name, such as 0.0.0.0.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or choose another with PORT or --port."
            ) from None
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from None
    return str(target[0])


def _lan_addresses() -> list[str]:
    """Home networks first: the 172 range is more often a container bridge."""
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [text for text in found if not (ip_address(text).is_loopback or ip_address(text).is_link_local)]
    return sorted(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()
