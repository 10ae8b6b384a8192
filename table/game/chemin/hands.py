"""Playing the two hands: the punter's choice, then the banker's."""

from table.game import calls, frames
from table.game.chemin.seating import circle_of, end_turn, seat_of
from table.game.desk import Desk
from table.game.refusals import Refusal
from table.game.state import Stage
from table.rules import chemin
from table.rules.cards import total
from table.rules.coup import Hand, banker_draws, has_natural, is_natural, player_draws, third_value

CHOICES = ("draw", "stand")


def card_due(desk: Desk) -> Hand | None:
    """The hand whose card the dealer shows next, if that is the next motion."""
    circle, play = circle_of(desk), desk.play
    if circle.draws_next:
        return circle.draws_next
    if circle.stage is Stage.SHOWDOWN:
        natural_first = sorted(Hand, key=lambda hand: not is_natural(total(play.cards(hand)[:2])))
        return next((hand for hand in natural_first if play.face_down(hand)), None)
    bankers = play.face_down(Hand.BANKER)
    return Hand.BANKER if circle.stage is Stage.BANKER and bankers and bankers[0].held_by else None


def deal(desk: Desk) -> bool:
    circle, play = circle_of(desk), desk.play
    if len(play.dealt) < 4:
        said = None if play.dealt else calls.call("punter_named", **calls.naming(play.holders[Hand.PLAYER]))
        desk.deal_face_down(Hand.BANKER if len(play.dealt) % 2 else Hand.PLAYER, said)
        return True
    if circle.stage is Stage.PUNTER and has_natural(play.cards(Hand.PLAYER), play.cards(Hand.BANKER)):
        circle.stage = Stage.SHOWDOWN
    if hand := card_due(desk):
        dealt = desk.take_card(hand) if circle.draws_next else play.face_down(hand)[0]
        circle.draws_next = None
        desk.turn_over(dealt)
        desk.announce_card(dealt, calls.name_card(play, dealt))
    elif circle.stage is Stage.PUNTER:
        # The same options whatever the cards, or the turn itself would give the hand away.
        _ask(desk, Hand.PLAYER, CHOICES, "ask_punter")
    elif circle.stage is Stage.SHOWDOWN:
        return False
    elif play.face_down(Hand.BANKER):
        _ask(desk, Hand.BANKER, ("show",), "squeeze")
    else:
        _banker_decides(desk)
    return True


def _ask(desk: Desk, hand: Hand, options: tuple[str, ...], code: str) -> None:
    holder = desk.play.holders[hand]
    desk.give_turn(holder, options, calls.call(code, hand=hand, **calls.naming(holder)), hand)
    if not seat_of(circle_of(desk), holder.id):
        desk.wait()  # someone who has left is not waited for


def _banker_decides(desk: Desk) -> None:
    play = desk.play
    banker_total, third = total(play.cards(Hand.BANKER)), third_value(play.cards(Hand.PLAYER))
    if chemin.banker_chooses(banker_total, third, bound=play.terms.bound_banker):
        _ask(desk, Hand.BANKER, CHOICES, "ask_banker")
        return
    action = by_the_rules(desk)
    _move_on(desk, action)
    banker = play.holders[Hand.BANKER]
    said = calls.call(f"bound_to_{action}", banker=banker_total, third=third)
    desk.emit(frames.Choice(play.id, banker.id, banker.nickname, action, computer=banker.computer), said)
    desk.wait(2)


def by_the_rules(desk: Desk) -> str:
    punter, banker = desk.play.cards(Hand.PLAYER), desk.play.cards(Hand.BANKER)
    if circle_of(desk).stage is Stage.PUNTER:
        return "draw" if player_draws(total(punter)) else "stand"
    return "draw" if banker_draws(total(banker), third_value(punter)) else "stand"


def answer(desk: Desk, action: str, *, timed_out: bool = False) -> None:
    play = desk.play
    assert play.turn
    if action == "show":
        end_turn(desk, action)
        return
    if circle_of(desk).stage is Stage.PUNTER and not chemin.punter_may(
        action == "draw", total(play.cards(Hand.PLAYER))
    ):
        raise Refusal("illegal_choice")
    said = calls.call(f"chose_{action}", **calls.naming(play.turn.person))
    _move_on(desk, action)
    end_turn(desk, action, said, timed_out=timed_out)
    desk.wait()


def _move_on(desk: Desk, action: str) -> None:
    circle = circle_of(desk)
    hand = Hand.PLAYER if circle.stage is Stage.PUNTER else Hand.BANKER
    circle.draws_next = hand if action == "draw" else None
    circle.stage = Stage.BANKER if hand is Hand.PLAYER else Stage.SHOWDOWN
