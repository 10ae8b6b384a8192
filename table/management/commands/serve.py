"""Runs the site."""

import errno
import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from table.config import environment
from table.management import greeting, running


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
        if (host or lan) and not environment.allowed_hosts():
            # Phones and proxies reach it by names that cannot be known here.
            open_to_others = not ip_address(address).is_loopback
            settings.ALLOWED_HOSTS = (
                ["*"] if open_to_others else [*settings.ALLOWED_HOSTS, environment.bracketed(address)]
            )
        welcome = greeting.compose(address, port, lan=lan, alone=not cluster)
        connection.close()

        from table.asgi import application
        from table.live.daphne import adapter as daphne_adapter
        from table.live.process import this_process

        async def start() -> None:
            this_process().start(dealing=not no_dealer)
            self.stdout.write(welcome)
            self.stdout.flush()

        if not daphne_adapter.run(application, daphne_adapter.tcp_endpoint(address, port), start, this_process().drain):
            raise CommandError(f"Cannot listen on {address}:{port}.")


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
