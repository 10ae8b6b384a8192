"""The frames that a client may send; game/frames has the server's. docs/protocol.md is the reference."""

import hashlib
from enum import IntEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from table.game import frames
from table.game.refusals import Refusal
from table.game.state import COLOURS
from table.rules.bets import CHIP, SPOTS
from table.rules.proof import Hex64

MOST_CHIPS = 1_000_000_000
CHAT_CHARACTERS = 300

CommandId = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"^[^\x00]*\Z")]
RowId = Annotated[int, Meta(ge=0, lt=2**53)]
WholeChips = Annotated[int, Meta(ge=CHIP, le=MOST_CHIPS * CHIP, multiple_of=CHIP)]
Unit = Annotated[float, Meta(ge=-2, le=3)]  # a point in card widths and heights


class Close(IntEnum):
    """4000 to 4099: do not reconnect as you are. From 4100: reconnect."""

    SIGNED_OUT = 4001
    NO_SUCH_TABLE = 4004
    TOO_MANY_TABS = 4009
    RESTARTING = 4100
    DATABASE_DOWN = 4101
    SERVER_FULL = 4102
    FLOODING = 4103


class Sync(Struct, tag="sync"):
    pass


class Ping(Struct, tag="ping"):
    n: RowId = 0


class Odds(Struct, tag="odds"):
    pass


class Bend(Struct, tag="bend"):
    round: RowId
    index: Literal[0, 1, 2] = 0
    grip: tuple[Unit, Unit] = (0, 0)
    to: tuple[Unit, Unit] = (0, 0)


class ClientCommand(Struct, tag=str.lower):
    id: CommandId
    moves_chips: ClassVar[bool] = True  # the receipts of these are kept for ever

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    def fingerprint(self) -> str:
        return digest(self)


class InRound(ClientCommand):
    round: RowId


class Bet(InRound):
    stakes: Annotated[dict[str, Annotated[int, Meta(gt=0, le=MOST_CHIPS * CHIP)]], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if not self.stakes.keys() <= SPOTS.keys():
            raise ValueError("Unknown spot")


class Undo(InRound):
    pass


class Clear(InRound):
    pass


class Ready(InRound):
    moves_chips = False


class Refill(ClientCommand):
    pass


class Pledge(InRound):
    pledge: Hex64
    moves_chips = False


class Reveal(InRound):
    seed: Hex64
    moves_chips = False


class Chat(ClientCommand):
    text: str
    moves_chips = False


class Colour(ClientCommand):
    colour: Annotated[int, Meta(ge=0, lt=COLOURS)]
    moves_chips = False


class Back(ClientCommand):
    player: RowId
    moves_chips = False


class Withdraw(ClientCommand):
    """From this game and the later ones, until it is sent with `on` false."""

    on: bool = True
    moves_chips = False


class Enter(ClientCommand):
    """A club's party tournament, as a latecomer."""


class Team(ClientCommand):
    team: Annotated[str, Meta(max_length=200)]
    moves_chips = False


class Sit(ClientCommand):
    pass


class Leave(ClientCommand):
    pass


class Choice(InRound, kw_only=True):
    """An answer to a `turn`. With that turn's number, it can never answer a later one."""

    turn: RowId | UnsetType = UNSET  # unset, it leaves the fingerprints in stored receipts as they were


class Show(Choice):
    moves_chips = False


class Deal(Choice):
    moves_chips = False


class Bank(Choice):
    amount: Annotated[int, Meta(ge=0, lt=2**53)] | None = None


class Cover(Choice):
    amount: WholeChips


class Banco(Choice):
    pass


class Pass(Choice):
    pass


class Draw(Choice):
    pass


class Stand(Choice):
    pass


class Host(ClientCommand, dict=True):
    action: Annotated[str, Meta(max_length=32)]

    @cached_property
    def arguments(self) -> dict[str, Any]:
        """The frame as it was sent, which the parser puts here. Each action declares its own fields."""
        return {}


StakeChange = Bet | Undo | Clear | Ready
AnyCommand = (
    StakeChange | Refill | Pledge | Reveal | Chat | Colour | Back | Withdraw | Enter | Team | Sit | Leave
    | Show | Deal | Bank | Cover | Banco | Pass | Draw | Stand | Host
)  # fmt: skip
Incoming = Sync | Ping | Odds | Bend | AnyCommand


def digest(command: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(command, order="sorted"), digest_size=12).hexdigest()


def refused(command_id: str | None, refusal: Refusal) -> frames.WireFrame:
    limit = UNSET if refusal.limit is None else refusal.limit
    return frames.wire(frames.Refused(command_id, refusal.code, refusal.message, limit, refusal.reason or UNSET))


def encode(frame: Any) -> bytes:
    return msgspec.json.encode(frame)
