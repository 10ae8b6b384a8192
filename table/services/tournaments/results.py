"""Ending a game, and keeping its result."""

from table.game import frames
from table.game.formats import registry
from table.game.formats.base import Next
from table.game.readout import Readout
from table.models import Table, Tournament
from table.services.play.transactions import TableTransaction
from table.services.status import standings
from table.services.tournaments.room import TableRoom


def move_on(transaction: TableTransaction) -> Next:
    """Between rounds."""
    table, game_format = transaction.table, transaction.format
    is_cut_short = table.ending == Table.Ending.FINISH and table.rounds_played > 0
    if table.status in (Table.Status.WAITING, Table.Status.FINISHED) or not (game_format.traits.ends or is_cut_short):
        return Next.HAND
    if table.status == Table.Status.CLOSED and table.tournaments.filter(number=table.tournament_number).exists():
        return Next.HAND
    if is_cut_short:
        game_format.end_early(transaction.context, TableRoom(table))
        following = Next.END
    else:
        following = game_format.between_hands(
            transaction.context, transaction.style, transaction.terms, TableRoom(table)
        )
    if following is Next.END:
        _finish(transaction)
    elif table.ending == Table.Ending.FINAL and not game_format.has_final_to_come(transaction.state):
        transaction.set(ending="")
        transaction.announce_table()
    return following


def _finish(transaction: TableTransaction) -> None:
    table = transaction.table
    transaction.style.wind_up(transaction.context)
    transaction.flush_books()
    final = standings.rows_of(table, Readout(transaction.state, transaction.format))
    rows = [row for row in final.rows if row.place]
    Tournament.objects.create(
        table=table,
        number=table.tournament_number,
        format=registry.full_name(table.format, table.tournament_rounds),
        hands=table.rounds_played,
        ended_at=transaction.context.now,
        places=[[row.player, row.place, row.chips] for row in rows],
        points=[[row.player, row.points] for row in rows if row.points],
        teams=frames.plain([team for team in final.teams if team.place]),
        team_members=[[row.player, row.team] for row in rows if row.team],
    )
    table.rounds.filter(sealed=True).update(sealed=False)  # any that were cancelled
    transaction.set(ending="")
    if table.status != Table.Status.CLOSED:  # a host may close it on seeing the deciding cards
        transaction.set(status=Table.Status.FINISHED)
        transaction.announce_table()
