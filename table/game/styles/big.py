"""Big baccarat: cards go face down to the highest bettor on each hand, who squeezes them."""

from table.game import calls
from table.game.context import GameContext
from table.game.state import DealtCard, RoundState
from table.game.styles.base import Style
from table.game.styles.mini import hand_due
from table.rules.coup import Hand
from table.rules.traits import TRAITS


def _next_face_down(play: RoundState) -> DealtCard | None:
    if len(play.dealt) < 4:
        return None
    return next(iter(play.face_down(Hand.PLAYER) + play.face_down(Hand.BANKER)), None)


class Big(Style):
    traits = TRAITS["big"]

    def lock(self, context: GameContext) -> None:
        context.play.holders = {hand: person for hand in Hand if (person := context.books.highest_bettor(hand))}
        super().lock(context)

    def shows_card_next(self, context: GameContext) -> bool:
        dealt = _next_face_down(context.play)
        return dealt is not None and dealt.hand not in context.play.holders

    def deal(self, context: GameContext) -> bool:
        play = context.play
        if dealt := _next_face_down(play):
            holder = play.holders.get(dealt.hand)
            if holder and dealt.held_by is None:
                said = calls.call("squeeze", hand=dealt.hand, **calls.naming(holder))
                context.give_turn(holder, ("show",), said, dealt.hand)
            else:
                context.turn_over(dealt)
                context.announce_card(dealt, calls.after_card(play, dealt))
        elif hand := hand_due(play):
            context.deal_face_down(hand, None if play.dealt else calls.call("face_down"))
        else:
            return False
        return True
