"""What a computer player knows, and what it can ask for."""

from typing import NamedTuple

from table.game import frames
from table.game.frames import parts
from table.game.terms import Stakes, Terms
from table.rules import fairness
from table.rules.bets import CHIP

USUAL_BETS_PER_STACK = 50  # just under the chip that a page picks first, so a person usually gets the squeeze


class Move(NamedTuple):
    """A command's type and arguments."""

    action: str
    stakes: Stakes | None = None
    amount: int | None = None


class SeatView(NamedTuple):
    """No more than a person in that seat would be sent: every part comes from the gate, or is the player's own."""

    table: parts.PublicState
    player: int
    starting_stack: int
    balance: int
    stakes: Stakes
    last: parts.Settlement | None = None
    peek: frames.Peek | None = None
    rivals: tuple[int, ...] = ()  # in a party tournament, the others' chips after the last hand, largest first

    @property
    def round(self) -> parts.Round:
        assert self.table.round
        return self.table.round

    @property
    def terms(self) -> Terms:
        return self.round.terms

    @property
    def usual(self) -> int:
        """An ordinary stake at this table."""
        if self.terms.compulsory:
            return self.terms.minimum
        return max(self.terms.minimum, self.starting_stack // USUAL_BETS_PER_STACK // CHIP * CHIP)

    def afford(self, wanted: int) -> int:
        """The nearest stake that the limits and the balance allow, or 0 if there is none."""
        amount = min(max(wanted, self.terms.minimum), self.terms.maximum, self.balance) // CHIP * CHIP
        return amount if amount >= self.terms.minimum or self.terms.compulsory else 0

    def whim(self, about: str, choices: int) -> int:
        return whim(self.round.commitment, self.player, about, choices)


def whim(commitment: str, player: int, about: str, choices: int) -> int:
    """Chance that needs no memory: the same question in the same round always gets the same answer."""
    return int(fairness.digest("whim", commitment, player, about)[:8], 16) % choices
