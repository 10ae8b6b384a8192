"""The dealer's hands: the few motions from which every table style is built."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from table.game import view
from table.game.books import Books
from table.game.state import Dealt, Frame, Person, Play, TableState, Turn
from table.rules.coup import Hand


class Step(Struct):
    """One numbered event: what everyone is told, and what single players are told right after it."""

    frame: Frame
    private: dict[int, Frame] = {}


@dataclass
class Desk:
    state: TableState
    books: Books
    now: int
    steps: list[Step] = field(default_factory=list)

    @property
    def play(self) -> Play:
        assert self.state.play
        return self.state.play

    def announce(
        self, kind: str, call: Frame | None = None, private: dict[int, Frame] | None = None, **fields: Any
    ) -> None:
        frame = {"type": kind, "at": self.now, **fields}
        if call:
            frame["call"] = self.state.call = call
        if self.state.circle:
            frame["circle"] = view.circle(self.state)
        self.steps.append(Step(frame, private or {}))

    def wait(self, steps: int = 1) -> None:
        self.state.due = self.now + steps * self.play.terms.step_ms

    def take_card(self, hand: Hand) -> Dealt:
        dealt = Dealt(hand, len(self.play.cards(hand)), self.play.undealt.pop(0))
        self.play.dealt.append(dealt)
        return dealt

    def deal_face_down(self, hand: Hand, call: Frame | None) -> None:
        self.announce("dealt", call, round=self.play.id, hand=hand, index=self.take_card(hand).index)
        self.state.due = self.now + self.play.terms.step_ms // 2

    def turn_over(self, dealt: Dealt) -> None:
        dealt.shown_as = sum(other.shown_as is not None for other in self.play.dealt)
        self.play.host_agreed = False

    def announce_card(self, dealt: Dealt, call: Frame) -> None:
        self.announce("card", call, round=self.play.id, hand=dealt.hand, index=dealt.index, card=dealt.card)
        self.wait(2 if "why" in call else 1)  # a reason takes longer to read

    def give_turn(
        self, person: Person, options: tuple[str, ...], call: Frame | None, hand: Hand | None = None, span_ms: int = 0
    ) -> None:
        """Wait for one person, handing them the face-down cards of `hand`."""
        span_ms = span_ms or self.play.terms.turn_ms
        self.state.due = self.now + span_ms
        self.play.turn = turn = Turn(person, options, self.state.due, span_ms, hand)
        held = self.play.face_down(hand) if hand else []
        for dealt in held:
            dealt.held_by = person.id
        peek = view.peek(self.play, person.id, hand) if hand else None
        self.announce("turn", call, {person.id: peek} if peek else None, round=self.play.id, **view.turn(turn))

    def end_turn(self, action: str, call: Frame | None = None) -> None:
        assert self.play.turn
        person, self.play.turn = self.play.turn.person, None
        self.announce("choice", call, round=self.play.id, nickname=person.nickname, action=action)
        self.state.due = self.now
