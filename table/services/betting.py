"""Placing and taking back stakes, and refills."""

from django.db.models import Min, Sum

from table import protocol
from table.game import flow
from table.game.books import Reason
from table.game.refusals import Refusal
from table.game.terms import Stakes
from table.models import Account, Round, Table, Wager
from table.rules.bets import CHIP
from table.services.sitting import Sitting


def change_stakes(sitting: Sitting, player: int, command: protocol.InRound) -> None:
    play, books = flow.taking_bets(sitting.desk, command.round), sitting.books
    if not sitting.style.takes_bets:
        raise Refusal("not_allowed", "At this table, chips are staked on your turn.")
    match command:
        case protocol.Bet(stakes=stakes):
            placed = books.positions[player].stakes
            play.terms.check_limits({spot: placed.get(spot, 0) + amount for spot, amount in stakes.items()})
            _check_whole(stakes)
            books.stake(player, stakes)
        case protocol.Undo():
            books.take_back_last(player)
        case protocol.Clear():
            books.return_stakes([player])
        case protocol.Ready():
            books.mark_ready(player)
            play.someone_ready = True
            sitting.poke()


def _check_whole(stakes: Stakes) -> None:
    if any(amount % CHIP for amount in stakes.values()):
        raise Refusal("bad_request", "Stakes are whole chips: multiples of 100.")


def refill_below(table: Table) -> int:
    """A player with less than this is out of chips. Zero where there are no refills."""
    if table.is_private:
        return 0 if table.tournament_rounds else min(table.minimum, table.starting_stack) * CHIP
    public = Table.objects.filter(invitation=None).exclude(status=Table.Status.CLOSED)
    lowest: int = public.aggregate(lowest=Min("minimum"))["lowest"] or 1
    return min(lowest, table.starting_stack) * CHIP


def chips_in_play(player: int, house: int) -> int:
    # Asking for the player's unsettled wagers instead would read their whole history.
    in_play = list(Round.objects.filter(ended_at=None, table__house=house).values_list("pk", flat=True))
    stakes = Wager.objects.filter(player=player, round__in=in_play).aggregate(sum=Sum("staked"))
    banks = Account.objects.filter(holder=player, house=house).aggregate(sum=Sum("balance"))
    return int(stakes["sum"] or 0) + int(banks["sum"] or 0)


def refill(sitting: Sitting, player: int) -> None:
    table, books = sitting.table, sitting.books
    held = books.ledger.players[player]
    if table.tournament_rounds:
        raise Refusal("not_allowed", "A tournament has no refills.")
    sitting.flush_books()  # stakes placed earlier in this batch count too
    if held.balance + chips_in_play(player, table.house_id) >= refill_below(table):
        raise Refusal("refill_refused")
    books.ledger.adjust(held, table.starting_stack * CHIP - held.balance, Reason.REFILL, books.next_key())
