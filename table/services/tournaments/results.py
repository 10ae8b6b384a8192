"""Ending a game, and keeping its result."""

from table.game.formats import registry
from table.game.formats.base import Next
from table.game.readout import Readout
from table.models import Account, Table, Tournament
from table.services.play.transactions import TableTransaction
from table.services.status import presence, standings


class _Room:
    def __init__(self, table: Table) -> None:
        self._table, self._members = table, table.members.inside().unbanned()

    def staying(self) -> set[int]:
        return set(self._members.values_list("player", flat=True))

    def balances(self) -> dict[int, int]:
        playing = self._members.filter(playing=True, sits_out=False).values("player")
        accounts = Account.objects.filter(house=self._table.house_id, player__in=playing)
        return dict(accounts.values_list("player", "balance"))

    def waits_to_play(self) -> bool:
        return self._table.status == Table.Status.OPEN and presence.is_watched(self._table.pk)


def move_on(transaction: TableTransaction) -> bool:
    """Between rounds. True if the room has been given something to read, and the next round must wait."""
    table, game_format = transaction.table, transaction.format
    if table.status in (Table.Status.WAITING, Table.Status.FINISHED):
        return False
    is_cut_short = table.ending == Table.Ending.FINISH and table.rounds_played > 0
    if not game_format.traits.ends and not is_cut_short:
        return False
    if table.status == Table.Status.CLOSED and table.tournaments.filter(number=table.tournament_number).exists():
        return False
    if is_cut_short:
        game_format.end_early(transaction.context)
        _finish(transaction)
        return False
    following = game_format.between_hands(transaction.context, transaction.style, transaction.terms, _Room(table))
    if following is Next.END:
        _finish(transaction)
    return following is Next.WAIT


def _finish(transaction: TableTransaction) -> None:
    table = transaction.table
    transaction.style.wind_up(transaction.context)
    transaction.flush_books()
    rows = standings.rows_of(table, Readout(transaction.state, transaction.format)).rows
    Tournament.objects.create(
        table=table,
        number=table.tournament_number,
        format=registry.full_name(table.format, table.tournament_rounds),
        hands=table.rounds_played,
        ended_at=transaction.context.now,
        places=[[row.player, row.place, row.chips] for row in rows if row.place],
    )
    table.rounds.filter(sealed=True).update(sealed=False)  # any that were cancelled
    transaction.set(ending="")
    if table.status != Table.Status.CLOSED:  # a host may close it on seeing the deciding cards
        transaction.set(status=Table.Status.FINISHED)
        transaction.announce_table()
