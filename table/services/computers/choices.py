"""What one computer player does now, if anything."""

from table.game import computer, gate
from table.game.computer import timing
from table.game.computer.seat import Move, SeatView
from table.game.frames import parts
from table.game.state import Phase
from table.models import Table, Wager
from table.rules.bets import CHIP
from table.services.common import db
from table.services.play import betting
from table.services.play.transactions import TableTransaction
from table.services.status import presence


def move_of(transaction: TableTransaction, game: parts.PublicState, player: int) -> Move | None:
    return _housekeeping(transaction, game, player) or _play(transaction, game, player)


def _housekeeping(transaction: TableTransaction, game: parts.PublicState, player: int) -> Move | None:
    """Chips to play with, and a seat that no person is waiting for."""
    table, circle = transaction.table, game.circle
    if table.status != Table.Status.OPEN:
        return None
    if transaction.format.traits.has_field:
        return Move("refill") if transaction.format.may_rebuy(transaction.state, player) else None
    has_bank = circle is not None and circle.banker == player
    balance, staked = transaction.books.balance_of(player), game.live_round and transaction.books.stakes_of(player)
    if balance < betting.refill_below(table) and not staked and not has_bank:
        return Move("refill")
    if not transaction.style.traits.seated or game.live_round:
        return None
    seats, waiting = (circle.seats, circle.waiting) if circle else ([None], [])
    if any(seat and seat.player == player for seat in seats):
        return Move("leave") if len(waiting) > seats.count(None) and not has_bank else None
    # Sitting down keeps a table awake for a while, so not where nobody is watching.
    return Move("sit") if None in seats and not waiting and presence.is_watched(table.pk) else None


def _play(transaction: TableTransaction, game: parts.PublicState, player: int) -> Move | None:
    played, now = game.live_round, transaction.context.now
    has_field = transaction.format.traits.has_field  # in which one that was added during a heat waits for the next
    if not played or (has_field and player not in transaction.format.must_bet(transaction.state)):
        return None
    if played.turn:
        its_moment = played.turn.player == player and now >= timing.answers_at(played, played.turn)
    elif played.phase is not Phase.BETTING or not played.ends_at:
        return None
    elif transaction.books.stakes_of(player):
        return (
            Move("ready")
            if _only_ready_is_left(transaction) and not transaction.books.positions[player].ready
            else None
        )
    else:
        its_moment = now >= timing.bets_at(played, player) or transaction.context.play.someone_ready
    return (
        computer.next_move(transaction.state.computers[player], _seat(transaction, game, player))
        if its_moment
        else None
    )


def _only_ready_is_left(transaction: TableTransaction) -> bool:
    """A computer's Ready would hurry the people, so it comes only in a party with none left in, once all have bet."""
    return no_person_must_bet(transaction) and all(
        map(transaction.books.stakes_of, transaction.format.must_bet(transaction.state))
    )


def no_person_must_bet(transaction: TableTransaction) -> bool:
    """In a format where everyone who is still in must."""
    must_bet = transaction.format.must_bet(transaction.state)
    return bool(must_bet) and all(player in transaction.state.computers for player in must_bet)


def _seat(transaction: TableTransaction, game: parts.PublicState, player: int) -> SeatView:
    latest = "player_id = %s AND table_id = %s AND returned IS NOT NULL ORDER BY round_id DESC LIMIT 1"
    last = db.first(Wager, latest, player, transaction.table.pk)
    return SeatView(
        table=game,
        player=player,
        starting_stack=transaction.table.starting_stack * CHIP,
        balance=transaction.books.balance_of(player),
        stakes=transaction.books.stakes_of(player),
        last=last.settlement if last else None,
        peek=next(iter(gate.peeks(transaction.state.play).get(player, ())), None),
        rivals=transaction.format.rivals(transaction.state, player),
    )
