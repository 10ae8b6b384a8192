"""Ending a tournament, and keeping its result."""

from table.game import gate
from table.game.frames import parts
from table.game.state import PartyStage, Person
from table.game.tournament import course
from table.models import Account, Player, Table, Tournament
from table.rules.bets import CHIP
from table.services import standings
from table.services.sitting import Sitting


def move_on(sitting: Sitting) -> bool:
    """Between rounds. True if the room has been given something to read, and the next round must wait."""
    table, party = sitting.table, sitting.state.party
    if not table.tournament_rounds or table.status not in (Table.Status.OPEN, Table.Status.PAUSED):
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
    stacks = [amount for amount in chips.values() if amount >= CHIP]
    return len(stacks) < 2 or not (banker or max(stacks) >= table.minimum * CHIP)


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
    sitting.set(status=Table.Status.FINISHED)
    sitting.announce_table()


def rows(tournament: Tournament, most: int | None = None) -> list[parts.Placing]:
    """With today's names."""
    places = tournament.places[:most]
    people = {pk: player.person for pk, player in Player.objects.in_bulk([row[0] for row in places]).items()}
    return [
        gate.kept_placing(people.get(player, Person(player, gate.FORMER_PLAYER)), place, chips)
        for player, place, chips in places
    ]
