"""What a table style decides. The defaults are those of a game banked by the house."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import lru_cache

from table.game import calls, gate, seeds
from table.game.desk import Desk
from table.game.refusals import Refusal
from table.game.state import Frame, Person, Phase, Play, TableState
from table.game.terms import Stakes, Terms
from table.rules import bets
from table.rules.odds import Odds, odds_for
from table.rules.shoe import full_shoe
from table.rules.traits import Traits


class Style(ABC):
    traits = Traits()
    default_decks = 8
    default_turn_ms = 10_000

    @property
    def takes_bets(self) -> bool:
        return self.traits.house_banked

    # Between rounds

    def prepare(self, desk: Desk, terms: Terms) -> bool:
        """Set the table for a round, and say whether one can open."""
        return True

    def wind_up(self, desk: Desk) -> None:
        """The table is closing, sleeping or changing style: give back whatever it holds."""
        return

    def parties(self, state: TableState) -> set[int]:
        """Players who have a place or chips at the table from one round to the next."""
        return set()

    def sit(self, desk: Desk, person: Person, terms: Terms) -> None:
        raise Refusal("not_allowed", "This table has no seats: anyone may bet.")

    def leave(self, desk: Desk, player: int) -> None:
        raise Refusal("not_allowed", "This table has no seats: anyone may bet.")

    def rename(self, desk: Desk, person: Person) -> None:
        return

    # Betting

    def open_betting(self, desk: Desk) -> Frame:
        """Set the first deadline, and return the dealer's call."""
        desk.state.due = desk.play.ends_at = desk.now + desk.play.terms.betting_ms
        return calls.call("place_bets", last_hand=desk.play.last_hand)

    def may_pledge(self, state: TableState, player: int) -> bool:
        return True

    def advance_betting(self, desk: Desk) -> bool:
        """Act at a deadline. False means that there is nothing to play for and the round is cancelled."""
        self.lock(desk)
        return True

    def lock(self, desk: Desk) -> None:
        play = desk.play
        play.phase, play.locked_at = Phase.LOCKED, desk.now
        desk.emit(gate.locked_step(play), calls.call("no_more_bets"))
        seeds.await_seeds(desk)

    def call_off(self, desk: Desk) -> None:
        """The round is being cancelled; the stakes on the felt are returned by the caller."""
        return

    # Dealing

    @abstractmethod
    def shows_card_next(self, desk: Desk) -> bool:
        """Whether the dealer's next motion would show a face, which is when a dealing host is asked."""

    @abstractmethod
    def deal(self, desk: Desk) -> bool:
        """Make one motion. False means that the coup is complete."""

    def answer(self, desk: Desk, action: str, amount: int | None) -> None:
        """Carry out one of the options of the turn in progress."""
        desk.end_turn(action)

    def lapse(self, desk: Desk) -> None:
        """The turn in progress ran out."""
        desk.end_turn("show", calls.call("dealer_turns"), timed_out=True)

    # Paying

    def returned(self, terms: Terms, shown: bets.Showdown, spot: str, stake: int) -> int:
        amount = 0 if spot == bets.FORFEIT else bets.returned(spot, stake, shown, terms.paytable)
        return amount - amount % bets.CHIP if terms.whole_chips else amount

    def after_coup(self, desk: Desk, shown: bets.Showdown) -> Frame:
        """Finish the style's own business, and return details for the dealer's call."""
        return {}

    def expected_take(self, play: Play, totals: Stakes) -> Fraction:
        """What the house would keep of these stakes on average, from a fresh shoe."""
        odds = fresh_odds(play.terms)
        edges = (amount * (Fraction(1) if spot == bets.FORFEIT else odds[spot].edge) for spot, amount in totals.items())
        return sum(edges, Fraction())


@lru_cache(maxsize=64)
def _fresh_odds(decks: int, paytable: bets.Paytable) -> dict[str, Odds]:
    return odds_for(full_shoe(decks), bets.SPOTS, paytable)


def fresh_odds(terms: Terms) -> dict[str, Odds]:
    return _fresh_odds(terms.decks, terms.paytable)
