"""Plays a tournament properly: bets little while that is enough, and otherwise just what it takes to get ahead."""

from table.game.computer.seat import SeatView
from table.game.formats.party.schedule import FINALISTS
from table.game.state import PartyStage
from table.game.terms import Stakes
from table.rules.bets import CHIP

CHASING_HANDS = 3  # before the cut or the end: time to try again after a loss, and little for a lead to be caught


def stakes(seat: SeatView) -> Stakes:
    party = seat.table.party
    if not party or not seat.rivals:
        return {"banker": seat.afford(seat.usual // 2)}
    if seat.table.evening and party.stage is PartyStage.OPENING:
        # Every place in a heat scores, so the top third will do.
        to_beat, hands_left = seat.rivals[len(seat.rivals) // 3], party.hands - party.played
    elif party.stage is PartyStage.OPENING and len(seat.rivals) >= FINALISTS:
        to_beat, hands_left = seat.rivals[FINALISTS - 1], party.final_from - party.played
    else:
        to_beat, hands_left = seat.rivals[0], party.hands - party.played
    behind = to_beat - seat.balance
    if hands_left > CHASING_HANDS or behind < 0:
        return {"banker": seat.afford(0)}  # with the crowd, so that a lead rises and falls with theirs
    # On a hand that rivals cannot guess, or all who chase would win and lose together. The margin beats one who wins.
    hand = ("player", "banker")[seat.whim("hand", 2)]
    return {hand: seat.afford(behind + 2 * seat.terms.minimum + CHIP)}
