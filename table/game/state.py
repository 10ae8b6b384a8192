"""All that a dealer needs to resume a table. It holds secrets: viewers get it only through `gate`.

It is stored as JSON, so an old field keeps its name. A new one needs a default, and a new STATE_VERSION: older code
would drop it in its next write.
"""

from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from table.game.formats.party import schedule
from table.game.terms import Stakes, Terms
from table.rules.cards import Card, parse_cards
from table.rules.coup import Hand, Winner

Frame = dict[str, Any]
STATE_VERSION = 5
TIMEOUTS_TO_LOSE_SEAT = 3
IDLE_ROUNDS_TO_LOSE_SEAT = 3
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
    colour: int | None = None  # None until they choose one
    computer: bool = False
    team: int | None = None  # an index into the table's teams


class Pledge(Struct):
    player: int
    pledge: str
    seed: str | None = None


class DealtCard(Struct):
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
    number: int = 0  # within its round


class RoundState(Struct):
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
    dealt: list[DealtCard] = []
    holders: dict[Hand, Person] = {}
    turn: Turn | None = None
    host: Person | None = None  # set while a host deals each card
    host_agreed: bool = False
    squeezer: Person | None = None  # a host who holds both hands
    result: Frame | None = None
    turns: int = 0
    automatic: dict[int, Stakes] = {}  # what was staked for players who did not bet
    open_bets: Frame | None = None  # sealed bets, as they were turned up at the lock

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.RESULT, Phase.CANCELLED)

    def cards(self, hand: Hand) -> tuple[Card, ...]:
        return parse_cards(dealt.card for dealt in self.dealt if dealt.hand is hand)

    def shown(self, hand: Hand) -> tuple[Card, ...]:
        return parse_cards(dealt.card for dealt in self.dealt if dealt.hand is hand and dealt.shown_as is not None)

    def face_down(self, hand: Hand) -> list[DealtCard]:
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
    idle_rounds: int = 0  # in a row, in which it staked nothing while others waited
    counted_round: int = 0


class SeatLoss(StrEnum):
    TIMEOUTS = "timeouts"
    IDLE = "idle"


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
    unseated: dict[int, SeatLoss] = {}

    def warning_for(self, seat: Seat) -> SeatLoss | None:
        """What would cost this seat if it happened once more."""
        if seat.leaving:
            return None
        if seat.timeouts >= TIMEOUTS_TO_LOSE_SEAT - 1:
            return SeatLoss.TIMEOUTS
        return SeatLoss.IDLE if self.waiting and seat.idle_rounds >= IDLE_ROUNDS_TO_LOSE_SEAT - 1 else None


class Exit(StrEnum):
    BROKE = "broke"
    CUT = "cut"
    BEATEN = "beaten"  # had chips at the end, but not the most


class Entrant(Struct, array_like=True):
    chips: int  # after the last hand
    chips_before: int = 0  # before it
    place_before: int = 0
    missed: int = 0  # hands in a row
    rebuys: int = 0
    exit: Exit | None = None
    out_after: int = 0  # hands
    has_bet: bool = True  # of their own. In a game from before version 4, everyone counts


class PartyStage(StrEnum):
    OPENING = "opening"
    FINAL = "final"
    PLAY_OFF = "play_off"
    OVER = "over"


class Withdrawal(Struct, array_like=True):
    """An entrant who left or was removed, and when, so that a removal can be undone."""

    entrant: Entrant
    played: int
    stage: PartyStage


