"""Who a session is, and who may come to which table."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.utils.crypto import constant_time_compare

from table.game.state import Person
from table.models import Member, Player, Table
from table.services.common import db

# Keys in the session
PLAYER = "player"
PLAYER_HASH = "player_hash"
INVITATIONS = "invitations"
SCREEN = "screen"  # a TV's secret, which outlasts any player who signs out there
LENT = "lent"  # it was signed in by a link that someone else made, so it may be that person's
SESSION_KEYS = (PLAYER, PLAYER_HASH, INVITATIONS, LENT)

SessionData = Mapping[str, Any]


class Participant(NamedTuple):
    """Someone who may act at one table."""

    person: Person
    muted: bool
    playing: bool = True


def is_signed_in(session: SessionData, player: Player) -> bool:
    """A session stops counting when the password changes."""
    return constant_time_compare(session.get(PLAYER_HASH, ""), player.get_session_auth_hash())


def participants_at(table: Table, players: Collection[int]) -> dict[int, Participant]:
    """Those of `players` who may act at this table."""
    if not table.is_private:
        allowed = "id IN %s AND NOT banned AND nickname_key IS NOT NULL"
        people = db.run(f"SELECT id, nickname, colour, muted FROM table_player WHERE {allowed}", players)
        return {person[0]: Participant(Person(*person), bool(muted)) for *person, muted in people}
    return participants(table, db.load(Player, "id IN %s", players), members_at(table, players))


def participants(table: Table, players: Iterable[Player], members: Mapping[int, Member]) -> dict[int, Participant]:
    """The same, from rows that have been read."""
    found = {}
    for player in players:
        member = members.get(player.pk)
        if player.may_play and not table.is_private:
            found[player.pk] = Participant(player.person, player.muted)
        elif player.may_play and member and not member.removed:
            found[player.pk] = Participant(player.person, member.muted or player.muted, member.plays)
    return found


def members_at(table: Table, players: Collection[int]) -> dict[int, Member]:
    found = db.load(Member, "table_id = %s AND player_id IN %s", table.pk, players)
    return {member.player_id: member for member in found}


def member_at(table: Table, player: Player | None) -> Member | None:
    return members_at(table, [player.pk]).get(player.pk) if player else None


def holds_invitation(table: Table, session: SessionData) -> bool:
    return table.is_private and table.invitation in session.get(INVITATIONS, ())


def is_paired(table: Table, session: SessionData) -> bool:
    return session.get(SCREEN) in table.screens


def may_watch(table: Table, session: SessionData, member: Member | None) -> bool:
    if not table.is_private or is_paired(table, session):
        return True
    if member:
        return not member.removed
    return holds_invitation(table, session) and not table.door_locked
