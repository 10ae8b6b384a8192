"""What a table style decides. The defaults are those of a game banked by the house."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import lru_cache

from table.game import calls, gate, seeds
from table.game.context import GameContext
from table.game.refusals import Refusal
from table.game.state import Frame, Person, Phase, RoundState, TableState
from table.game.terms import Stakes, Terms
from table.rules import bets
from table.rules.odds import Chances, odds_for
from table.rules.shoe import full_shoe
from table.rules.traits import Traits


class Style(ABC):
    traits = Traits()
    default_decks = 8
    default_turn_ms = 10_000

    # Between rounds

    def prepare(self, context: GameContext, terms: Terms) -> bool:
        """Set the table for a round, and say whether one can open."""
        return True

    def wind_up(self, context: GameContext) -> None:
        """The table is closing, sleeping or changing style: give back whatever it holds."""
        return

    def seated_players(self, state: TableState) -> set[int]:
        """Players who have a place or chips at the table from one round to the next."""
        return set()

    def sit(self, context: GameContext, person: Person, terms: Terms) -> None:
        raise Refusal("not_allowed", "This table has no seats: anyone may bet.")

    def leave(self, context: GameContext, player: int) -> None:
        raise Refusal("not_allowed", "This table has no seats: anyone may bet.")

    def rename(self, context: GameContext, person: Person) -> None:
        return

    # Betting

    def open_betting(self, context: GameContext) -> Frame:
        """Set the first deadline, and return the dealer's call."""
        context.state.due = context.play.ends_at = context.now + context.play.terms.betting_ms
        return calls.call("place_bets", last_hand=context.play.last_hand)

    def may_pledge(self, state: TableState, player: int) -> bool:
        return True

    def advance_betting(self, context: GameContext) -> bool:
        """Act at a deadline. False means that there is nothing to play for and the round is cancelled."""
        self.lock(context)
        return True

    def lock(self, context: GameContext) -> None:
        play = context.play
        play.phase, play.locked_at = Phase.LOCKED, context.now
        context.emit(gate.locked_step(play), calls.call("no_more_bets"))
        seeds.await_seeds(context)

    def call_off(self, context: GameContext) -> None:
        """The round is being cancelled; the stakes on the felt are returned by the caller."""
        return

    # Dealing

    @abstractmethod
    def shows_card_next(self, context: GameContext) -> bool:
        """Whether the dealer's next motion would show a face, which is when a dealing host is asked."""

    @abstractmethod
    def deal(self, context: GameContext) -> bool:
        """Make one motion. False means that the coup is complete."""

    def answer(self, context: GameContext, action: str, amount: int | None) -> None:
        """Carry out one of the options of the turn in progress."""
        context.end_turn(action)

    def lapse(self, context: GameContext) -> None:
        """The turn in progress ran out."""
        context.end_turn("show", calls.call("dealer_turns"), timed_out=True)

    # Paying

    def returned(self, terms: Terms, shown: bets.Showdown, spot: str, stake: int) -> int:
        amount = 0 if spot == bets.FORFEIT else bets.returned(spot, stake, shown, terms.paytable)
        return amount - amount % bets.CHIP if terms.whole_chips else amount

    def after_coup(self, context: GameContext, shown: bets.Showdown) -> Frame:
        """Finish the style's own business, and return details for the dealer's call."""
        return {}

    def expected_take(self, play: RoundState, totals: Stakes) -> Fraction:
        """What the house would keep of these stakes on average, from a fresh shoe."""
        odds = fresh_odds(play.terms)
        edges = (amount * (Fraction(1) if spot == bets.FORFEIT else odds[spot].edge) for spot, amount in totals.items())
        return sum(edges, Fraction())


@lru_cache(maxsize=64)
def _fresh_odds(decks: int, paytable: bets.Paytable) -> dict[str, Chances]:
    return odds_for(full_shoe(decks), bets.SPOTS, paytable)


def fresh_odds(terms: Terms) -> dict[str, Chances]:
    return _fresh_odds(terms.decks, terms.paytable)
