"""The objects inside frames. A field that is UNSET is left out of the JSON."""

from __future__ import annotations

from msgspec import UNSET, Struct, UnsetType

from table.game.state import EveningStage, Exit, PartyStage, Phase, SeatLoss, Stage
from table.game.terms import Stakes, Terms
from table.rules.coup import Hand, Winner


class Part(Struct, forbid_unknown_fields=True):
    pass


class Call(Part):
    """What the dealer says: a code, and whichever arguments that code takes."""

    code: str
    why: Call | UnsetType = UNSET
    nickname: str | UnsetType = UNSET
    who: int | UnsetType = UNSET  # whose nickname that is
    hand: Hand | UnsetType = UNSET
    rank: str | UnsetType = UNSET
    third: bool | int | UnsetType | None = UNSET  # whether a card is the third; in a reason, the third card's value
    total: int | UnsetType | None = UNSET
    player: int | UnsetType = UNSET
    banker: int | UnsetType = UNSET
    burned: int | UnsetType = UNSET
    last_hand: bool | UnsetType = UNSET
    amount: int | UnsetType = UNSET
    timed_out: bool | UnsetType = UNSET
    reason: str | UnsetType = UNSET
    winner: Winner | UnsetType = UNSET
    player_total: int | UnsetType = UNSET
    banker_total: int | UnsetType = UNSET
    natural: bool | UnsetType = UNSET
    bank: int | UnsetType = UNSET
    cut: int | UnsetType = UNSET
    count: int | UnsetType = UNSET


# People


class Named(Part):
    player: int
    nickname: str
    colour: int
    computer: bool


class Marked(Named, kw_only=True):
    team_number: int | UnsetType = UNSET  # an index into the table's `teams`


class Attendee(Marked):
    chips: int


class Bettor(Attendee):
    stakes: Stakes


class PaidBettor(Named):
    stakes: Stakes
    staked: int
    returned: int


class Placing(Attendee):
    place: int | None  # none without a bet of their own
    muted: bool
    playing: bool = True  # in this game, with a place or not
    removed: bool | UnsetType = UNSET  # since the game ended
    points: int = 0
    team: str | None = None
    # In an evening: their place in the heat or final in play, or else in the latest, and that heat's points.
    heat_place: int | UnsetType | None = UNSET
    heat_points: int | UnsetType = UNSET
    finalist: bool | UnsetType = UNSET  # or would be, if the final came now
    # In a party tournament, and an evening:
    out: Exit | UnsetType | None = UNSET
    moved: int | UnsetType = UNSET  # places gained in the last hand, or an evening's last heat
    backers: int | UnsetType = UNSET
    backed_by: list[Named] | UnsetType = UNSET


class Settlement(Part):
    round: int
    stakes: Stakes
    returns: Stakes
    staked: int
    returned: int


class Place(Part):
    """One entrant's own standing in a party tournament."""

    place: int | None  # none without a bet of their own
    of: int
    chips: int
    out: Exit | None
    from_cut: int | None  # chips ahead of the seventh or, if negative, behind the sixth
    missed: int
    may_rebuy: bool


class Points(Part):
    """One guest's own standing in an evening, after its latest heat."""

    points: int
    place: int
    of: int
    moved: int
    heat_place: int | None
    heat_of: int
    heat_points: int
    finalist: bool  # or would be, if the final came now
    from_final: int  # points behind the fifth


class Self(Marked):
    balance: int
    version: int
    stakes: Stakes
    ready: bool
    last: Settlement | None
    muted: bool
    playing: bool
    sits_out: bool
    refill_below: int
    team: str | None = None
    place: Place | None = None
    points: Points | None = None
    backing: int | None = None
    automatic: bool = False


class SpotTotal(Part):
    amount: int
    bettors: int


# The table and its shoe


class FormatTraits(Part):
    """What shared code and the browser ask of a format, in place of its name."""

    ends: bool = False  # it waits for Start, has a last hand and a stored result, and gives no refills
    sets_limits: bool = False  # and its own odds
    has_field: bool = False  # it keeps its entrants, with their places, rebuys and backers, as `party`
    needs_house_bank: bool = False
    has_heats: bool = False  # it lasts some minutes and not some hands, lets anyone in, and keeps `evening`


class Game(Part):
    """What a host can change from one game to the next."""

    format: str  # as the host's form names it
    tournament_rounds: int
    minutes: int
    style: str
    rebuys: bool


class Team(Part):
    name: str
    colour: int
    mark: str


class TeamPlacing(Team):
    place: int | None  # none until one of its members has been placed
    score: int
    gained: int  # in the latest heat
    members: int


