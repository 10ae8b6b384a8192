"""Checks the books."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from table.services.money import audit
from table.services.site import startup


class Command(BaseCommand):
    help = "Recompute every balance from the transfers and every payout from the cards."

    def handle(self, *_: Any, **__: Any) -> None:
        startup.prepare()
        report = audit.run()
        if report.problems:
            self.stdout.write("\n".join(report.problems))
            raise CommandError(f"The audit failed. Checked {report}.")
        self.stdout.write(f"The books balance: {report}.")
