"""Chemin de Fer: the players hold the bank and make the choices."""

from fractions import Fraction

from table.game.calls import call
from table.game.context import GameContext
from table.game.state import Frame, Person, Phase, RoundState, TableState
from table.game.styles.base import Style, fresh_odds
from table.game.styles.chemin import banking, hands, seating
from table.game.terms import Stakes, Terms
from table.rules import chemin
from table.rules.bets import Showdown
from table.rules.traits import TRAITS


class Chemin(Style):
    traits = TRAITS["chemin"]
    default_decks = 6
    default_turn_ms = 15_000

    def prepare(self, context: GameContext, terms: Terms) -> bool:
        return seating.tidy(context, terms)

    def wind_up(self, context: GameContext) -> None:
        seating.clear(context)

    def seated_players(self, state: TableState) -> set[int]:
        return seating.everyone(state.circle) if state.circle else set()

    def sit(self, context: GameContext, person: Person, terms: Terms) -> None:
        seating.sit(context, person, terms)

    def leave(self, context: GameContext, player: int) -> None:
        seating.leave(context, player)

    def rename(self, context: GameContext, person: Person) -> None:
        seating.rename(context, person)

    def open_betting(self, context: GameContext) -> Frame:
        banking.start(context)
        context.wait()
        return call("new_coup", last_hand=context.play.last_hand)

    def may_pledge(self, state: TableState, player: int) -> bool:
        return state.circle is not None and seating.seat_of(state.circle, player) is not None

    def advance_betting(self, context: GameContext) -> bool:
        if banking.ask_next(context):
            return True
        if not seating.circle_of(context).covers:
            return False
        banking.close_covers(context)
        self.lock(context)
        return True

    def call_off(self, context: GameContext) -> None:
        banking.call_off(context)

    def shows_card_next(self, context: GameContext) -> bool:
        return hands.card_due(context) is not None

    def deal(self, context: GameContext) -> bool:
        return hands.deal(context)

    def answer(self, context: GameContext, action: str, amount: int | None) -> None:
        if context.play.phase is Phase.BETTING:
            banking.answer(context, action, amount)
        else:
            hands.answer(context, action)

    def lapse(self, context: GameContext) -> None:
        turn = context.play.turn
        assert turn
        if "show" in turn.options:
            super().lapse(context)
            return
        timed_out = seating.seat_of(seating.circle_of(context), turn.person.id) is not None  # or else they have left
        if context.play.phase is Phase.BETTING:
            banking.answer(context, "pass", None, timed_out=timed_out)
        else:
            hands.answer(context, hands.by_the_rules(context), timed_out=timed_out)

    def returned(self, terms: Terms, shown: Showdown, spot: str, stake: int) -> int:
        return chemin.returned(spot, stake, shown.winner)

    def after_coup(self, context: GameContext, shown: Showdown) -> Frame:
        return banking.settle(context, shown.winner)

    def expected_take(self, play: RoundState, totals: Stakes) -> Fraction:
        """As if both hands were played by the fixed rules."""
        return chemin.cut(totals.get(chemin.BANK, 0)) * fresh_odds(play.terms)["banker"].win
