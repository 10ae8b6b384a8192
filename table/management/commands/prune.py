"""Prunes now. Dealing processes also do it every hour."""

from typing import Any

from django.core.management.base import BaseCommand

from table.services.site import housekeeping, startup


class Command(BaseCommand):
    help = "Delete old chat, guests who never bet and shoes that nobody bet on."

    def handle(self, *_: Any, **__: Any) -> None:
        startup.prepare()
        self.stdout.write("Pruned " + ", ".join(f"{count} {kind}" for kind, count in housekeeping.prune().items()))
