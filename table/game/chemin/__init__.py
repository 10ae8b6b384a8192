"""Chemin de Fer: the players hold the bank and make the choices."""

from fractions import Fraction

from table.game.calls import call
from table.game.chemin import banking, hands, seating
from table.game.desk import Desk
from table.game.state import Frame, Person, Phase, Play, TableState
from table.game.style import Style, fresh_odds
from table.game.terms import Stakes, Terms
from table.rules import chemin
from table.rules.bets import Showdown
from table.rules.traits import TRAITS


class Chemin(Style):
    traits = TRAITS["chemin"]
    default_decks = 6
    default_turn_ms = 15_000

    def prepare(self, desk: Desk, terms: Terms) -> bool:
        return seating.tidy(desk, terms)

    def wind_up(self, desk: Desk) -> None:
        seating.clear(desk)

    def parties(self, state: TableState) -> set[int]:
        return seating.everyone(state.circle) if state.circle else set()

    def sit(self, desk: Desk, person: Person, terms: Terms) -> None:
        seating.sit(desk, person, terms)

    def leave(self, desk: Desk, player: int) -> None:
        seating.leave(desk, player)

    def rename(self, desk: Desk, person: Person) -> None:
        seating.rename(desk, person)

    def open_betting(self, desk: Desk) -> Frame:
        banking.start(desk)
        desk.wait()
        return call("new_coup", last_hand=desk.play.last_hand)

    def may_pledge(self, state: TableState, player: int) -> bool:
        return state.circle is not None and seating.seat_of(state.circle, player) is not None

    def advance_betting(self, desk: Desk) -> bool:
        if banking.ask_next(desk):
            return True
        if not seating.circle_of(desk).covers:
            return False
        banking.close_covers(desk)
        self.lock(desk)
        return True

    def call_off(self, desk: Desk) -> None:
        banking.call_off(desk)

    def shows_card_next(self, desk: Desk) -> bool:
        return hands.card_due(desk) is not None

    def deal(self, desk: Desk) -> bool:
        return hands.deal(desk)

    def answer(self, desk: Desk, action: str, amount: int | None) -> None:
        if desk.play.phase is Phase.BETTING:
            banking.answer(desk, action, amount)
        else:
            hands.answer(desk, action)

    def lapse(self, desk: Desk) -> None:
        turn = desk.play.turn
        assert turn
        if "show" in turn.options:
            super().lapse(desk)
            return
        timed_out = seating.seat_of(seating.circle_of(desk), turn.person.id) is not None  # or else they have left
        if desk.play.phase is Phase.BETTING:
            banking.answer(desk, "pass", None, timed_out=timed_out)
        else:
            hands.answer(desk, hands.by_the_rules(desk), timed_out=timed_out)

    def returned(self, terms: Terms, shown: Showdown, spot: str, stake: int) -> int:
        return chemin.returned(spot, stake, shown.winner)

    def after_coup(self, desk: Desk, shown: Showdown) -> Frame:
        return banking.settle(desk, shown.winner)

    def expected_take(self, play: Play, totals: Stakes) -> Fraction:
        """As if both hands were played by the fixed rules."""
        return chemin.cut(totals.get(chemin.BANK, 0)) * fresh_odds(play.terms)["banker"].win
