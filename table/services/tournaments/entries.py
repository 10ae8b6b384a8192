"""Starting a tournament, getting into one and leaving it."""

from table.game.books import Reason
from table.game.refusals import Refusal
from table.models import Club, Member, Table
from table.rules.bets import CHIP
from table.services.common import events
from table.services.play.transactions import TableTransaction
from table.services.tournaments.room import TableRoom


def start(transaction: TableTransaction) -> None:
    """When a table that was waiting opens."""
    table, game_format = transaction.table, transaction.format
    if game_format.awaits_start(transaction.state):
        if table.is_club and Club.objects.filter(pk=table.pk, paused=True).exists():
            raise Refusal("not_allowed", "The operator has paused this club.", reason="paused_by_operator")
        if table.is_club and not game_format.takes_players(before_start=False):
            _leave_out_the_absent(table)
        game_format.start(transaction.context, transaction.terms, TableRoom(table))


def _leave_out_the_absent(table: Table) -> None:
    """Most of a club's members may be elsewhere tonight."""
    if len(there := TableRoom(table).present()) < 2:
        raise Refusal("too_few_players")
    table.members.exclude(player__in=there).update(playing=False)


def reset(transaction: TableTransaction) -> None:
    """For a new game: everyone has a full stack, those who came too late included."""
    table, books = transaction.table, transaction.books
    books.load(players := list(table.members.undeleted().values_list("player", flat=True)))
    for held in map(books.ledger.players.__getitem__, players):
        books.ledger.adjust(held, table.starting_stack * CHIP - held.balance, Reason.RESET, books.next_key())
    table.members.update(playing=True, has_bet=False)
    transaction.format.reset(transaction.state)


def admit(transaction: TableTransaction, member: Member) -> None:
    transaction.format.admit(transaction.context, member.person)
    Member.objects.filter(pk=member.pk).update(playing=True, sits_out=False)
    events.recheck(table=transaction.table.pk, player=member.player_id)


def enter_late(transaction: TableTransaction, player: int) -> None:
    """A club's game may have no host to let a latecomer in."""
    if not transaction.table.is_club:
        raise Refusal("not_allowed", "Only the host lets latecomers in at this table.")
    admit(transaction, transaction.table.members.select_related("player").get(player=player))


def _leave_seat(transaction: TableTransaction, player: int) -> None:
    """Their stakes play out, and a bank goes back to them."""
    if player in transaction.style.seated_players(transaction.state):
        transaction.style.leave(transaction.context, player)


def leave_game(transaction: TableTransaction, player: int) -> None:
    _leave_seat(transaction, player)
    transaction.format.withdraw(transaction.context, player)


def sit_out(transaction: TableTransaction, member: Member, out: bool) -> None:
    """Someone who leaves a game takes no place in it. Only an evening takes them back, from its next heat."""
    if member.sits_out == out:
        return
    table = transaction.table
    traits = transaction.format.traits
    started = traits.ends and not traits.has_heats and table.status != Table.Status.WAITING
    Member.objects.filter(pk=member.pk).update(sits_out=out, playing=member.playing and not started)
    if out:
        _leave_seat(transaction, member.player_id)
    transaction.format.sit_out(transaction.context, member.player_id, out=out)
    events.recheck(table=table.pk, player=member.player_id)


def back(transaction: TableTransaction, backer: int, player: int) -> None:
    transaction.format.back(transaction.state, backer, player)
    events.recheck(table=transaction.table.pk, player=backer)