class TableInfo(Part):
    slug: str
    name: str
    style: str
    status: str
    terms: Terms
    pace: str | None
    private: bool
    host: int | None
    door: str
    door_locked: bool
    filters_words: bool
    pinned: str  # an announcement, or nothing
    ending: str | None  # "finish" or "restart" once the hand in play is over, or "final" once the heat is
    next_game: Game
    tournament_rounds: int
    paused_by_operator: bool
    format: str
    format_traits: FormatTraits
    starting_stack: int
    rebuys: bool
    tournament_number: int
    minutes: int | None  # about how long a party tournament lasts, or at most an evening
    heats: int | None  # about how many an evening has
    teams: list[Team]
    team_rule: str
    logo: str | None
    sponsors: list[str]
    cohosts: list[int]
    unattended: bool  # no host has been there for two minutes, and the game waits for one, so any player may go on
    screens: int
    has_tv_address: bool
    cloth: str
    language: str  # of its TVs and notices; if empty, each TV has its own
    hide_invitation: bool
    practice: bool
    requires_sign_in: bool
    club: bool
    next_start: int | None  # when a club's next game starts by itself


class ShoeInfo(Part):
    id: str
    serial: int
    style: str
    decks: int
    burn_card: str
    burned: int
    cards_left: int


class SeedCounts(Part):
    pledged: int
    missing: int


Bead = tuple[int, int, Winner, bool, bool]  # column, row, winner, Player pair, Banker pair
BigMark = tuple[int, int, Winner, int]  # column, row, winner, ties
DerivedMark = tuple[int, int, bool]  # column, row, red


class RoadSummary(Part):
    opening_ties: int
    ask: dict[str, list[bool | None]]
    counts: dict[str, int]


class Roads(RoadSummary):
    beads: list[Bead]
    big: list[BigMark]
    big_eye: list[DerivedMark]
    small: list[DerivedMark]
    cockroach: list[DerivedMark]


class RoadEnd(Part):
    length: int
    last: list[list[int | bool | Winner]]  # the last mark, if there is one


class RoadEnds(RoadSummary):
    beads: RoadEnd
    big: RoadEnd
    big_eye: RoadEnd
    small: RoadEnd
    cockroach: RoadEnd


# Seats


class Seat(Named):
    leaving: bool
    warning: SeatLoss | None


class Unseated(Part):
    player: int
    reason: SeatLoss


class Cover(Part):
    player: int
    amount: int


class Circle(Part):
    seats: list[Seat | None]
    waiting: list[Named]
    unseated: list[Unseated]
    shoe_at: int
    banker: int | None
    punter: int | None
    bank: int
    given_up: int
    stage: Stage
    covers: list[Cover]


# A party tournament


class Party(Part):
    stage: PartyStage
    hands: int
    played: int
    final_from: int  # the hands played when the cut is made
    minimum: int  # of the hand in play, or else of the next
    entrants: int
    still_in: int
    cut: int | None  # the sixth stack, while more than six are in and the cut is to come
    rebuys_open: bool
    latecomers_open: bool


class Evening(Part):
    stage: EveningStage
    heat: int  # the one in play, or else the latest
    heats: int  # expected in all. In a break, the final is next if this is `heat`
    final_at: int  # expected
    ends_at: int  # at the latest
    break_ends_at: int
    stopped_at: int | None  # while a pause has stopped the clock
    late_stack: int  # with which someone can still enter this heat, or 0


class Entry(Attendee):
    how: str  # "rebuy" or "latecomer"


class Sealed(Part):
    placed: int
    yet_to_bet: int
    awaited: list[Marked]


class OpenBet(Bettor):
    automatic: bool


class OpenBets(Part):
    totals: dict[str, SpotTotal]
    bettors: list[OpenBet]
    # Who alone leads now, and would after each win if every side bet lost.
    leader: Named | None
    if_player: Named | None
    if_banker: Named | None
    deciding: bool


# A round


class FaceDown(Part):
    hand: Hand
    index: int


class FaceUp(FaceDown):
    card: str


class Turn(Named):
    number: int
    options: list[str]
    ends_at: int
    span_ms: int
    hand: Hand | None


class Outcome(Part):
    winner: Winner
    player_total: int
    banker_total: int
    winning_spots: list[str]
    bettors: list[PaidBettor]


class Proof(Part):
    """What the record adds to the earlier steps, so that a full room can check it without fetching it."""

    house_seed: str
    seeds: list[str | None]


class Opening(Part):
    """What is known of a round before any bet."""

    ends_at: int | None
    commitment: str
    shoe: str
    number: int
    remaining: list[int]
    last_hand: bool
    terms: Terms


class Round(Opening):
    id: int
    phase: Phase
    pledges: list[str] | None
    cards: list[FaceUp]
    face_down: list[FaceDown]
    turn: Turn | None
    result: Outcome | None
    open_bets: OpenBets | None

    @property
    def is_sealed(self) -> bool:
        return self.terms.sealed and self.phase is Phase.BETTING


class PublicState(Part):
    """All that anyone at a table may know of its game."""

    round: Round | None
    call: Call | None
    shoe_info: ShoeInfo | None
    roads: Roads
    circle: Circle | None
    seeds: SeedCounts
    party: Party | None
    evening: Evening | None

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and self.round.phase not in (Phase.RESULT, Phase.CANCELLED) else None
