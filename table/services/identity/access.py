"""Who a session is, and who may come to which table."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.crypto import constant_time_compare

from table.game.state import Person
from table.models import Member, Player, Table
from table.services.common import db
from table.services.identity import people

# Keys in the session
PLAYER = "player"
PLAYER_HASH = "player_hash"
INVITATIONS = "invitations"
PLACES = "places"  # keys and lasting links, each to one place at one table
SCREEN = "screen"  # a TV's secret, which outlasts any player who signs out there
STREAMS = "streams"  # the keys of the TV addresses that it has opened: a streaming program's sources share cookies
LENT = "lent"  # it was signed in by a link that someone else made, so it may be that person's
OFFERED = "offered"  # the player whom a provider has vouched for and whom it may become, and until when
SESSION_KEYS = (PLAYER, PLAYER_HASH, INVITATIONS, PLACES, LENT, OFFERED)

SessionData = Mapping[str, Any]


class Browser(NamedTuple):
    session: SessionData
    account: Player | None

    @property
    def keys(self) -> list[str]:
        return list(self.session.get(PLACES, ()))


class Participant(NamedTuple):
    """Someone who may act at one table."""

    person: Person
    muted: bool
    playing: bool = True
    sits_out: bool = False


def is_signed_in(session: SessionData, player: Player) -> bool:
    """A session stops counting when the password changes."""
    return constant_time_compare(session.get(PLAYER_HASH, ""), player.get_session_auth_hash())


def participants_at(table: Table, players: Collection[int]) -> dict[int, Participant]:
    """Those of `players` who may act at this table. A ban or a mute of the account that owns a place counts too."""
    if not table.is_private:
        allowed = "id IN %s AND NOT banned AND look IS NOT NULL"
        found = db.run(f"SELECT id, nickname, colour, muted FROM table_player WHERE {allowed}", players)
        return {person[0]: Participant(Person(*person), bool(muted)) for *person, muted in found}
    found = db.run(
        f"SELECT {people.COLUMNS}, m.muted OR p.muted OR o.muted, m.playing, m.sits_out"
        f" FROM table_player p {people.JOIN} JOIN table_player o ON o.id = m.owner_id"
        " WHERE p.id IN %s AND m.admission = 'inside' AND NOT p.banned AND NOT o.banned",
        table.pk,
        players,
    )
    return {
        who[0]: Participant(people.read(who), bool(muted), bool(playing and not sits_out), bool(sits_out))
        for *who, muted, playing, sits_out in found
    }


def places_at(table: Table, browsers: Sequence[Browser]) -> list[Member | None]:
    """The place that each one opens. The latest of its keys that fits comes before its account's own place."""
    keys = {key for browser in browsers for key in browser.keys}
    owners = {browser.account.pk for browser in browsers if browser.account}
    if not table.is_private or not (keys or owners):
        return [None] * len(browsers)
    held = db.load(Member, '("key" IN %s OR link IN %s) AND table_id + 0 = %s', keys, keys, table.pk) if keys else []
    owned = db.load(Member, "owner_id IN %s AND table_id = %s", owners, table.pk) if owners else []
    by_key = {key: each for each in held for key in (each.key, each.link)}
    by_owner = {each.owner_id: each for each in owned if not each.key}

    def place_of(browser: Browser) -> Member | None:
        fitting = (by_key[key] for key in reversed(browser.keys) if key in by_key)
        return next(fitting, by_owner.get(browser.account.pk if browser.account else 0))

    return [place_of(browser) for browser in browsers]


def holds_invitation(table: Table, session: SessionData) -> bool:
    return table.is_private and table.invitation in session.get(INVITATIONS, ())


def _is_paired_by_code(table: Table, session: SessionData) -> bool:
    return session.get(SCREEN) in table.screens


def is_paired(table: Table, session: SessionData) -> bool:
    return _is_paired_by_code(table, session) or table.stream_key in session.get(STREAMS, ())


def may_watch(table: Table, session: SessionData, member: Member | None) -> bool:
    return may_listen(table, session, member) or is_paired(table, session)


def may_read_records(table: Table, session: SessionData, member: Member | None) -> bool:
    """Reports, downloads and a club's pages. A stream's address is easily seen, so it opens none of them."""
    return may_listen(table, session, member) or _is_paired_by_code(table, session)


def may_listen(table: Table, session: SessionData, member: Member | None) -> bool:
    """To the chat. A TV may not, since a stream's address is easily seen."""
    if not table.is_private:
        return True
    if member:
        return member.is_inside
    return holds_invitation(table, session) and table.door == Table.Door.ANYONE and not table.requires_sign_in
