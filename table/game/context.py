"""What a step of the game works with, and the few motions from which every table style is built."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from table.game import frames, gate
from table.game.books import Books
from table.game.frames import WireFrame, parts
from table.game.state import DealtCard, Frame, Person, RoundState, TableState, Turn
from table.rules.coup import Hand, next_hand

if TYPE_CHECKING:
    from table.game.formats.base import Format

HEAD_START_MS_PER_100 = 15  # about what PostgreSQL takes on the benchmarks' machine
MOST_HEAD_START_MS = 300  # half a step at Speed


class OutgoingStep(Struct):
    """One numbered event: what everyone is told, and what single players are told right after it."""

    frame: WireFrame
    private: dict[int, WireFrame] = {}


@dataclass
class GameContext:
    state: TableState
    format: "Format"
    books: Books
    now: int
    steps: list[OutgoingStep] = field(default_factory=list)
    placed_early: set[int] = field(default_factory=set)  # they learn their place before the room does
    calls_dealer: bool = False

    @property
    def play(self) -> RoundState:
        assert self.state.play
        return self.state.play

    def emit(
        self, step: frames.AnyStep, call: Frame | None = None, private: Mapping[int, frames.Outgoing] | None = None
    ) -> None:
        step.at = self.now
        if call:
            step.call, self.state.call = msgspec.convert(call, parts.Call), call
        if self.state.circle:
            step.circle = gate.circle(self.state)
        if self.state.party:
            step.party = gate.party_info(self.state.party)
        told = dict(zip(private, frames.plain(list(private.values())), strict=True)) if private else {}  # in one pass
        self.steps.append(OutgoingStep(frames.wire(step), told))

    def wait(self, steps: int = 1) -> None:
        self.state.due = self.now + steps * self.play.terms.step_ms

    def take_card(self, hand: Hand) -> DealtCard:
        dealt = DealtCard(hand, len(self.play.cards(hand)), self.play.undealt.pop(0))
        self.play.dealt.append(dealt)
        return dealt

    def deal_face_down(self, hand: Hand, call: Frame | None) -> None:
        self.emit(frames.Dealt(self.play.id, hand, self.take_card(hand).index), call)
        self.state.due = self.now + self.play.terms.step_ms // 2

    def turn_over(self, dealt: DealtCard) -> None:
        dealt.shown_as = sum(other.shown_as is not None for other in self.play.dealt)
        self.play.host_agreed = False

    def announce_card(self, dealt: DealtCard, call: Frame) -> None:
        self.emit(gate.card_step(self.play, dealt), call)
        self.wait(2 if "why" in call else 1)  # a reason takes longer to read
        is_all_shown = all(card.shown_as is not None for card in self.play.dealt)
        if is_all_shown and not next_hand(self.play.cards(Hand.PLAYER), self.play.cards(Hand.BANKER)):
            self.state.due -= self.head_start_ms

    @property
    def head_start_ms(self) -> int:
        """A step that moves every entrant's chips is begun this early, so that a crowd gets it on the beat."""
        entrants = len(self.state.party.entrants) if self.state.party else 0
        return min(entrants // 100 * HEAD_START_MS_PER_100, MOST_HEAD_START_MS)

    def give_turn(
        self, person: Person, options: tuple[str, ...], call: Frame | None, hand: Hand | None = None, span_ms: int = 0
    ) -> None:
        """Wait for one person, handing them the face-down cards of `hand`."""
        span_ms = span_ms or self.play.terms.turn_ms
        self.state.due = self.now + span_ms
        self.play.turns += not self.play.turn  # a turn that is given again after an outage is the same turn
        self.play.turn = turn = Turn(person, options, self.state.due, span_ms, hand, number=self.play.turns)
        held = self.play.face_down(hand) if hand else []
        for dealt in held:
            dealt.held_by = person.id
        peek = gate.peek(self.play, person.id, hand) if hand else None
        self.emit(frames.Turn(self.play.id, **asdict(gate.turn(turn))), call, {person.id: peek} if peek else None)

    def end_turn(self, action: str, call: Frame | None = None, *, timed_out: bool = False) -> None:
        assert self.play.turn
        person, self.play.turn = self.play.turn.person, None
        if call and timed_out:
            call = call | {"timed_out": True}
        self.emit(frames.Choice(self.play.id, person.id, person.nickname, action, timed_out, person.computer), call)
        self.state.due = self.now
