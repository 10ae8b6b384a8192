"""Starting a tournament, and getting into one."""

from math import ceil

from table.game.books import Reason
from table.game.refusals import Refusal
from table.game.state import Party, Person
from table.game.tournament import course
from table.models import Member, Table
from table.rules.bets import CHIP
from table.services import news
from table.services.sitting import Sitting


def takes_players(table: Table) -> bool:
    """Whether someone who arrives now gets a stack without asking."""
    if table.is_party:
        return table.status == Table.Status.WAITING
    return not table.tournament_rounds or table.rounds_played < ceil(table.tournament_rounds / 2)


def _party(sitting: Sitting) -> Party:
    if not sitting.state.party:
        raise Refusal("not_allowed", "No party tournament is in play here.")
    return sitting.state.party


def _set_stacks(sitting: Sitting, players: list[int], chips: int) -> None:
    books = sitting.books
    books.load(players)
    for held in map(books.ledger.players.__getitem__, players):
        books.ledger.adjust(held, chips - held.balance, Reason.RESET, books.next_key())


def start(sitting: Sitting) -> None:
    """When a table that was waiting opens."""
    table = sitting.table
    if table.is_party and not sitting.state.party:
        members = table.members.filter(removed=False, playing=True, sits_out=False, player__banned=False)
        players = list(members.order_by("pk").values_list("player", flat=True))
        stack = table.starting_stack * CHIP
        course.start(sitting.desk, players, table.tournament_rounds, stack, rebuys=table.rebuys)
        _set_stacks(sitting, players, stack)


def reset(sitting: Sitting) -> None:
    """For Play again: everyone has a full stack, those who came too late included."""
    table = sitting.table
    members = table.members.filter(removed=False)
    _set_stacks(sitting, list(members.values_list("player", flat=True)), table.starting_stack * CHIP)
    members.update(playing=True)
    sitting.state.party = sitting.state.call = None
    if table.is_party:
        sitting.state.play = None  # the deciding hand leaves the felt
    sitting.set(tournament_number=table.tournament_number + 1)


def rebuy(sitting: Sitting, who: Person, *, granted: bool = False) -> None:
    course.rebuy(sitting.desk, _party(sitting), who, granted=granted)


def can_admit(sitting: Sitting) -> bool:
    return course.latecomers_stack(sitting.state, _party(sitting)) > 0


def admit(sitting: Sitting, member: Member) -> None:
    course.admit(sitting.desk, _party(sitting), member.player.person)
    Member.objects.filter(pk=member.pk).update(playing=True, sits_out=False)
    news.recheck(table=sitting.table.pk, player=member.player_id)


def back(sitting: Sitting, backer: int, player: int) -> None:
    course.back(_party(sitting), backer, player)
    news.recheck(table=sitting.table.pk, player=backer)
