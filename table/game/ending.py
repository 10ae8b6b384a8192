"""The two ways in which a round ends."""

from heapq import nlargest

from table.game import view
from table.game.books import Backing
from table.game.calls import call
from table.game.desk import Desk
from table.game.state import Frame, Phase, Score
from table.game.styles import STYLES
from table.game.terms import Stakes
from table.rules import shoe
from table.rules.bets import PUSHES, SPOTS, Showdown
from table.rules.coup import Coup, Hand, has_natural

RESULT_STEPS = 4


def finish(desk: Desk) -> None:
    state, play = desk.state, desk.play
    assert state.shoe
    style, terms = STYLES[play.terms.style], play.terms
    coup = Coup(play.cards(Hand.PLAYER), play.cards(Hand.BANKER))
    shown = Showdown.of(coup)
    backings = desk.books.backings()
    returns = {
        person.id: {spot: style.returned(terms, shown, spot, stake) for spot, stake in stakes.items()}
        for person, stakes in backings
    }
    details = style.after_coup(desk, shown)
    purses = desk.books.settle(returns)

    state.shoe.remaining = shoe.without(play.remaining, coup.cards)
    state.shoe.scores.append(Score(coup.winner, shown.player_pair, shown.banker_pair))
    state.shoe.finished = state.shoe.finished or play.last_hand
    state.pledged_seeds += len(play.pledges)
    state.missing_seeds += sum(entry.seed is None for entry in play.pledges)
    totals = {"winner": coup.winner, "player_total": shown.player_total, "banker_total": shown.banker_total}
    play.phase, play.undealt = Phase.RESULT, []
    play.result = {
        **totals,
        "winning_spots": [spot for spot in terms.spots if SPOTS[spot].per_chip(shown, terms.paytable) > PUSHES],
        "bettors": [
            {**view.person(backing.person), "stakes": backing.stakes, **_sums(backing, returns[backing.person.id])}
            for backing in nlargest(view.NAMED_BETTORS, backings, key=lambda backing: sum(backing.stakes.values()))
        ],
    }
    settled = {
        backing.person.id: {
            "type": "settled",
            "round": play.id,
            "stakes": backing.stakes,
            "returns": returns[backing.person.id],
            **_sums(backing, returns[backing.person.id]),
            **purses[backing.person.id]._asdict(),
        }
        for backing in backings
    }
    desk.announce(
        "result",
        call("result", **totals, natural=has_natural(coup.player, coup.banker), **details),
        settled,
        round=play.id,
        **play.result,
        # What the record adds to the earlier steps, so that a full room can check it without fetching it.
        proof={"house_seed": play.house_seed, "seeds": [entry.seed for entry in play.pledges]},
        road_ends=view.road_ends(state.shoe),
        shoe_info=view.shoe(state.shoe),
        seeds=view.seeds(state),
    )
    desk.wait(RESULT_STEPS)


def _sums(backing: Backing, returns: Stakes) -> Frame:
    return {"staked": sum(backing.stakes.values()), "returned": sum(returns.values())}


def cancel(desk: Desk, reason: str) -> None:
    """Only before the lock: after it, a round always plays out."""
    play = desk.play
    assert play.phase is Phase.BETTING
    desk.books.return_stakes([backing.person.id for backing in desk.books.backings()])
    STYLES[play.terms.style].call_off(desk)
    play.phase, play.turn, play.pledges = Phase.CANCELLED, None, []
    desk.announce("cancelled", call("cancelled", reason=reason), round=play.id)
    desk.wait(RESULT_STEPS)
