"""Django's own, allowed to keep a transaction open while working through a large table."""

from typing import Any

from django.core.management.commands import migrate

from table.services.common import db


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with db.unhurried():
            super().handle(*args, **options)
