"""Starting a tournament, and getting into one."""

from math import ceil

from table.game.books import Reason
from table.game.formats.party import course
from table.game.refusals import Refusal
from table.game.state import Party, Person
from table.models import Member, Table
from table.rules.bets import CHIP
from table.services.common import events
from table.services.play.transactions import TableTransaction


def takes_players(table: Table) -> bool:
    """Whether someone who arrives now gets a stack without asking."""
    if table.is_party:
        return table.status == Table.Status.WAITING
    return not table.tournament_rounds or table.rounds_played < ceil(table.tournament_rounds / 2)


def _party(transaction: TableTransaction) -> Party:
    if not transaction.state.party:
        raise Refusal("not_allowed", "No party tournament is in play here.")
    return transaction.state.party


def _set_stacks(transaction: TableTransaction, players: list[int], chips: int) -> None:
    books = transaction.books
    books.load(players)
    for held in map(books.ledger.players.__getitem__, players):
        books.ledger.adjust(held, chips - held.balance, Reason.RESET, books.next_key())


def start(transaction: TableTransaction) -> None:
    """When a table that was waiting opens."""
    table = transaction.table
    if table.is_party and not transaction.state.party:
        members = table.members.filter(removed=False, playing=True, sits_out=False, player__banned=False)
        players = list(members.order_by("pk").values_list("player", flat=True))
        stack = table.starting_stack * CHIP
        course.start(transaction.context, players, table.tournament_rounds, stack, rebuys=table.rebuys)
        _set_stacks(transaction, players, stack)


def reset(transaction: TableTransaction) -> None:
    """For Play again: everyone has a full stack, those who came too late included."""
    table = transaction.table
    members = table.members.filter(removed=False)
    _set_stacks(transaction, list(members.values_list("player", flat=True)), table.starting_stack * CHIP)
    members.update(playing=True)
    transaction.state.party = transaction.state.call = None
    if table.is_party:
        transaction.state.play = None  # the deciding hand leaves the felt
    transaction.set(tournament_number=table.tournament_number + 1)


def rebuy(transaction: TableTransaction, who: Person, *, granted: bool = False) -> None:
    course.rebuy(transaction.context, _party(transaction), who, granted=granted)


def can_admit(transaction: TableTransaction) -> bool:
    return course.latecomers_stack(transaction.state, _party(transaction)) > 0


def admit(transaction: TableTransaction, member: Member) -> None:
    course.admit(transaction.context, _party(transaction), member.player.person)
    Member.objects.filter(pk=member.pk).update(playing=True, sits_out=False)
    events.recheck(table=transaction.table.pk, player=member.player_id)


def back(transaction: TableTransaction, backer: int, player: int) -> None:
    course.back(_party(transaction), backer, player)
    events.recheck(table=transaction.table.pk, player=backer)
