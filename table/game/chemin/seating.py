"""Who sits where, and who waits."""

from table.game.calls import call
from table.game.desk import Desk
from table.game.refusals import Refusal
from table.game.state import Circle, Person, Seat
from table.game.terms import Terms

MOST_WAITING = 30
TIMEOUTS_TO_LOSE_SEAT = 3


def circle_of(desk: Desk) -> Circle:
    assert desk.state.circle
    return desk.state.circle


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


def sit(desk: Desk, person: Person, terms: Terms) -> None:
    circle = desk.state.circle = desk.state.circle or Circle(seats=[None] * terms.seats)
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
    desk.announce("seats")


def leave(desk: Desk, player: int) -> None:
    """During a round the seat is kept, and played by the default actions, until the round ends."""
    circle, play = desk.state.circle, desk.state.live_play
    if not circle or player not in everyone(circle):
        return
    circle.waiting = [person for person in circle.waiting if person.id != player]
    if seat := seat_of(circle, player):
        seat.leaving = True
    if not play:
        _empty_left_seats(desk)
    elif play.turn and play.turn.person.id == player:
        desk.state.due = desk.now
    desk.announce("seats")


def rename(desk: Desk, person: Person) -> None:
    circle = circle_of(desk)
    for seat in circle.seats:
        if seat and seat.person.id == person.id:
            seat.person = person
    circle.waiting = [person if other.id == person.id else other for other in circle.waiting]
    if circle.banker and circle.banker.id == person.id:
        circle.banker = person
    desk.announce("seats")


def count_timeout(circle: Circle, player: int) -> None:
    if seat := seat_of(circle, player):
        seat.timeouts += 1
        seat.leaving = seat.timeouts >= TIMEOUTS_TO_LOSE_SEAT


def return_bank(desk: Desk, *, offer_it: bool) -> None:
    """Give the bank back to its owner and move the shoe on. A bank that was taken out is offered to the others."""
    circle = circle_of(desk)
    if circle.banker:
        desk.books.return_bank(circle.banker.id)
        circle.given_up = circle.bank if offer_it else 0
        circle.banker, circle.bank, circle.lost_banco = None, 0, None
        circle.shoe_at = (circle.shoe_at + 1) % len(circle.seats)


def _empty_left_seats(desk: Desk) -> None:
    circle = circle_of(desk)
    if circle.banker and not seat_of(circle, circle.banker.id):
        return_bank(desk, offer_it=True)
    circle.seats = [None if seat is None or seat.leaving else seat for seat in circle.seats]


def tidy(desk: Desk, terms: Terms) -> bool:
    """Between rounds: free the seats of those who left, fill them, and say whether two can play."""
    before = repr(desk.state.circle)
    circle = desk.state.circle = desk.state.circle or Circle(seats=[None] * terms.seats)
    _empty_left_seats(desk)
    circle.seats += [None] * (terms.seats - len(circle.seats))
    while len(circle.seats) > terms.seats and circle.seats[-1] is None:
        circle.seats.pop()
    circle.shoe_at %= len(circle.seats)
    while circle.waiting and None in circle.seats:
        circle.seats[circle.seats.index(None)] = Seat(circle.waiting.pop(0))
    enough = len(in_order_from(circle, 0)) >= 2
    if not enough:
        return_bank(desk, offer_it=False)
        circle.given_up = 0
    said = None if enough else call("need_players")
    if repr(circle) != before or (said and desk.state.call != said):
        desk.announce("seats", said)
    return enough


def clear(desk: Desk) -> None:
    if desk.state.circle:
        return_bank(desk, offer_it=False)
        desk.state.circle = None
        desk.announce("seats", call("need_players"), circle=None)
