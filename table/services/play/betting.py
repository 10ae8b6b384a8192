"""Placing and taking back stakes, and refills."""

from typing import assert_never

from django.db.models import Min, QuerySet

from table import protocol
from table.game import betting
from table.game.books import Reason
from table.game.refusals import Refusal
from table.game.state import Person
from table.models import Table
from table.rules.bets import CHIP
from table.services.play.transactions import TableTransaction


def change_stakes(transaction: TableTransaction, who: Person, command: protocol.StakeChange) -> None:
    player = who.id
    match command:
        case protocol.Bet():
            betting.bet(transaction.context, who, command.round, command.stakes)
        case protocol.Undo():
            betting.undo(transaction.context, player, command.round)
        case protocol.Clear():
            betting.clear(transaction.context, player, command.round)
        case protocol.Ready():
            first = not (transaction.state.play and transaction.state.play.someone_ready)
            betting.ready(transaction.context, player, command.round)
            if first:  # from now on the dealer looks twice a second, and computer players bet at once
                transaction.poke()
        case _:
            assert_never(command)


def call_dealer_if_ready(transaction: TableTransaction) -> None:
    """After a batch with a Ready in it. In a crowd, a look by the dealer after each would hold up the bets."""
    play = transaction.state.live_play
    if play and play.someone_ready and not play.locked_at and not transaction.bulletin.poked:
        transaction.flush_books()
        if transaction.state.computers or transaction.format.everyone_is_ready(transaction.context):
            transaction.poke()


def public_tables() -> QuerySet[Table]:
    return Table.objects.filter(invitation=None).exclude(status=Table.Status.CLOSED)


def refill_below(table: Table) -> int:
    """A player with less than this is out of chips. Zero where there are no refills.

    It goes by `table` as it is given, which may not be stored yet.
    """
    if table.is_private:
        return 0 if table.game_format.traits.ends else min(table.minimum, table.starting_stack) * CHIP
    elsewhere = public_tables().exclude(pk=table.pk).aggregate(lowest=Min("minimum"))["lowest"]
    here = table.minimum if table.pk and table.status != Table.Status.CLOSED else None
    lowest: int = min(filter(None, (elsewhere, here)), default=1)
    return min(lowest, table.starting_stack) * CHIP


def refill(transaction: TableTransaction, player: int) -> None:
    table, books = transaction.table, transaction.books
    held = books.ledger.players[player]
    if transaction.format.traits.ends:
        raise Refusal("not_allowed", "A tournament has no refills.")
    if held.balance + held.in_play >= refill_below(table):
        raise Refusal("refill_refused")
    books.ledger.adjust(held, table.starting_stack * CHIP - held.balance, Reason.REFILL, books.next_key())
