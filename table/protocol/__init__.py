"""The frames that a client may send; game/frames has the server's. docs/protocol.md is the reference."""

import hashlib
import re
from enum import IntEnum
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
        return hashlib.blake2b(msgspec.json.encode(self, order="sorted"), digest_size=12).hexdigest()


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


class Host(ClientCommand):
    action: Annotated[str, Meta(max_length=32)]
    player: RowId | None = None
    amount: WholeChips | None = None
    pace: Literal["relaxed", "standard", "speed"] | None = None
    minimum: WholeChips | None = None
    maximum: WholeChips | None = None
    # Unset, these leave the fingerprints in stored receipts as they were.
    text: Annotated[str, Meta(max_length=2000)] | UnsetType = UNSET
    line: RowId | UnsetType = UNSET
    on: bool | UnsetType = UNSET


StakeChange = Bet | Undo | Clear | Ready
AnyCommand = (
    StakeChange | Refill | Pledge | Reveal | Chat | Colour | Back | Sit | Leave
    | Show | Deal | Bank | Cover | Banco | Pass | Draw | Stand | Host
)  # fmt: skip
Incoming = Sync | Ping | Odds | Bend | AnyCommand


class Unreadable(Struct):
    id: str | None
    refusal: Refusal


class _OnlyId(Struct):
    id: CommandId


_decode = msgspec.json.Decoder(Incoming).decode
_decode_id = msgspec.json.Decoder(_OnlyId).decode
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[\[\]{}]', re.DOTALL)


def parse(text: str | None, most_bytes: int, most_depth: int) -> Incoming | Unreadable:
    """Any input gives a frame or a refusal. `text` is None for a binary frame."""
    if text is None:
        return _unreadable(None, "Send JSON in a text frame.")
    data = text[: most_bytes + 1].encode(errors="replace")
    if len(data) > most_bytes:
        return _unreadable(None, f"A frame may be {most_bytes:,} bytes at most.")
    if _nests_deeper(text, most_depth):
        return _unreadable(None, f"A frame may nest {most_depth} levels at most.")
    try:
        frame: Incoming = _decode(data)
    except msgspec.DecodeError as error:
        return _unreadable(_id_in(data), str(error)[:200])
    return frame


def _nests_deeper(text: str, most: int) -> bool:
    if text.count("[") + text.count("{") <= most:
        return False
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > most:
            return True
    return False


def _id_in(data: bytes) -> str | None:
    try:
        return _decode_id(data).id
    except msgspec.DecodeError:
        return None


def _unreadable(command_id: str | None, message: str) -> Unreadable:
    return Unreadable(command_id, Refusal("bad_request", message))


def refused(command_id: str | None, refusal: Refusal) -> frames.WireFrame:
    limit = UNSET if refusal.limit is None else refusal.limit
    return frames.wire(frames.Refused(command_id, refusal.code, refusal.message, limit, refusal.reason or UNSET))


def encode(frame: Any) -> bytes:
    return msgspec.json.encode(frame)
