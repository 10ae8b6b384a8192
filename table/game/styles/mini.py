"""Mini baccarat: the dealer deals every card face up."""

from table.game import calls
from table.game.context import GameContext
from table.game.state import RoundState
from table.game.styles.base import Style
from table.rules.coup import Hand, next_hand
from table.rules.traits import TRAITS


def hand_due(play: RoundState) -> Hand | None:
    return next_hand(play.cards(Hand.PLAYER), play.cards(Hand.BANKER))


class Mini(Style):
    traits = TRAITS["mini"]

    def shows_card_next(self, context: GameContext) -> bool:
        return hand_due(context.play) is not None

    def deal(self, context: GameContext) -> bool:
        hand = hand_due(context.play)
        if hand:
            dealt = context.take_card(hand)
            context.turn_over(dealt)
            context.announce_card(dealt, calls.after_card(context.play, dealt))
        return hand is not None
