"""Starting a tournament, and getting into one."""

from table.game.books import Reason
from table.models import Member
from table.rules.bets import CHIP
from table.services.common import events
from table.services.play.transactions import TableTransaction


def _set_stacks(transaction: TableTransaction, players: list[int], chips: int) -> None:
    books = transaction.books
    books.load(players)
    for held in map(books.ledger.players.__getitem__, players):
        books.ledger.adjust(held, chips - held.balance, Reason.RESET, books.next_key())


def start(transaction: TableTransaction) -> None:
    """When a table that was waiting opens."""
    table = transaction.table
    if transaction.format.awaits_start(transaction.state):
        members = table.members.filter(removed=False, playing=True, sits_out=False, player__banned=False)
        players = list(members.order_by("pk").values_list("player", flat=True))
        transaction.format.start(transaction.context, players)
        _set_stacks(transaction, players, table.starting_stack * CHIP)


def reset(transaction: TableTransaction) -> None:
    """For Play again: everyone has a full stack, those who came too late included."""
    table = transaction.table
    members = table.members.filter(removed=False)
    _set_stacks(transaction, list(members.values_list("player", flat=True)), table.starting_stack * CHIP)
    members.update(playing=True)
    transaction.format.reset(transaction.state)
    transaction.set(tournament_number=table.tournament_number + 1)


def admit(transaction: TableTransaction, member: Member) -> None:
    transaction.format.admit(transaction.context, member.player.person)
    Member.objects.filter(pk=member.pk).update(playing=True, sits_out=False)
    events.recheck(table=transaction.table.pk, player=member.player_id)


def back(transaction: TableTransaction, backer: int, player: int) -> None:
    transaction.format.back(transaction.state, backer, player)
    events.recheck(table=transaction.table.pk, player=backer)
