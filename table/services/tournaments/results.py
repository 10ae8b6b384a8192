"""Ending a tournament, and keeping its result."""

from collections.abc import Iterable

from table.game import gate
from table.game.formats.party import course
from table.game.state import PartyStage
from table.models import Account, Table, Tournament
from table.rules.bets import CHIP
from table.services.play.transactions import TableTransaction
from table.services.status import presence, standings

# How long a tournament waits for someone who has chips to take a seat, when those who are seated cannot play.
NO_COUP_MS = 120_000


def move_on(transaction: TableTransaction) -> bool:
    """Between rounds. True if the room has been given something to read, and the next round must wait."""
    table, party = transaction.table, transaction.state.party
    if not table.tournament_rounds or table.status in (Table.Status.WAITING, Table.Status.FINISHED):
        return False
    if table.status == Table.Status.CLOSED and table.tournaments.filter(number=table.tournament_number).exists():
        return False
    if party:
        staying = table.members.filter(removed=False, player__banned=False).values_list("player", flat=True)
        course.withdraw(transaction.context, party, party.entrants.keys() - set(staying))
        if course.move_on(transaction.context, party, transaction.terms.step_ms):
            return True
    if party.stage is PartyStage.OVER if party else _is_over(transaction):
        _finish(transaction)
    return False


def _is_over(transaction: TableTransaction) -> bool:
    """Where players bank each other, it also ends when no coup can be staked any more."""
    table = transaction.table
    if table.rounds_played >= table.tournament_rounds:
        return True
    if transaction.style.traits.house_banked or not table.rounds_played:
        return False
    playing = table.members.filter(removed=False, playing=True, sits_out=False, player__banned=False).values("player")
    chips = dict(Account.objects.filter(house=table.house_id, player__in=playing).values_list("player", "balance"))
    circle = transaction.state.circle
    banker = circle.banker.id if circle and circle.banker else None
    if circle and banker in chips:
        chips[banker] += circle.bank

    def can_play(players: Iterable[int]) -> bool:
        stacks = [chips[player] for player in players if chips.get(player, 0) >= CHIP]
        return len(stacks) >= 2 and (banker is not None or max(stacks) >= table.minimum * CHIP)

    state, now = transaction.state, transaction.context.now
    waits = table.status == Table.Status.OPEN and presence.is_watched(table.pk)
    stuck = waits and not can_play(transaction.style.seated_players(state))
    state.no_coup_since = min(state.no_coup_since or now, now) if stuck else None
    return not can_play(chips) or now - (state.no_coup_since or now) >= NO_COUP_MS


def _finish(transaction: TableTransaction) -> None:
    table = transaction.table
    transaction.style.wind_up(transaction.context)
    transaction.flush_books()
    rows = standings.rows_of(table, gate.public(transaction.state), transaction.state.party).rows
    Tournament.objects.create(
        table=table,
        number=table.tournament_number,
        hands=table.rounds_played,
        ended_at=transaction.context.now,
        places=[[row.player, row.place, row.chips] for row in rows if row.place],
    )
    table.rounds.filter(sealed=True).update(sealed=False)  # any that were cancelled
    if table.status != Table.Status.CLOSED:  # a host may close it on seeing the deciding cards
        transaction.set(status=Table.Status.FINISHED)
        transaction.announce_table()
