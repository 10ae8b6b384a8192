"""All that a dealer needs to resume a table. It holds secrets: viewers get it only through `view`.

It is stored as JSON, so a new field needs a default and an old one keeps its name.
"""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from table.game.terms import Terms
from table.rules.cards import Card, parse_cards
from table.rules.coup import Hand, Winner

Frame = dict[str, Any]
COLOURS = 12  # the pages choose what each looks like


class Phase(StrEnum):
    BETTING = "betting"
    LOCKED = "locked"
    DEALING = "dealing"
    RESULT = "result"
    CANCELLED = "cancelled"


class Person(Struct, frozen=True):
    id: int
    nickname: str


class Pledge(Struct):
    player: int
    pledge: str
    seed: str | None = None


class Dealt(Struct):
    hand: Hand
    index: int  # its place in the hand
    card: str
    shown_as: int | None = None  # its place in the order of showing; None while it is face down
    held_by: int | None = None


class Turn(Struct):
    person: Person
    options: tuple[str, ...]
    ends_at: int
    span_ms: int
    hand: Hand | None = None
    absent_since: int | None = None


class Play(Struct):
    """One round."""

    id: int
    number: int
    shoe: str
    terms: Terms
    remaining: list[int]
    house_seed: str
    commitment: str
    last_hand: bool
    phase: Phase = Phase.BETTING
    ends_at: int | None = None  # when betting closes, at tables that bet against a clock
    someone_ready: bool = False
    locked_at: int = 0
    pledges: list[Pledge] = []
    undealt: list[str] = []
    dealt: list[Dealt] = []
    holders: dict[Hand, Person] = {}
    turn: Turn | None = None
    host: Person | None = None  # set while a host deals each card
    host_agreed: bool = False
    result: Frame | None = None

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.RESULT, Phase.CANCELLED)

    def cards(self, hand: Hand) -> tuple[Card, ...]:
        return parse_cards(dealt.card for dealt in self.dealt if dealt.hand is hand)

    def shown(self, hand: Hand) -> tuple[Card, ...]:
        return parse_cards(dealt.card for dealt in self.dealt if dealt.hand is hand and dealt.shown_as is not None)

    def face_down(self, hand: Hand) -> list[Dealt]:
        return [dealt for dealt in self.dealt if dealt.hand is hand and dealt.shown_as is None]


class Score(Struct, array_like=True, frozen=True):
    winner: Winner
    player_pair: bool
    banker_pair: bool


class Shoe(Struct):
    id: str
    serial: int
    style: str
    decks: int
    remaining: list[int]
    burn_card: str
    burned: int
    rounds: int = 0
    scores: list[Score] = []
    finished: bool = False


class Seat(Struct):
    person: Person
    timeouts: int = 0
    leaving: bool = False


class Stage(StrEnum):
    CONTINUE = "continue"
    TAKE_OVER = "take_over"
    FRESH = "fresh"
    COVER = "cover"
    PUNTER = "punter"
    BANKER = "banker"
    SHOWDOWN = "showdown"


class Circle(Struct):
    """The seats and the bank of a Chemin de Fer table."""

    seats: list[Seat | None] = []
    waiting: list[Person] = []
    shoe_at: int = 0  # the banker's seat, or where the next offer starts
    banker: Person | None = None
    bank: int = 0
    given_up: int = 0  # the amount at which a bank that was taken out is on offer
    stage: Stage = Stage.FRESH
    to_ask: list[int] = []
    covers: list[tuple[int, int]] = []
    banco: bool = False
    lost_banco: int | None = None
    draws_next: Hand | None = None


class TableState(Struct):
    due: int = 0  # when the dealer next acts
    call: Frame | None = None
    shoe: Shoe | None = None
    play: Play | None = None
    circle: Circle | None = None
    recent: list[tuple[int, int]] = []  # the id and opening time of this round and the two before
    empty_since: int | None = None
    pledged_seeds: int = 0
    missing_seeds: int = 0

    @property
    def live_play(self) -> Play | None:
        return self.play if self.play and not self.play.is_over else None
