"""What the lobby's socket is sent."""

from msgspec import Struct

from table.game.frames.parts import BigMark, Part


class Listing(Struct, tag="listing", frozen=True, forbid_unknown_fields=True):
    """One table as the lobby shows it. `name` and `about` are in the socket's language."""

    slug: str
    name: str
    about: str
    private: bool
    paused: bool
    players: int
    spectators: int
    big: tuple[BigMark, ...]
    opening_ties: int


class Lobby(Part, tag="lobby"):
    tables: list[Listing]
    player: int | None
    balance: int | None


class Unchanged(Part, tag="unchanged"):
    """The database has just been read, and all that was sent still holds."""
