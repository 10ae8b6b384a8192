"""What the long-running commands have in common."""

from argparse import ArgumentParser
from contextlib import suppress

from django.core.management.base import CommandError
from django.db import connection

from table.config import environment
from table.rules import odds
from table.services.site import startup

CLUSTER_SETTINGS = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY")


def add_cluster_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--cluster", action="store_true", help=f"refuse to start without {', '.join(CLUSTER_SETTINGS)}")


def check_cluster_settings() -> None:
    if missing := [name for name in CLUSTER_SETTINGS if not environment.text(name)]:
        raise CommandError(
            f"The Procfile's processes need DATABASE_URL, REDIS_URL and SECRET_KEY; not set: {', '.join(missing)}. "
            "For a single process that needs none of them, use `make run`."
        )


def get_ready() -> None:
    try:
        startup.claim_sole_use()
    except startup.AlreadyRunning:
        raise CommandError(startup.ANOTHER_PROCESS) from None
    startup.prepare()
    startup.forget_earlier_processes()
    connection.close()
    odds.orderings()  # a fifth of a second now, rather than in the first round that is settled
    with suppress(ImportError, ValueError, OSError):
        import resource

        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536) if most_files > 0 else 10240, most_files))
