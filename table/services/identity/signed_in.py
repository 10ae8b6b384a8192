"""Who is behind a batch of sockets' cookies."""

from collections.abc import Iterable

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone

from table.models import Player
from table.services.common import db
from table.services.identity import access


def sessions(keys: Iterable[str | None]) -> dict[str, access.SessionData]:
    if not (wanted := {key for key in keys if key}):
        return {}
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    which = "session_key IN %s AND expire_date > %s"
    stored = db.run(f"SELECT session_key, session_data FROM django_session WHERE {which}", wanted, now)
    decode = SessionStore().decode
    return {key: decode(data) for key, data in stored}


def players(by_key: dict[str, access.SessionData]) -> dict[str, int]:
    """By session key, those who are signed in and may play."""
    return {key: player.pk for key, player in accounts(by_key).items() if player.may_play}


def accounts(by_key: dict[str, access.SessionData]) -> dict[str, Player]:
    """By session key, those who are signed in, banned or not."""
    claimed = {key: data[access.PLAYER] for key, data in by_key.items() if access.PLAYER in data}
    found = {player.pk: player for player in db.load(Player, "id IN %s", claimed.values())} if claimed else {}
    return {
        key: found[number]
        for key, number in claimed.items()
        if number in found and access.is_signed_in(by_key[key], found[number])
    }
