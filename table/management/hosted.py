"""`daphne table.asgi:application` does what `serve` does."""

import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.db import DatabaseError, connection

from table.live.process import this_process
from table.management import greeting, running
from table.services.common import faults


def deal_under_daphne() -> None:
    if "daphne.cli" not in sys.modules:
        return
    from table.live.daphne import command as daphne_command

    try:
        running.get_ready()
        welcome = "\n".join(["Ready. Natural Nine is dealing.", *greeting.admin_link("")])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {faults.cause_of(error)}")
    connection.close()

    def start() -> None:
        this_process().start(dealing=True)
        print(welcome, flush=True)

    daphne_command.attach(start, lambda: this_process().drain())
