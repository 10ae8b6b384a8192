"""Gets the database ready, however many processes start at once."""

import math
import threading
import time
from contextlib import AbstractContextManager, suppress
from typing import Any

import msgspec
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from table.game.state import NewerState, decode_state
from table.models import Dealer, HouseRules, Table, Watch
from table.services.common import db, faults
from table.services.site import startup_checks
from table.services.tables import controls

FLOOR_STAFF = "floor staff"
FLOOR_STAFF_PERMISSIONS = (
    "view_table", "run_table", "view_player", "moderate_player", "view_chatline", "view_round", "view_bet",
)  # fmt: skip
DEFAULT_TABLES = (
    {"slug": "main", "name": "Main table"},
    {
        "slug": "big",
        "name": "Squeeze salon",
        "style": "big",
        "side_bets": ["player_pair", "banker_pair", "perfect_pair", "player_bonus", "banker_bonus", "lucky_6"],
    },
    {"slug": "chemin", "name": "Chemin de Fer", "style": "chemin", "minimum": 10, "side_bets": []},
)
_PREPARING, _RUNNING_ALONE = 9_000_001, 9_000_002  # PostgreSQL advisory locks
LOOK_SECONDS = 0.5
ANOTHER_PROCESS = (
    "Another Natural Nine process is already running on this data. Stop it, or set REDIS_URL for all of them."
)
_held_for_life: list[object] = []


class AlreadyRunning(Exception):
    pass


def _lock_file(purpose: str) -> FileLock:
    return FileLock(f"{connection.settings_dict['NAME']}.{purpose}.lock", thread_local=False)


def _advisory_lock(key: int, seconds: float) -> Any:
    """Returns the connection that holds it until it is closed.

    The lock is a transaction's, since a pooler keeps only a transaction on one session. That transaction has no
    snapshot, so it holds up no vacuum. A waiter polls, so that it takes none of the pooler's sessions from the holder.
    """
    import psycopg

    deadline = time.monotonic() + seconds
    with connection.wrap_database_errors:
        own = psycopg.connect(**connection.get_connection_params(), autocommit=True)
        while True:
            own.execute("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0")
            if own.execute("SELECT pg_try_advisory_xact_lock(%s)", [key]).fetchone() == (True,):
                return own
            own.execute("ROLLBACK")
            if time.monotonic() > deadline:
                own.close()
                raise AlreadyRunning
            time.sleep(0.1)


def _one_at_a_time() -> AbstractContextManager[object]:
    return _lock_file("prepare") if db.is_sqlite() else _advisory_lock(_PREPARING, math.inf)


def prepare(*, accept_loss: bool = False) -> None:
    with _one_at_a_time():
        if accept_loss:
            startup_checks.give_up_old_key()
        else:
            startup_checks.check_database()
            startup_checks.check_key()
        executor = MigrationExecutor(connection)
        _refuse_newer_schema(executor)
        # With no house rules, a first start was cut short, perhaps before Django made the permissions.
        if executor.migration_plan(executor.loader.graph.leaf_nodes()) or not HouseRules.objects.exists():
            call_command("migrate", verbosity=0, interactive=False)
            furnish()
        _refuse_newer_games()
        startup_checks.note_use()


def _refuse_newer_schema(executor: MigrationExecutor) -> None:
    unknown = executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys()
    if ours := [name for app, name in unknown if app == "table"]:
        raise ImproperlyConfigured(
            f"The database has a migration that this release does not know ({min(ours)}). "
            "Run the newer release, or restore a backup from before it."
        )


def _refuse_newer_games() -> None:
    try:
        for state in Table.objects.unclosed().values_list("state_json", flat=True):
            with suppress(msgspec.DecodeError):  # a damaged one stops its own table only, whose dealer reports it
                decode_state(state)
    except NewerState as error:
        raise ImproperlyConfigured(str(error)) from None


def furnish() -> None:
    with db.writing():
        if HouseRules.objects.exists():
            return
        HouseRules.objects.create()
        group, _ = Group.objects.get_or_create(name=FLOOR_STAFF)
        group.permissions.set(
            Permission.objects.filter(content_type__app_label="table", codename__in=FLOOR_STAFF_PERMISSIONS)
        )
        for fields in DEFAULT_TABLES:
            if not Table.objects.filter(slug=fields["slug"]).exists():
                controls.create_table("first start", controls.with_style_defaults(**fields))


def claim_sole_use() -> None:
    """Without Redis, one process runs the tables. The system frees the lock when that process dies, however it does."""
    if settings.REDIS_URL:
        return
    if db.is_sqlite():
        lock = _lock_file("serve")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            raise AlreadyRunning from None
        _held_for_life.append(lock)
    else:
        keeping = (_advisory_lock(_RUNNING_ALONE, 1),)
        threading.Thread(target=_keep_sole_use, args=keeping, name="sole use", daemon=True).start()


def _keep_sole_use(holder: Any) -> None:
    """PostgreSQL forgets the lock when it restarts. If another process gets in first, the leases keep play right."""
    import psycopg

    while True:
        time.sleep(LOOK_SECONDS)
        try:
            if holder.closed:
                holder = _advisory_lock(_RUNNING_ALONE, 0)
            holder.execute("SELECT 1")
        except AlreadyRunning:
            faults.report("one-process lock", faults.NO_TABLE, ANOTHER_PROCESS, 4 * LOOK_SECONDS)
        except (psycopg.Error, DatabaseError):  # the dealers report an outage
            holder.close()


def forget_earlier_processes() -> None:
    """The only process need not wait for a dead one's leases to run out."""
    if not settings.REDIS_URL:
        with db.writing():
            Dealer.objects.all().delete()
            Watch.objects.all().delete()
