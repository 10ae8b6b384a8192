"""Django's database sessions, in one statement each, and their replacement when a browser becomes someone else."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends import db as stock
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.core import signing
from django.db import connection
from django.utils import timezone

from table.config import cookies
from table.services.common import db
from table.services.identity import access
from table.services.identity.operator_sessions import OperatorSessionStore
from table.services.players import players

LINGERS = timedelta(hours=1)


def _stored(moment: datetime) -> object:
    return connection.ops.adapt_datetimefield_value(moment)


class SessionStore(stock.SessionStore):
    """The class's name salts the signature of every stored session, so it cannot change."""

    _written: tuple[str | None, bytes] | None = None

    def load(self) -> dict[str, Any]:
        sql = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
        if rows := db.run(sql, self.session_key, _stored(timezone.now())):
            return self.decode(rows[0][0])
        self._session_key = None
        return {}

    def _get_new_session_key(self) -> str:
        return cookies.installation() + secrets.token_hex(16)

    def save(self, must_create: bool = False) -> None:
        data = self._get_session(no_load=must_create)  # type: ignore[attr-defined]
        if self.session_key is None:
            self.create()
            return
        writing = (self.session_key, self.serializer().dumps(data))
        if writing == self._written:
            return
        sql = (
            "INSERT INTO django_session (session_data, expire_date, session_key) VALUES (%s, %s, %s)"
            if must_create
            else "UPDATE django_session SET session_data = %s, expire_date = %s WHERE session_key = %s"
        )
        with db.joining():
            row = (self.encode(data), _stored(self.get_expiry_date()), self.session_key)
            if not db.run(f"{sql} RETURNING session_key", *row):
                raise UpdateError
        self._written = writing


def is_ours(stored: str) -> bool:
    """Whether today's key signed it, for a player or for an operator."""
    for store in (SessionStore, OperatorSessionStore):
        with suppress(signing.BadSignature):
            signing.Signer(salt=store().key_salt).unsign(stored)
            return True
    return False


def replace(old: SessionBase, changes: dict[str, Any], *, signed_in: bool) -> SessionStore:
    """Whoever planted or copied the old key gains nothing by it.

    A session that opens no account lingers, so that a browser which never gets the new key keeps its invitations.
    """
    new = SessionStore()
    new.update({**dict(old.items()), **changes})
    with db.joining():
        new.create()
        if signed_in:
            db.run("DELETE FROM django_session WHERE session_key = %s", old.session_key)
        elif old.session_key:
            sql = "UPDATE django_session SET expire_date = %s WHERE session_key = %s"
            db.run(sql, _stored(timezone.now() + LINGERS), old.session_key)
    return new


def still_signed_in(key: str) -> SessionStore | None:
    """None once it has been signed out, or its player's password has changed."""
    session = SessionStore(key)
    player = players.by_id(session[access.PLAYER]) if access.PLAYER in session else None
    return session if player and access.is_signed_in(dict(session.items()), player) else None
