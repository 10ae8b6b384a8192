"""Who sits where, and who waits."""

from table.game import frames, gate
from table.game.calls import call
from table.game.context import GameContext
from table.game.frames import parts
from table.game.refusals import Refusal
from table.game.state import IDLE_ROUNDS_TO_LOSE_SEAT, TIMEOUTS_TO_LOSE_SEAT, Circle, Frame, Person, Seat, SeatLoss
from table.game.terms import Terms

MOST_WAITING = 30
MOST_UNSEATED = 9


def circle_of(context: GameContext) -> Circle:
    assert context.state.circle
    return context.state.circle


def seat_of(circle: Circle, player: int) -> Seat | None:
    """The seat of someone who has not left it."""
    return next((seat for seat in circle.seats if seat and seat.person.id == player and not seat.leaving), None)


def position_of(circle: Circle, player: int) -> int | None:
    return next((place for place, seat in enumerate(circle.seats) if seat and seat.person.id == player), None)


def in_order_from(circle: Circle, position: int) -> list[int]:
    position %= len(circle.seats)
    return [seat.person.id for seat in circle.seats[position:] + circle.seats[:position] if seat and not seat.leaving]


def everyone(circle: Circle) -> set[int]:
    return {seat.person.id for seat in circle.seats if seat} | {person.id for person in circle.waiting}


def sit(context: GameContext, person: Person, terms: Terms) -> None:
    circle = context.state.circle = context.state.circle or Circle(seats=[None] * terms.seats)
    before = gate.circle(context.state)
    own = next((seat for seat in circle.seats if seat and seat.person.id == person.id), None)
    if own:
        own.leaving, own.timeouts = False, 0
    elif person.id in everyone(circle):
        return
    elif None in circle.seats and not circle.waiting:
        circle.seats[circle.seats.index(None)] = Seat(person)
    elif len(circle.waiting) < MOST_WAITING:
        circle.waiting.append(person)
    else:
        raise Refusal("table_full")
    circle.unseated.pop(person.id, None)
    _announce_change(context, before)


def _announce_change(context: GameContext, before: parts.Circle | None) -> None:
    if gate.circle(context.state) != before:
        context.emit(frames.Seats())


def leave(context: GameContext, player: int) -> None:
    """During a round the seat is kept, and played by the default actions, until the round ends."""
    circle, play = context.state.circle, context.state.live_play
    if not circle or player not in everyone(circle):
        return
    before = gate.circle(context.state)
    circle.waiting = [person for person in circle.waiting if person.id != player]
    if seat := seat_of(circle, player):
        seat.leaving = True
    if not play:
        _empty_left_seats(context)
    elif play.turn and play.turn.person.id == player:
        context.state.due = context.now
    _announce_change(context, before)


def rename(context: GameContext, person: Person) -> None:
    circle, before = circle_of(context), gate.circle(context.state)
    for seat in circle.seats:
        if seat and seat.person.id == person.id:
            seat.person = person
    circle.waiting = [person if other.id == person.id else other for other in circle.waiting]
    if circle.banker and circle.banker.id == person.id:
        circle.banker = person
    _announce_change(context, before)


def count_timeout(circle: Circle, player: int) -> None:
    if seat := seat_of(circle, player):
        seat.timeouts += 1
        if seat.timeouts >= TIMEOUTS_TO_LOSE_SEAT:
            _unseat(circle, seat, SeatLoss.TIMEOUTS)


def end_turn(context: GameContext, action: str, said: Frame | None = None, *, timed_out: bool = False) -> None:
    assert context.play.turn
    circle, player = circle_of(context), context.play.turn.person.id
    if timed_out:
        count_timeout(circle, player)
    elif seat := seat_of(circle, player):
        seat.timeouts = 0
    context.end_turn(action, said, timed_out=timed_out)


def count_stake(context: GameContext, player: int, *, staked: bool) -> None:
    """Passing costs nothing unless somebody is waiting, and counts once a round however often a seat is asked."""
    circle = circle_of(context)
    if seat := seat_of(circle, player):
        if staked or not circle.waiting:
            seat.idle_rounds = 0
        elif seat.counted_round != context.play.id:
            seat.idle_rounds += 1
        seat.counted_round = context.play.id


def _unseat(circle: Circle, seat: Seat, reason: SeatLoss) -> None:
    seat.leaving = True
    circle.unseated = dict([*circle.unseated.items(), (seat.person.id, reason)][-MOST_UNSEATED:])


def _make_room(circle: Circle) -> None:
    """Seats that never stake go to those who wait, the idlest first."""
    staying = [seat for seat in circle.seats if seat and not seat.leaving]
    wanted = len(circle.waiting) - (len(circle.seats) - len(staying))
    for seat in sorted(staying, key=lambda seat: -seat.idle_rounds)[: max(wanted, 0)]:
        if seat.idle_rounds >= IDLE_ROUNDS_TO_LOSE_SEAT:
            _unseat(circle, seat, SeatLoss.IDLE)


def return_bank(context: GameContext, *, offer_it: bool) -> None:
    """Give the bank back to its owner and move the shoe on. A bank that was taken out is offered to the others."""
    circle = circle_of(context)
    if circle.banker:
        context.books.return_bank(circle.banker.id)
        circle.given_up = circle.bank if offer_it else 0
        circle.banker, circle.bank, circle.lost_banco = None, 0, None
        circle.shoe_at = (circle.shoe_at + 1) % len(circle.seats)


def _empty_left_seats(context: GameContext) -> None:
    circle = circle_of(context)
    if circle.banker and not seat_of(circle, circle.banker.id):
        return_bank(context, offer_it=True)
    circle.seats = [None if seat is None or seat.leaving else seat for seat in circle.seats]


def tidy(context: GameContext, terms: Terms) -> bool:
    """Between rounds: free the seats of those who left, fill them, and say whether two can play."""
    before = repr(context.state.circle)
    circle = context.state.circle = context.state.circle or Circle(seats=[None] * terms.seats)
    circle.seats += [None] * (terms.seats - len(circle.seats))
    _make_room(circle)
    _empty_left_seats(context)
    while len(circle.seats) > terms.seats and circle.seats[-1] is None:
        circle.seats.pop()
    circle.shoe_at %= len(circle.seats)
    while circle.waiting and None in circle.seats:
        circle.seats[circle.seats.index(None)] = Seat(circle.waiting.pop(0))
    enough = len(in_order_from(circle, 0)) >= 2
    if not enough:
        return_bank(context, offer_it=False)
        circle.given_up = 0
    said = None if enough else call("need_players")
    if repr(circle) != before or (said and context.state.call != said):
        context.emit(frames.Seats(), said)
    return enough


def clear(context: GameContext) -> None:
    if context.state.circle:
        return_bank(context, offer_it=False)
        context.state.circle = None
        context.emit(frames.Seats(circle=None), call("need_players"))
