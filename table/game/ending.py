"""The two ways in which a round ends."""

from table.game import frames, gate, seeds
from table.game.calls import call
from table.game.context import GameContext
from table.game.frames import parts
from table.game.state import Phase, Score
from table.game.styles import STYLES
from table.rules import shoe
from table.rules.bets import PUSHES, SPOTS, Showdown
from table.rules.coup import Coup, Hand, has_natural

RESULT_STEPS = 4


def finish(context: GameContext) -> None:
    state, play = context.state, context.play
    assert state.shoe
    style, terms = STYLES[play.terms.style], play.terms
    coup = Coup(play.cards(Hand.PLAYER), play.cards(Hand.BANKER))
    shown = Showdown.of(coup)
    backings = context.books.backings()
    returns = {
        person.id: {spot: style.returned(terms, shown, spot, stake) for spot, stake in stakes.items()}
        for person, stakes in backings
    }
    details = style.after_coup(context, shown)
    purses = context.books.settle(returns)

    state.shoe.remaining = shoe.without(play.remaining, coup.cards)
    state.shoe.scores.append(Score(coup.winner, shown.player_pair, shown.banker_pair))
    state.shoe.finished = state.shoe.finished or play.last_hand
    seeds.count_missing(state, play)
    winning_spots = [spot for spot in terms.spots if SPOTS[spot].per_chip(shown, terms.paytable) > PUSHES]
    outcome = parts.Outcome(
        coup.winner, shown.player_total, shown.banker_total, winning_spots, gate.paid_bettors(backings, returns)
    )
    play.phase, play.undealt, play.result = Phase.RESULT, [], frames.plain(outcome)
    totals = {"winner": coup.winner, "player_total": shown.player_total, "banker_total": shown.banker_total}
    context.emit(
        gate.result_step(play, state.shoe, gate.seeds(state)),
        call("result", **totals, natural=has_natural(coup.player, coup.banker), **details),
        {who.id: gate.settled(play.id, stakes, returns[who.id], purses[who.id]) for who, stakes in backings},
    )
    context.format.after_result(context)
    context.wait(RESULT_STEPS)


def cancel(context: GameContext, reason: str) -> None:
    """Only before the lock: after it, a round always plays out."""
    play = context.play
    assert play.phase is Phase.BETTING
    context.books.return_stakes([backing.person.id for backing in context.books.backings()])
    STYLES[play.terms.style].call_off(context)
    play.phase, play.turn, play.pledges = Phase.CANCELLED, None, []
    seeds.count_missing(context.state, play)
    context.emit(frames.Cancelled(play.id), call("cancelled", reason=reason))
    context.wait(RESULT_STEPS)
