"""Putting guests on the list, and striking them off."""

import secrets
from collections.abc import Sequence

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Member, PlaceRequest, Player, RecoveryLink, Table
from table.rules.bets import CHIP
from table.services.common import audit_log, clock, db, events, throttle
from table.services.identity import nicknames
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables import controls
from table.services.tables.guests import cards, naming, sheets
from table.services.tables.guests.columns import Entry
from table.services.tables.members import door, teams

MOST_LISTED_AN_HOUR = 20_000  # from one address, since each is a row that outlasts the table


def require_open(table: Table) -> None:
    if table.status == Table.Status.CLOSED:
        raise ValidationError(_("This table is closed."))


def check_size(plan: naming.Plan, *, strikes_missing: bool) -> None:
    listed = sum(known.on_list and known.admission != Member.Admission.REMOVED for known in plan.members)
    if plan.new and listed + len(plan.new) - len(plan.missing) * strikes_missing > sheets.MOST_GUESTS:
        raise sheets.too_many()


def store(table: Table, actor: str, entries: Sequence[Entry], *, strikes_missing: bool, address: str) -> naming.Plan:
    """Guests who are on the list already keep their places and cards, so a second call changes nothing."""
    plan = naming.plan(table, entries)  # the slow part, before the lock
    with lock_table(table.pk) as transaction:
        require_open(transaction.table)
        if transaction.table.teams != table.teams or naming.members_of(table) != plan.members:
            plan = naming.plan(transaction.table, entries)
        table, new, struck = transaction.table, plan.new, plan.missing if strikes_missing else []
        check_size(plan, strikes_missing=strikes_missing)
        if new and not throttle.Allowance(f"listed {address}", MOST_LISTED_AN_HOUR, clock.HOUR_MS).take(len(new)):
            raise ValidationError(_("Too many new guests have come from this network. Try again in an hour."))
        if plan.teams and not table.teams:
            controls.change(transaction, actor, "set teams", team_rule=Table.TeamRule.LIST.value)
        if plan.teams:
            teams.add(transaction, actor, plan.teams)
        numbers = {name: teams.number_of(table, name) for name in plan.teams}
        moved = [
            (guest.known, numbers[guest.team])
            for guest in plan.guests
            if guest.known and guest.team and guest.known.team != numbers[guest.team]
        ]
        _forget(transaction, [known.id for known in struck])
        _insert(transaction, new, numbers)
        db.update(Member, [{"id": known.id, "team": team} for known, team in moved])
        _drop_emptied_teams(transaction, actor, {known.team for known in (*struck, *(each for each, _to in moved))})
        if any(known.admission == Member.Admission.INSIDE for known, _to in moved):
            events.recheck(table=table.pk)
        if new or struck or moved:
            counts = {"added": len(new), "struck off": len(struck), "changed team": len(moved)}
            audit_log.log(actor, "store guest list", {}, counts, table=table)
    return plan


def _insert(
    transaction: TableTransaction, guests: Sequence[naming.Guest], teams_by_name: dict[str, int | None]
) -> None:
    """Nobody can sign in as these players. A place is opened by its key alone."""
    table, now = transaction.table, clock.now()
    fresh = {"joined_at": now, "seen_at": now, "muted": False, "banned": False}
    players = [
        {**nicknames.unclaimed(guest.name), **fresh, "password": UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)}
        for guest in guests
    ]
    db.insert(Player, players)
    keys = [player["nickname_key"] for player in players]
    ids = dict(db.run("SELECT nickname_key, id FROM table_player WHERE nickname_key IN %s", keys))
    alike = {
        "table_id": table.pk,
        "admission": Member.Admission.LISTED.value,
        "playing": table.takes_players,
        **dict.fromkeys(("on_list", "named_by_host"), True),
        **dict.fromkeys(("sits_out", "has_bet", "muted"), False),
    }
    places = [
        {
            **alike,
            "player_id": ids[key],
            "owner_id": ids[key],
            "card": cards.fresh_token(),
            "team": teams_by_name.get(guest.team),
            "nickname": guest.name,
            "look": guest.looks.as_written,
            "caseless_look": guest.looks.in_any_case,
        }
        for guest, key in zip(guests, keys, strict=True)
    ]
    db.insert(Member, places)
    chips = table.starting_stack * CHIP if table.takes_players else 0
    transaction.books.ledger.open_accounts([ids[key] for key in keys], chips)
    transaction.books.ledger.flush()  # here, or every process would be told of purses that nobody is looking at


def _forget(transaction: TableTransaction, members: Sequence[int]) -> None:
    """For guests who never came. Their names are free again, and housekeeping prunes their players."""
    if not members:
        return
    for model in (PlaceRequest, RecoveryLink):
        db.run(f"DELETE FROM {model._meta.db_table} WHERE member_id IN %s", members)
    gone = [player for (player,) in db.run("DELETE FROM table_member WHERE id IN %s RETURNING player_id", members)]
    ledger = transaction.books.ledger
    ledger.lock(gone)
    for player in gone:
        ledger.empty(ledger.players[player])
    ledger.flush()  # as in `_insert`


def _drop_emptied_teams(transaction: TableTransaction, actor: str, left: set[int | None]) -> None:
    """Such as one that the first list misspelt. Once a game has begun, its scores go by the teams' numbers."""
    table = transaction.table
    if left and table.status == Table.Status.WAITING:
        emptied = left - {None, *table.members.values_list("team", flat=True).distinct()}
        if emptied:
            kept = [name for number, name in enumerate(table.teams) if number not in emptied]
            teams.replace_all(transaction, actor, kept, table.team_rule)


def strike_off(transaction: TableTransaction, actor: str, member: Member) -> None:
    """Someone who has come is removed, which the host can undo."""
    if member.admission == Member.Admission.LISTED:
        audit_log.log(actor, "strike off list", {}, {}, table=transaction.table, player=member.player_id)
        _forget(transaction, [member.pk])
        door.tell_hosts(transaction.table)
    else:
        door.remove(transaction, actor, member)
