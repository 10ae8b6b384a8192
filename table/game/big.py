"""Big baccarat: cards go face down to the highest bettor on each hand, who squeezes them."""

from table.game import calls
from table.game.desk import Desk
from table.game.mini import hand_due
from table.game.state import Dealt, Play
from table.game.style import Style
from table.rules.coup import Hand
from table.rules.traits import TRAITS


def _next_face_down(play: Play) -> Dealt | None:
    if len(play.dealt) < 4:
        return None
    return next(iter(play.face_down(Hand.PLAYER) + play.face_down(Hand.BANKER)), None)


class Big(Style):
    traits = TRAITS["big"]

    def lock(self, desk: Desk) -> None:
        desk.play.holders = {hand: person for hand in Hand if (person := desk.books.highest_bettor(hand))}
        super().lock(desk)

    def shows_card_next(self, desk: Desk) -> bool:
        dealt = _next_face_down(desk.play)
        return dealt is not None and dealt.hand not in desk.play.holders

    def deal(self, desk: Desk) -> bool:
        play = desk.play
        if dealt := _next_face_down(play):
            holder = play.holders.get(dealt.hand)
            if holder and dealt.held_by is None:
                said = calls.call("squeeze", hand=dealt.hand, **calls.naming(holder))
                desk.give_turn(holder, ("show",), said, dealt.hand)
            else:
                desk.turn_over(dealt)
                desk.announce_card(dealt, calls.after_card(play, dealt))
        elif hand := hand_due(play):
            desk.deal_face_down(hand, None if play.dealt else calls.call("face_down"))
        else:
            return False
        return True
