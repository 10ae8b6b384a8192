"""Playing the two hands: the punter's choice, then the banker's."""

from table.game import calls, frames
from table.game.context import GameContext
from table.game.refusals import Refusal
from table.game.state import Stage
from table.game.styles.chemin.seating import circle_of, end_turn, seat_of
from table.rules import chemin
from table.rules.cards import total
from table.rules.coup import Hand, banker_draws, has_natural, is_natural, player_draws, third_value

CHOICES = ("draw", "stand")


def card_due(context: GameContext) -> Hand | None:
    """The hand whose card the dealer shows next, if that is the next motion."""
    circle, play = circle_of(context), context.play
    if circle.draws_next:
        return circle.draws_next
    if circle.stage is Stage.SHOWDOWN:
        natural_first = sorted(Hand, key=lambda hand: not is_natural(total(play.cards(hand)[:2])))
        return next((hand for hand in natural_first if play.face_down(hand)), None)
    bankers = play.face_down(Hand.BANKER)
    return Hand.BANKER if circle.stage is Stage.BANKER and bankers and bankers[0].held_by else None


def deal(context: GameContext) -> bool:
    circle, play = circle_of(context), context.play
    if len(play.dealt) < 4:
        said = None if play.dealt else calls.call("punter_named", **calls.naming(play.holders[Hand.PLAYER]))
        context.deal_face_down(Hand.BANKER if len(play.dealt) % 2 else Hand.PLAYER, said)
        return True
    if circle.stage is Stage.PUNTER and has_natural(play.cards(Hand.PLAYER), play.cards(Hand.BANKER)):
        circle.stage = Stage.SHOWDOWN
    if hand := card_due(context):
        dealt = context.take_card(hand) if circle.draws_next else play.face_down(hand)[0]
        circle.draws_next = None
        context.turn_over(dealt)
        context.announce_card(dealt, calls.name_card(play, dealt))
    elif circle.stage is Stage.PUNTER:
        # The same options whatever the cards, or the turn itself would give the hand away.
        _ask(context, Hand.PLAYER, CHOICES, "ask_punter")
    elif circle.stage is Stage.SHOWDOWN:
        return False
    elif play.face_down(Hand.BANKER):
        _ask(context, Hand.BANKER, ("show",), "squeeze")
    else:
        _banker_decides(context)
    return True


def _ask(context: GameContext, hand: Hand, options: tuple[str, ...], code: str) -> None:
    holder = context.play.holders[hand]
    context.give_turn(holder, options, calls.call(code, hand=hand, **calls.naming(holder)), hand)
    if not seat_of(circle_of(context), holder.id):
        context.wait()  # someone who has left is not waited for


def _banker_decides(context: GameContext) -> None:
    play = context.play
    banker_total, third = total(play.cards(Hand.BANKER)), third_value(play.cards(Hand.PLAYER))
    if chemin.banker_chooses(banker_total, third, bound=play.terms.bound_banker):
        _ask(context, Hand.BANKER, CHOICES, "ask_banker")
        return
    action = by_the_rules(context)
    _move_on(context, action)
    banker = play.holders[Hand.BANKER]
    said = calls.call(f"bound_to_{action}", banker=banker_total, third=third)
    context.emit(frames.Choice(play.id, banker.id, banker.nickname, action, computer=banker.computer), said)
    context.wait(2)


def by_the_rules(context: GameContext) -> str:
    punter, banker = context.play.cards(Hand.PLAYER), context.play.cards(Hand.BANKER)
    if circle_of(context).stage is Stage.PUNTER:
        return "draw" if player_draws(total(punter)) else "stand"
    return "draw" if banker_draws(total(banker), third_value(punter)) else "stand"


def answer(context: GameContext, action: str, *, timed_out: bool = False) -> None:
    play = context.play
    assert play.turn
    if action == "show":
        end_turn(context, action)
        return
    if circle_of(context).stage is Stage.PUNTER and not chemin.punter_may(
        action == "draw", total(play.cards(Hand.PLAYER))
    ):
        raise Refusal("illegal_choice")
    said = calls.call(f"chose_{action}", **calls.naming(play.turn.person))
    _move_on(context, action)
    end_turn(context, action, said, timed_out=timed_out)
    context.wait()


def _move_on(context: GameContext, action: str) -> None:
    circle = circle_of(context)
    hand = Hand.PLAYER if circle.stage is Stage.PUNTER else Hand.BANKER
    circle.draws_next = hand if action == "draw" else None
    circle.stage = Stage.BANKER if hand is Hand.PLAYER else Stage.SHOWDOWN
