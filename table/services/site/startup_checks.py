"""Notices a lost or changed key, or a lost database, before a start signs every guest out for good."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Model

from table.config import environment, secret_key
from table.models import HouseRules, Player
from table.services.common import db, paging
from table.services.players import sessions

_OR_ACCEPT = "run the command `release --accept-loss` once"


def _has_rows(model: type[Model]) -> bool:
    return model._meta.db_table in connection.introspection.table_names() and model._default_manager.exists()


def _mark() -> Path:
    """A file, outside the database, that says that this database has been through its first start."""
    config = connection.settings_dict
    if db.is_sqlite():
        return Path(f"{config['NAME']}.used")
    name = hashlib.sha256(f"{config['HOST']} {config['PORT']} {config['NAME']}".encode()).hexdigest()[:16]
    return Path(settings.DATA_DIR, f"postgres-{name}.used")


def _is_beside_a_key() -> bool:
    return not environment.text("DATABASE_URL") and secret_key.is_kept(settings.DATA_DIR)


def _was_used() -> bool:
    """Data may be unmarked. The static files that a server gathers also come only after a first start."""
    return _mark().exists() or (_is_beside_a_key() and any(settings.DATA_DIR.glob("static/*/.complete")))


def _loss() -> str | None:
    name = connection.settings_dict["NAME"]
    # Looked at before it is opened: SQLite would make the file, and delete a log that may be all that is left.
    if db.is_sqlite() and not Path(name).exists():
        return f"{name} is missing" if _was_used() else None
    if db.is_sqlite() and not Path(name).stat().st_size:
        return f"{name} is empty" if _was_used() or _is_beside_a_key() else None
    return f"{name} is empty" if _was_used() and not _has_rows(HouseRules) else None


def check_database() -> None:
    if loss := _loss():
        raise ImproperlyConfigured(
            f"The database {loss}, but this installation has been used before. Restore a backup, or check DATA_DIR "
            f"and DATABASE_URL. To start again with no players, {_OR_ACCEPT}."
        )


def _opens_its_sessions() -> bool:
    """With the right key, the first session that is tried nearly always answers."""
    stored = paging.in_order(Session.objects.all(), "pk")
    return not _has_rows(Session) or any(sessions.is_ours(session.session_data) for session in stored)


def check_key() -> None:
    if not environment.text("SECRET_KEY") and not secret_key.is_kept(settings.DATA_DIR) and _has_rows(Player):
        raise ImproperlyConfigured(
            f"The key {settings.DATA_DIR / secret_key.KEPT} is missing or empty, but the database has players. Restore "
            f"it, or set SECRET_KEY to the old key. To sign everyone out, and guests for good, {_OR_ACCEPT}."
        )
    if not _opens_its_sessions():
        source = "SECRET_KEY" if environment.text("SECRET_KEY") else str(settings.DATA_DIR / secret_key.KEPT)
        raise ImproperlyConfigured(
            f"The key in {source} is not the one that this database's players are signed in with. Start with that key. "
            f"To sign everyone out, and guests for good, {_OR_ACCEPT}."
        )


def give_up_old_key() -> None:
    if not _opens_its_sessions():
        with db.writing():
            Session.objects.all().delete()


def note_use() -> None:
    """Call it after the checks. From here on, a database or key that is gone has been lost."""
    if _has_rows(HouseRules):
        if not _mark().exists():
            _mark().touch()
        if not environment.text("SECRET_KEY"):
            secret_key.keep(settings.DATA_DIR)
