"""Ending a tournament, and keeping its result."""

from collections.abc import Iterable

from table.game import gate
from table.game.state import PartyStage
from table.game.tournament import course
from table.models import Account, Table, Tournament
from table.rules.bets import CHIP
from table.services import presence, standings
from table.services.sitting import Sitting

# How long a tournament waits for someone who has chips to take a seat, when those who are seated cannot play.
NO_COUP_MS = 120_000


def move_on(sitting: Sitting) -> bool:
    """Between rounds. True if the room has been given something to read, and the next round must wait."""
    table, party = sitting.table, sitting.state.party
    if not table.tournament_rounds or table.status in (Table.Status.WAITING, Table.Status.FINISHED):
        return False
    if table.status == Table.Status.CLOSED and table.tournaments.filter(number=table.tournament_number).exists():
        return False
    if party:
        staying = table.members.filter(removed=False, player__banned=False).values_list("player", flat=True)
        course.withdraw(sitting.desk, party, party.entrants.keys() - set(staying))
        if course.move_on(sitting.desk, party, sitting.terms.step_ms):
            return True
    if party.stage is PartyStage.OVER if party else _is_over(sitting):
        _finish(sitting)
    return False


def _is_over(sitting: Sitting) -> bool:
    """Where players bank each other, it also ends when no coup can be staked any more."""
    table = sitting.table
    if table.rounds_played >= table.tournament_rounds:
        return True
    if sitting.style.traits.house_banked or not table.rounds_played:
        return False
    playing = table.members.filter(removed=False, playing=True, sits_out=False, player__banned=False).values("player")
    chips = dict(Account.objects.filter(house=table.house_id, player__in=playing).values_list("player", "balance"))
    circle = sitting.state.circle
    banker = circle.banker.id if circle and circle.banker else None
    if circle and banker in chips:
        chips[banker] += circle.bank

    def can_play(players: Iterable[int]) -> bool:
        stacks = [chips[player] for player in players if chips.get(player, 0) >= CHIP]
        return len(stacks) >= 2 and (banker is not None or max(stacks) >= table.minimum * CHIP)

    state, now = sitting.state, sitting.desk.now
    waits = table.status == Table.Status.OPEN and presence.is_watched(table.pk)
    stuck = waits and not can_play(sitting.style.parties(state))
    state.no_coup_since = min(state.no_coup_since or now, now) if stuck else None
    return not can_play(chips) or now - (state.no_coup_since or now) >= NO_COUP_MS


def _finish(sitting: Sitting) -> None:
    table = sitting.table
    sitting.style.wind_up(sitting.desk)
    sitting.flush_books()
    rows = standings.rows_of(table, gate.public(sitting.state), sitting.state.party).rows
    Tournament.objects.create(
        table=table,
        number=table.tournament_number,
        hands=table.rounds_played,
        ended_at=sitting.desk.now,
        places=[[row.player, row.place, row.chips] for row in rows if row.place],
    )
    table.rounds.filter(sealed=True).update(sealed=False)  # any that were cancelled
    if table.status != Table.Status.CLOSED:  # a host may close it on seeing the deciding cards
        sitting.set(status=Table.Status.FINISHED)
        sitting.announce_table()
