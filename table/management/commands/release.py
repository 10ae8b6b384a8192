"""The Procfile's release step."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from table.management import running
from table.services.site import startup


class Command(BaseCommand):
    help = "Migrate, and make the default tables on first start."

    def add_arguments(self, parser: ArgumentParser) -> None:
        running.add_cluster_flag(parser)
        parser.add_argument("--accept-loss", action="store_true", help="go on without a lost key or database")

    def handle(self, *_: Any, cluster: bool, accept_loss: bool, **__: Any) -> None:
        if cluster:
            running.check_cluster_settings()
        startup.prepare(accept_loss=accept_loss)
        self.stdout.write("The database is ready.")
