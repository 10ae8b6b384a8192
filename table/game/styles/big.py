"""Big baccarat: cards go face down to the highest bettor on each hand, who squeezes them."""

from table.game import calls
from table.game.context import GameContext
from table.game.state import DealtCard, Person, RoundState
from table.game.styles.base import Style
from table.game.styles.mini import hand_due
from table.rules.coup import Hand
from table.rules.traits import TRAITS


def _next_face_down(play: RoundState) -> DealtCard | None:
    if len(play.dealt) < 4:
        return None
    return next(iter(play.face_down(Hand.PLAYER) + play.face_down(Hand.BANKER)), None)


def _highest_bettor(context: GameContext, hand: Hand) -> Person | None:
    """A computer player passes the cards to any person who backed that hand."""
    books, idle, computers = context.books, context.state.idle_holders, context.state.computers
    person = books.highest_bettor(hand, idle | computers.keys())
    return person or (books.highest_bettor(hand, idle) if computers else None)


def _holder_of(context: GameContext, hand: Hand) -> Person | None:
    holder = context.play.holders.get(hand)
    return None if holder and holder.id in context.state.idle_holders else holder


class Big(Style):
    traits = TRAITS["big"]

    def lock(self, context: GameContext) -> None:
        play, books, idle = context.play, context.books, context.state.idle_holders
        if play.squeezer and (play.squeezer.id in idle or not books.is_present(play.squeezer.id)):
            play.squeezer = None
        play.holders = {hand: who for hand in Hand if (who := play.squeezer or _highest_bettor(context, hand))}
        super().lock(context)

    def lapse(self, context: GameContext) -> None:
        """Someone whose link dropped before their time was up has not been idle."""
        play = context.play
        assert play.turn
        if context.now >= play.turn.ends_at:
            context.state.idle_holders.add(play.turn.person.id)
        super().lapse(context)

    def shows_card_next(self, context: GameContext) -> bool:
        dealt = _next_face_down(context.play)
        return dealt is not None and not _holder_of(context, dealt.hand)

    def deal(self, context: GameContext) -> bool:
        play = context.play
        if dealt := _next_face_down(play):
            holder = _holder_of(context, dealt.hand)
            if holder and dealt.held_by is None:
                said = calls.call("squeeze", hand=dealt.hand, **calls.naming(holder))
                context.give_turn(
                    holder, ("show",), said, dealt.hand, play.terms.host_squeeze_ms if play.squeezer else 0
                )
            else:
                context.turn_over(dealt)
                context.announce_card(dealt, calls.after_card(play, dealt))
        elif hand := hand_due(play):
            context.deal_face_down(hand, None if play.dealt else calls.call("face_down"))
        else:
            return False
        return True
