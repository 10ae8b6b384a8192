"""The dealer's turn at a table: one step, in one transaction."""

import secrets
from typing import NamedTuple

from django.db.models import Max

from table.game import deadlines, flow
from table.game.formats.base import Next
from table.models import Round, Shoe, Table
from table.services.clubs import games as club_games
from table.services.common import events
from table.services.computers import bests, turns
from table.services.identity import people
from table.services.play.transactions import TableTransaction, lock_table
from table.services.status import presence
from table.services.tables import course
from table.services.tables.hosts import attendance
from table.services.tournaments import results

IDLE_LOOK_MS = 1000
# Seats and a bank are kept this long for people who are reconnecting.
EMPTY_ROOM_MS = 15_000


class LeaseLost(Exception):
    """Its text is the name of the table's dealer now, if it has one."""


class Look(NamedTuple):
    next_look: int | None  # None: the table has gone to sleep
    late_ms: int | None = None  # how long after its deadline a step was made


def check_lease(table: Table, dealer: str) -> None:
    """The fence. It runs under the table's lock, so a dealer that was replaced cannot commit a step."""
    if table.dealer != dealer:
        raise LeaseLost(table.dealer)


def look(table_id: int, dealer: str, *, resuming: bool = False) -> tuple[Look, int]:
    """Also says when the next step is due. Computer players go first, so that no deadline passes them by."""
    with lock_table(table_id, by_dealer=True) as transaction:
        check_lease(transaction.table, dealer)
        if deadlines.follow_clock(transaction.context):
            events.recheck(table=table_id)  # the countdowns that people hold are wrong too
        if resuming and transaction.table.awake:
            flow.resume(transaction.context)
        if not (moves := turns.due(transaction) if transaction.state.computers else []):
            return _step(transaction, dealer), transaction.state.due
        outcome = _step(transaction, dealer) if turns.lead_to_nothing(transaction, moves) else None
    accepted = turns.send(table_id, moves)
    if outcome:
        return outcome, transaction.state.due
    with lock_table(table_id, by_dealer=True) as transaction:
        check_lease(transaction.table, dealer)
        outcome = _step(transaction, dealer)
    if accepted and outcome.next_look:  # one move may lead to more
        outcome = outcome._replace(next_look=transaction.context.now)
    return outcome, transaction.state.due


def _step(transaction: TableTransaction, dealer: str) -> Look:
    context, state = transaction.context, transaction.state
    due = state.due
    if state.live_play:
        flow.advance(context)
        outcome = Look(flow.next_look(context), context.now - due if context.steps and context.now >= due else None)
    else:
        outcome = Look(due if context.now < due else _between_rounds(transaction))
    if transaction.table.practice:
        bests.note(transaction)
    for_format = transaction.format.after_look(context)
    if outcome.next_look:
        sooner = (for_format, turns.next_look(transaction) if state.computers else None)
        outcome = outcome._replace(next_look=min(filter(None, (outcome.next_look, *sooner))))
    transaction.set(awake=outcome.next_look is not None, dealer=dealer if outcome.next_look is not None else "")
    return outcome


def _between_rounds(transaction: TableTransaction) -> int | None:
    table, state, context = transaction.table, transaction.state, transaction.context
    flow.clear_other_styles(context, transaction.style)
    course.carry_out_restart(transaction)
    if (following := results.move_on(transaction)) is Next.WAIT:
        return state.due
    if following is Next.END and table.is_club:
        club_games.note_result(transaction)
    if club_games.is_at_hand(table):
        club_games.keep_time(transaction)
    attendance.take(transaction)
    closed = table.status == Table.Status.CLOSED
    state.empty_since = None if presence.is_watched(table.pk) else state.empty_since or context.now
    if closed or state.empty_since:
        if (
            not closed
            and transaction.style.seated_players(state)
            and context.now < (state.empty_since or 0) + EMPTY_ROOM_MS
        ):
            return context.now + IDLE_LOOK_MS
        transaction.style.wind_up(context)
        state.empty_since = None
        if table.is_club:
            club_games.keep_time(transaction)  # which ends a game that nobody comes back to
        return None
    if table.status != Table.Status.OPEN or following is Next.REST:
        return context.now + IDLE_LOOK_MS
    if not state.shoe or state.shoe.finished:
        _start_shoe(transaction)
    elif transaction.style.prepare(context, transaction.terms):
        _open_round(transaction)
    elif state.shoe.style != table.style:
        _start_shoe(transaction)  # with nobody to play it out, this shoe would hold up the new style for ever
    else:
        return context.now + IDLE_LOOK_MS
    return state.due


def _start_shoe(transaction: TableTransaction) -> None:
    table, old = transaction.table, transaction.state.shoe
    if old and old.style != table.style:
        transaction.style.wind_up(transaction.context)
    shoe_id, serial = secrets.token_hex(16), table.shoes.aggregate(last=Max("serial", default=0))["last"] + 1
    burn = flow.start_shoe(transaction.context, table.terms(), shoe_id, serial, secrets.token_hex(32))
    Shoe.objects.create(
        id=shoe_id, table=table, serial=serial, decks=table.decks, burn=burn, at=transaction.context.now
    )


def _open_round(transaction: TableTransaction) -> None:
    table, shoe = transaction.table, transaction.state.shoe
    assert shoe
    terms, now = transaction.terms, transaction.context.now
    row = Round.objects.create(table=table, shoe_id=shoe.id, number=shoe.rounds + 1, opened_at=now, sealed=terms.sealed)
    handling = table.host_id if (table.host_deals or table.host_squeezes) and not table.unattended else None
    host = people.at(table.pk, [handling])[handling] if handling else None
    flow.open_round(transaction.context, terms, row.pk, secrets.token_hex(32), host)
