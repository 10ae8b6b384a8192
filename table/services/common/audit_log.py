"""The audit log: who did what, when, and what it changed."""

import re
from collections.abc import Mapping

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser

from table.game.gate import FORMER_PLAYER
from table.game.state import Person
from table.models import Action, Table
from table.services.common import clock

COMMAND_LINE = "command line"


def operator(user: AbstractBaseUser | AnonymousUser) -> str:
    return f"operator {user.get_username()}"


def host(person: Person) -> str:
    return f"host {person.nickname} (player {person.id})"


def guest(player: int) -> str:
    return f"guest (player {player})"


def without_name(actor: str, player: int) -> str:
    """For a host, the maker of a link, or a player who went on with no host."""
    named = rf"^((?:link from )?host|player) .* (\(player {player:d}\)(?:, with no host there)?)$"
    return re.sub(named, rf"\1 {FORMER_PLAYER} \2", actor)


def log(
    actor: str,
    action: str,
    before: Mapping[str, object],
    after: Mapping[str, object],
    *,
    table: Table | None = None,
    player: int | None = None,
    reason: str = "",
) -> None:
    """Call it in the transaction that makes the change."""
    Action.objects.create(
        at=clock.now(),
        actor=actor,
        action=action,
        table=table,
        player_id=player,
        before=before,
        after=after,
        reason=reason,
    )
