"""The formats by the name that the host's form sends, in the order in which it offers them."""

from table.game.formats.base import Format
from table.game.formats.evening.format import WholeEvening
from table.game.formats.open import Open
from table.game.formats.party.format import PartyTournament
from table.game.formats.simple import Simple

FORMATS: dict[str, type[Format]] = {"party": PartyTournament, "evening": WholeEvening, "open": Open, "rounds": Simple}


def stored_name(name: str) -> str:
    """An open table and a simple tournament are stored, and sent, with no name. Their hands tell them apart."""
    return "" if name in ("open", "rounds") else name


def full_name(stored: str, hands: int) -> str:
    return stored or ("rounds" if hands else "open")


def stored_as(name: str, hands: int) -> type[Format]:
    return FORMATS[full_name(name, hands)]
