"""Starting a tournament, getting into one and leaving it."""

from table.game.books import Reason
from table.models import Member, Table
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
        members = table.members.inside().unbanned().filter(playing=True, sits_out=False)
        players = list(members.order_by("pk").values_list("player", flat=True))
        transaction.format.start(transaction.context, players)
        _set_stacks(transaction, players, table.starting_stack * CHIP)


def reset(transaction: TableTransaction) -> None:
    """For a new game: everyone has a full stack, those who came too late included."""
    table = transaction.table
    members = table.members.undeleted()
    _set_stacks(transaction, list(members.values_list("player", flat=True)), table.starting_stack * CHIP)
    table.members.update(playing=True, has_bet=False)
    transaction.format.reset(transaction.state)


def admit(transaction: TableTransaction, member: Member) -> None:
    transaction.format.admit(transaction.context, member.person)
    Member.objects.filter(pk=member.pk).update(playing=True, sits_out=False)
    events.recheck(table=transaction.table.pk, player=member.player_id)


def leave_game(transaction: TableTransaction, player: int) -> None:
    """Their stakes play out, and a bank goes back to them."""
    if player in transaction.style.seated_players(transaction.state):
        transaction.style.leave(transaction.context, player)
    transaction.format.withdraw(transaction.context, player)


def sit_out(transaction: TableTransaction, member: Member, out: bool) -> None:
    """Someone who leaves a tournament takes no place in it, and can come back only for the next."""
    if member.sits_out == out:
        return
    table = transaction.table
    started = transaction.format.traits.ends and table.status != Table.Status.WAITING
    Member.objects.filter(pk=member.pk).update(sits_out=out, playing=member.playing and not started)
    if out:
        leave_game(transaction, member.player_id)
    events.recheck(table=table.pk, player=member.player_id)


def back(transaction: TableTransaction, backer: int, player: int) -> None:
    transaction.format.back(transaction.state, backer, player)
    events.recheck(table=transaction.table.pk, player=backer)
