"""Runs dealers without a site."""

import asyncio
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from prometheus_client import start_http_server

from table.live.process import this_process
from table.live.runtime.workers import stop_signal
from table.management import running


class Command(BaseCommand):
    help = "Run dealers only. Tables spread across all the dealing processes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics on this port of 127.0.0.1")
        running.add_cluster_flag(parser)

    def handle(self, *_: Any, metrics_port: int | None, cluster: bool, **__: Any) -> None:
        if cluster:
            running.check_cluster_settings()
        running.get_ready()
        if metrics_port:
            try:
                start_http_server(metrics_port, "127.0.0.1")
            except (OSError, OverflowError) as error:
                raise CommandError(f"Cannot serve metrics on port {metrics_port}: {error}") from None
        asyncio.run(self._run())

    async def _run(self) -> None:
        stopping = stop_signal()
        this_process().start(sockets=False, dealing=True)
        self.stdout.write(f"Dealer {this_process().name} is ready")
        self.stdout.flush()
        await stopping.wait()
        await this_process().drain()
