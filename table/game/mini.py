"""Mini baccarat: the dealer deals every card face up."""

from table.game import calls
from table.game.desk import Desk
from table.game.state import Play
from table.game.style import Style
from table.rules.coup import Hand, next_hand
from table.rules.traits import TRAITS


def hand_due(play: Play) -> Hand | None:
    return next_hand(play.cards(Hand.PLAYER), play.cards(Hand.BANKER))


class Mini(Style):
    traits = TRAITS["mini"]

    def shows_card_next(self, desk: Desk) -> bool:
        return hand_due(desk.play) is not None

    def deal(self, desk: Desk) -> bool:
        hand = hand_due(desk.play)
        if hand:
            dealt = desk.take_card(hand)
            desk.turn_over(dealt)
            desk.announce_card(dealt, calls.after_card(desk.play, dealt))
        return hand is not None