class Party(Struct):
    """A party tournament, from its start until Play again; or an evening's latest heat, or its final."""

    hands: int
    stack: int
    rebuys: bool
    entrants: dict[int, Entrant]
    played: int = 0
    stage: PartyStage = PartyStage.OPENING
    announced_at: int = -1  # the hand before which its stage was last announced
    backing: dict[int, int] = {}  # whom each of those who are not playing cheers for
    places_told_at: int = 0
    untold: int = 0  # rebuys and latecomers since then
    first_untold: list[Frame] = []
    withdrawn: dict[int, Withdrawal] = {}
    cuts: bool = True  # false for an evening's heats and its final

    @property
    def final_from(self) -> int:
        if self.cuts:
            return schedule.first_of_final(self.hands)
        return self.hands if self.stage is PartyStage.OPENING else 0

    @property
    def still_in(self) -> dict[int, Entrant]:
        return {player: entrant for player, entrant in self.entrants.items() if not entrant.exit}

    @property
    def contenders(self) -> dict[int, Entrant]:
        """Those still in who count towards a cut or a win."""
        return {player: entrant for player, entrant in self.entrants.items() if entrant.has_bet and not entrant.exit}

    @property
    def takes_rebuys(self) -> bool:
        return self.cuts and self.stage is PartyStage.OPENING and schedule.takes_rebuys(self.hands, self.played)

    @property
    def takes_latecomers(self) -> bool:
        in_time = self.stage is PartyStage.OPENING and schedule.takes_latecomers(self.hands, self.played)
        return in_time and schedule.latecomers_stack(self.stack, self.hands, self.played) > 0

    def put_out(self, player: int, how: Exit) -> None:
        self.entrants[player].exit, self.entrants[player].out_after = how, self.played
        self.backing = {backer: backed for backer, backed in self.backing.items() if backed != player}


class EveningStage(StrEnum):
    HEAT = "heat"
    BREAK = "break"
    FINAL = "final"
    OVER = "over"


class Scorer(Struct, array_like=True):
    """Someone who has been placed in a heat."""

    points: int = 0
    place_before: int = 0  # by points, before the latest heat
    heat_place: int = 0  # in the latest heat, if they were placed in it
    heat_points: int = 0


class Evening(Struct):
    """An evening, from its start until Play again. Its times move when it is paused."""

    ends_at: int
    stage: EveningStage = EveningStage.HEAT
    heat: int = 1  # the one in play, or else the latest
    scorers: dict[int, Scorer] = {}
    gone: set[int] = set()  # who have withdrawn or been removed
    team_scores: dict[int, float] = {}
    team_gains: dict[int, float] = {}  # in the latest heat
    finalists: list[int] = []
    break_ends_at: int = 0
    stopped_at: int | None = None
    heats: int = 1  # that it expects to have
    final_at: int = 0  # when it expects the final


class MissedSeeds(Struct, array_like=True):
    in_a_row: int = 0
    barred_rounds: int = 0


class TableState(Struct):
    due: int = 0  # when the dealer next acts
    call: Frame | None = None
    shoe: Shoe | None = None
    play: RoundState | None = None
    circle: Circle | None = None
    recent: list[tuple[int, int]] = []  # the id and opening time of this round and the two before
    empty_since: int | None = None
    pledged_seeds: int = 0
    missing_seeds: int = 0
    party: Party | None = None
    no_coup_since: int | None = None  # in a tournament whose seats cannot stake one
    computers: dict[int, str] = {}  # each one's way of playing
    version: int = 1
    due_set_at: int = 0  # by which a clock that was set back is noticed
    evening: Evening | None = None
    missed_seeds: dict[int, MissedSeeds] = {}  # by player
    idle_holders: set[int] = set()  # who let a squeeze run out, in this game or in an open table's shoe

    @property
    def live_play(self) -> RoundState | None:
        return self.play if self.play and not self.play.is_over else None


class NewerState(Exception):
    """A later release wrote it."""


class _Version(Struct):
    version: int = 1


_decode_version = msgspec.json.Decoder(_Version).decode
_decode_state = msgspec.json.Decoder(TableState).decode


def decode_state(text: str) -> TableState:
    if (version := _decode_version(text).version) > STATE_VERSION:
        raise NewerState(
            f"A table's game state is version {version}, and this release knows up to {STATE_VERSION}. "
            "Run the newer release, or restore a backup from before it."
        )
    return _decode_state(text)


def encode_state(state: TableState) -> str:
    state.version = STATE_VERSION
    return msgspec.json.encode(state).decode()
