"""Who leads: at a private table by chips, and on the public tables by net winnings."""

import msgspec
from django.db.models import QuerySet

from table.game import frames, gate
from table.game.frames import parts
from table.game.readout import Readout
from table.game.state import Person
from table.models import Account, Table, Tournament
from table.services.common import db
from table.services.identity import people
from table.services.status import holdings, presence

BROADCAST_ROWS = 20


def rows_of(table: Table, game: Readout) -> frames.Standings:
    today = _as_the_chips_lie(table, game)
    is_over = table.status in (Table.Status.FINISHED, Table.Status.CLOSED)
    result = table.tournaments.filter(number=table.tournament_number).defer("story").first() if is_over else None
    if not result:
        return today
    final = gate.final_standings(result.hands, result.ended_at, kept_rows(result), today.rows)
    final.teams, final.draws = kept_teams(result), kept_draws(result)
    return final


def kept_rows(tournament: Tournament, most: int | None = None, *, removed_too: bool = True) -> list[parts.Placing]:
    """With today's names. Someone who was removed later keeps theirs here, and the screens show a dash."""
    places, points, teams = tournament.places[:most], dict(tournament.points), dict(tournament.team_members)
    named = people.at(tournament.table_id, (player for player, _, _ in places), removed_too=removed_too)
    return [
        gate.kept_placing(
            named.get(player, Person(player, gate.FORMER_PLAYER)),
            place,
            chips,
            points.get(player, 0),
            teams.get(player),
        )
        for player, place, chips in places
    ]


def kept_teams(tournament: Tournament) -> list[parts.TeamPlacing]:
    return msgspec.convert(tournament.teams, list[parts.TeamPlacing])


def kept_draws(tournament: Tournament) -> list[parts.Named]:
    named = people.at(tournament.table_id, tournament.draws) if tournament.draws else {}
    return [
        parts.Named(*gate.person(named.get(player, Person(player, gate.FORMER_PLAYER)))) for player in tournament.draws
    ]


def _as_the_chips_lie(table: Table, game: Readout) -> frames.Standings:
    found = db.run(
        "SELECT player_id, team, playing AND NOT sits_out AND NOT o.banned, has_bet, m.muted FROM table_member m"
        " JOIN table_player o ON o.id = owner_id WHERE table_id = %s AND admission = 'inside' ORDER BY m.id",
        table.pk,
    )
    facts, teams = {player: map(bool, rest) for player, _, *rest in found}, {player: team for player, team, *_ in found}
    held = holdings.of(table, game.public, list(facts))
    members = [gate.Membership(holding, *facts[holding.person.id]) for holding in held]
    if table.is_club and table.status == Table.Status.WAITING:  # it will start with whoever is there
        there = set(presence.visits(table.pk).values_list("player", flat=True))
        is_there = {holding.person.id: holding.person.computer or holding.person.id in there for holding in held}
        members = [each._replace(plays=each.plays and is_there[each.person.id]) for each in members]
    today = game.standings(members)
    today.teams = game.team_placings(table.teams, teams)
    for row in today.rows if today.teams else ():
        row.team = None if teams[row.player] is None else table.teams[teams[row.player]]
    return today


def _read(table_id: int) -> frames.Standings:
    with db.reading():
        return rows_of(*holdings.game_at(table_id))


def of_table(table_id: int) -> frames.WireFrame:
    return frames.wire(_read(table_id))


def frame(table_id: int) -> frames.WireFrame:
    whole = _read(table_id)
    del whole.rows[BROADCAST_ROWS:]
    return frames.wire(whole)


def leaderboard() -> QuerySet[Account]:
    """Only settled bets count toward `net`: welcomes, refills and grants do not."""
    house = Account.objects.filter(kind=Account.Kind.PUBLIC_HOUSE).first()
    ranked = Account.objects.filter(house=house, rounds__gt=0, player__nickname_key__isnull=False, player__banned=False)
    return ranked.select_related("player").order_by("-net", "pk")
