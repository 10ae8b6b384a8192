"""Django's own, allowed to keep a transaction open while reading a large file."""

from typing import Any

from django.core.management.commands import loaddata

from table.services.common import db


class Command(loaddata.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with db.unhurried():
            super().handle(*args, **options)
