"""Who is behind a batch of session cookies."""

from collections.abc import Collection

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from table.models import Player
from table.services import access


def players_by_key(keys: Collection[str]) -> dict[str, int]:
    """Only those who are signed in and may play."""
    stored = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now()).values_list("pk", "session_data")
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in stored}
    players = Player.objects.in_bulk([data[access.PLAYER] for data in sessions.values() if access.PLAYER in data])
    return {
        key: player.pk
        for key, data in sessions.items()
        if (player := players.get(data.get(access.PLAYER))) and player.may_play and access.is_signed_in(data, player)
    }
