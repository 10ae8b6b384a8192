"""The dealer's turn at a table: one step, in one transaction."""

import secrets
from typing import NamedTuple

from table.game import deadlines, flow
from table.game.tournament import course
from table.models import Round, Shoe, Table
from table.services import news, presence
from table.services.computers import turns
from table.services.hosts import attendance
from table.services.sitting import Sitting, at_table
from table.services.tournaments import results

IDLE_LOOK_MS = 1000
# Seats and a bank are kept this long for people who are reconnecting.
EMPTY_ROOM_MS = 15_000


class LeaseLost(Exception):
    """Its text is the name of the table's dealer now, if it has one."""


class Dealt(NamedTuple):
    next_look: int | None  # None: the table has gone to sleep
    late_ms: int | None = None  # how long after its deadline a step was made


def check_lease(table: Table, dealer: str) -> None:
    """The fence. It runs under the table's lock, so a dealer that was replaced cannot commit a step."""
    if table.dealer != dealer:
        raise LeaseLost(table.dealer)


def deal(table_id: int, dealer: str, *, resuming: bool = False) -> Dealt:
    return look(table_id, dealer, resuming=resuming)[0]


def look(table_id: int, dealer: str, *, resuming: bool = False) -> tuple[Dealt, int]:
    """Also says when the next step is due. Computer players go first, so that no deadline passes them by."""
    with at_table(table_id, by_dealer=True) as sitting:
        check_lease(sitting.table, dealer)
        if deadlines.follow_clock(sitting.desk):
            news.recheck(table=table_id)  # the countdowns that people hold are wrong too
        if resuming and sitting.table.awake:
            flow.resume(sitting.desk)
        if not (moves := turns.due(sitting) if sitting.state.computers else []):
            return _step(sitting, dealer), sitting.state.due
        dealt = _step(sitting, dealer) if turns.lead_to_nothing(sitting, moves) else None
    accepted = turns.send(table_id, moves)
    if dealt:
        return dealt, sitting.state.due
    with at_table(table_id, by_dealer=True) as sitting:
        check_lease(sitting.table, dealer)
        dealt = _step(sitting, dealer)
    if accepted and dealt.next_look:  # one move may lead to more
        dealt = dealt._replace(next_look=sitting.desk.now)
    return dealt, sitting.state.due


def _step(sitting: Sitting, dealer: str) -> Dealt:
    desk, state = sitting.desk, sitting.state
    due = state.due
    if state.live_play:
        flow.advance(desk)
        dealt = Dealt(flow.next_look(desk), desk.now - due if desk.steps and desk.now >= due else None)
    else:
        dealt = Dealt(due if desk.now < due else _between_rounds(sitting))
    course.announce_entries(desk)
    if dealt.next_look:
        sooner = (course.entries_due(state.party), turns.next_look(sitting) if state.computers else None)
        dealt = dealt._replace(next_look=min(filter(None, (dealt.next_look, *sooner))))
    sitting.set(awake=dealt.next_look is not None, dealer=dealer if dealt.next_look is not None else "")
    return dealt


def _between_rounds(sitting: Sitting) -> int | None:
    table, state, desk = sitting.table, sitting.state, sitting.desk
    flow.clear_other_styles(desk, sitting.style)
    if results.move_on(sitting):
        return state.due
    attendance.take(sitting)
    closed = table.status == Table.Status.CLOSED
    state.empty_since = None if presence.is_watched(table.pk) else state.empty_since or desk.now
    if closed or state.empty_since:
        if not closed and sitting.style.parties(state) and desk.now < (state.empty_since or 0) + EMPTY_ROOM_MS:
            return desk.now + IDLE_LOOK_MS
        sitting.style.wind_up(desk)
        state.empty_since = None
        return None
    if table.status != Table.Status.OPEN:
        return desk.now + IDLE_LOOK_MS
    if not state.shoe or state.shoe.finished:
        _start_shoe(sitting)
    elif sitting.style.prepare(desk, sitting.terms):
        _open_round(sitting)
    elif state.shoe.style != table.style:
        _start_shoe(sitting)  # with nobody to play it out, this shoe would hold up the new style for ever
    else:
        return desk.now + IDLE_LOOK_MS
    return state.due


def _start_shoe(sitting: Sitting) -> None:
    table, old = sitting.table, sitting.state.shoe
    if old and old.style != table.style:
        sitting.style.wind_up(sitting.desk)
    shoe_id, serial = secrets.token_hex(16), old.serial + 1 if old else 1
    burn = flow.start_shoe(sitting.desk, table.terms(), shoe_id, serial, secrets.token_hex(32))
    Shoe.objects.create(id=shoe_id, table=table, serial=serial, decks=table.decks, burn=burn, at=sitting.desk.now)


def _open_round(sitting: Sitting) -> None:
    table, shoe = sitting.table, sitting.state.shoe
    assert shoe
    terms, now = sitting.terms, sitting.desk.now
    row = Round.objects.create(table=table, shoe_id=shoe.id, number=shoe.rounds + 1, opened_at=now, sealed=terms.sealed)
    host = table.host.person if table.host_deals and table.host and not table.unattended else None
    flow.open_round(sitting.desk, terms, row.pk, secrets.token_hex(32), host)
