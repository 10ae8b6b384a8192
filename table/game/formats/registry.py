"""The formats by the name that the host's form sends, in the order in which it offers them."""

from table.game.formats.base import Format
from table.game.formats.open import Open
from table.game.formats.party.format import PartyTournament
from table.game.formats.simple import Simple

FORMATS: dict[str, type[Format]] = {"party": PartyTournament, "open": Open, "rounds": Simple}


def stored_name(name: str) -> str:
    """The first two formats are stored, and sent, with no name. The number of hands tells them apart."""
    return "" if name in ("open", "rounds") else name


def stored_as(name: str, hands: int) -> type[Format]:
    return FORMATS[name or ("rounds" if hands else "open")]
