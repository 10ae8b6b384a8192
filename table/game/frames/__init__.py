"""Every frame that the server sends. A released field stays for ever, so frames only gain fields.

docs/protocol.md explains them, and `make generated` makes the browser's types from them.
"""

from typing import Any, NewType

import msgspec
from msgspec import UNSET, UnsetType

from table.game.frames import parts
from table.game.frames.lobby import Listing, Lobby, Unchanged
from table.game.frames.parts import Part
from table.game.state import Frame
from table.game.terms import Stakes as StakesBySpot
from table.game.terms import Terms
from table.rules.coup import Hand, Winner

# Steps: numbered, stored, and the same for every viewer


class Step(Part, kw_only=True):
    at: int = 0  # `GameContext.emit` fills these in
    seq: int = 0
    call: parts.Call | UnsetType = UNSET
    circle: parts.Circle | UnsetType | None = UNSET
    party: parts.Party | UnsetType = UNSET


class NewShoe(Step, tag="shoe"):
    shoe_info: parts.ShoeInfo
    roads: parts.Roads


class Betting(Step, tag="betting"):
    round: int
    ends_at: int | None
    commitment: str
    shoe: str
    number: int
    remaining: list[int]
    last_hand: bool
    terms: Terms


class Locked(Step, tag="locked"):
    round: int
    pledges: list[str]
    open_bets: parts.OpenBets | UnsetType = UNSET


class Dealt(Step, tag="dealt"):
    round: int
    hand: Hand
    index: int


class CardShown(Dealt, tag="card"):
    card: str


class Turn(Step, tag="turn"):
    round: int
    player: int
    nickname: str
    colour: int
    computer: bool
    number: int
    options: list[str]
    ends_at: int
    span_ms: int
    hand: Hand | None


class Choice(Step, tag="choice"):
    round: int
    player: int
    nickname: str
    action: str
    timed_out: bool = False
    computer: bool = False


class Result(Step, tag="result"):
    round: int
    winner: Winner
    player_total: int
    banker_total: int
    winning_spots: list[str]
    bettors: list[parts.PaidBettor]
    proof: parts.Proof
    road_ends: parts.RoadEnds
    shoe_info: parts.ShoeInfo
    seeds: parts.SeedCounts


class Cancelled(Step, tag="cancelled"):
    round: int


class TableChanged(Step, tag="table"):
    table: parts.TableInfo


class Seats(Step, tag="seats"):
    pass


class LastHand(Step, tag="last_hand"):
    pass


class TournamentMoved(Step, tag="tournament"):
    entry: parts.Entry | UnsetType = UNSET  # the first of `entries`
    entries: list[parts.Entry] | UnsetType = UNSET  # the first 20 of those who `entered`
    entered: int | UnsetType = UNSET
    evening: parts.Evening | UnsetType = UNSET


class EveningMoved(Step, tag="evening"):
    """Its stage or its clock. With `fresh`, a heat or the final begins, and every `place` and backing is void."""

    evening: parts.Evening
    fresh: bool = False


# To everyone, without a number


class Stakes(Part, tag="stakes"):
    round: int | None
    totals: dict[str, parts.SpotTotal]
    bettors: list[parts.Bettor]
    latest: list[parts.Bettor]
    ready: list[int]
    sealed: parts.Sealed | UnsetType = UNSET


class Present(Part, tag="present"):
    players: int
    spectators: int
    people: list[parts.Attendee]
    computers: int  # of the players
    sitting_out: list[int]  # of the people


class Standings(Part, tag="standings"):
    played: int
    members: int
    rows: list[parts.Placing]
    final: bool = False  # they are the game's stored result, and no longer change
    ended_at: int | UnsetType = UNSET  # of that game
    placed: int | UnsetType = UNSET  # how many have a place in it
    teams: list[parts.TeamPlacing] = []
    heats_played: int = 0  # and scored
    heat_winners: list[parts.Named] = []  # of an evening's latest heat; the first 20
    draws: list[parts.Named] = []  # for prizes, in order


class Chat(parts.Marked, tag="chat"):
    line: int
    text: str
    at: int
    reaction: bool


class ChatRemoved(Part, tag="chat_removed"):
    line: int


class Bend(Part, tag="bend"):
    round: int
    index: int
    grip: tuple[float, float]
    to: tuple[float, float]


class Announcement(Part, tag="announcement"):
    text: str


class ToppedUp(Part, tag="topped_up"):
    player: int
    nickname: str
    amount: int
    computer: bool = False


class Recovery(parts.Named, tag="recovery"):
    """A host made a link to this guest's place or, if `used`, the place has moved to another browser."""

    used: bool


class Renamed(parts.Named, tag="renamed"):
    """Show this name wherever the player appears. For someone deleted or removed it is a dash."""

    imposed: bool  # by the operator
    by_host: bool = False


class Heartbeat(Part, tag="heartbeat"):
    seq: int
    now: int
    waiting: bool


# To one player's tabs


class Door(Part, tag="door"):
    """To hosts: someone has come to the door, asked for a place, or been answered."""


class Settled(parts.Settlement, tag="settled"):
    balance: int
    version: int


class Peek(Part, tag="peek"):
    round: int
    hand: Hand
    index: int
    cards: list[str]


class Place(parts.Place, tag="place"):
    pass


class Points(parts.Points, tag="points"):
    pass


class Balance(Part, tag="balance"):
    balance: int
    version: int


class You(Balance, tag="you"):
    round: int | None
    stakes: StakesBySpot
    ready: bool
    automatic: bool  # the stake was made for a player who did not bet


# To one socket


class Snapshot(parts.PublicState, tag="snapshot"):
    seq: int
    now: int
    table: parts.TableInfo
    chat: list[Chat]
    stakes: Stakes
    present: Present
    you: parts.Self | None
    standings: Standings | UnsetType = UNSET


class Ack(You, tag="ack"):
    id: str
    link: str | UnsetType = UNSET


class Refused(Part, tag="refused"):
    id: str | None
    code: str
    message: str
    limit: int | UnsetType = UNSET
    reason: str | UnsetType = UNSET


class Pong(Part, tag="pong"):
    n: int
    now: int


class SpotOdds(Part):
    win: float
    push: float
    edge: float
    exact_edge: str


class Odds(Part, tag="odds"):
    round: int | None
    cards: int
    spots: dict[str, SpotOdds]


AnyStep = (
    NewShoe
    | Betting
    | Locked
    | Dealt
    | CardShown
    | Turn
    | Choice
    | Result
    | Cancelled
    | TableChanged
    | Seats
    | LastHand
    | TournamentMoved
    | EveningMoved
)
Outgoing = (
    AnyStep | Stakes | Present | Standings | Chat | ChatRemoved | Bend | Announcement | ToppedUp | Recovery | Renamed
    | Heartbeat | Door | Settled | Peek | Place | Points | Balance | You | Snapshot | Ack | Refused
    | Pong | Odds | Lobby | Listing | Unchanged
)  # fmt: skip

# A frame as plain JSON values, which is how it is stored and passed between processes. Only `wire` makes one, and
# sockets take nothing else, so a frame built by hand is a type error.
WireFrame = NewType("WireFrame", Frame)


def wire(frame: Outgoing) -> WireFrame:
    return WireFrame(plain(frame))


def plain(part: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(part))
