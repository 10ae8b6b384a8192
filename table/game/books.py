"""What the game needs from the world outside it: chips, and who is there."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple, Protocol

from table.game.state import Person
from table.game.terms import Stakes


class Reason(StrEnum):
    WELCOME = "welcome"
    REFILL = "refill"
    GRANT = "grant"
    TAKE = "take"
    TOP_UP = "top_up"
    RESET = "reset"
    ENTRY = "entry"
    CLOSE = "close"
    BET = "bet"
    REFUND = "refund"
    PAYOUT = "payout"
    BANK_IN = "bank_in"
    BANK_OUT = "bank_out"
    BANK_WIN = "bank_win"
    BANK_LOSS = "bank_loss"


class Backing(NamedTuple):
    """One player's stakes on the round in play."""

    person: Person
    stakes: Stakes


class Purse(NamedTuple):
    balance: int
    version: int


class Books(Protocol):
    def load(self, players: Iterable[int]) -> None:
        """Before moving or counting the chips of people who sent no command, name them all in one call."""

    def balance_of(self, player: int) -> int: ...

    def give_stack(self, player: int, chips: int) -> None:
        """On entering a game, or entering it again: the player's balance becomes this."""

    def waits_for_any(self, players: Collection[int]) -> bool:
        """Whether one of these is there, and has not pressed Ready."""

    def backings(self) -> list[Backing]: ...

    def highest_bettor(self, spot: str, passed_over: Collection[int]) -> Person | None:
        """Of equal bets, the one that reached the amount first."""

    def stakers(self, players: Collection[int]) -> set[int]:
        """Those of them who have a stake on the round in play."""

    def stakes_of(self, player: int) -> Stakes: ...

    def is_present(self, player: int) -> bool: ...

    def everyone_is_ready(self, recent_rounds: list[int], arrived_since: int) -> bool: ...

    def require(self, player: int, amount: int) -> None:
        """Refuse unless the player has this much."""

    def stake(self, player: int, stakes: Stakes) -> None: ...

    def take_back_last(self, player: int) -> None: ...

    def return_stakes(self, players: list[int]) -> None: ...

    def mark_ready(self, player: int) -> None: ...

    def fund_bank(self, player: int, amount: int) -> None: ...

    def risk_bank(self, player: int, covered: int) -> None:
        """Note the covered part of the bank as the banker's stake. No chips move."""

    def settle_bank(self, change: int) -> None: ...

    def return_bank(self, player: int) -> None: ...

    def settle(self, returns: dict[int, Stakes]) -> dict[int, Purse]:
        """Pay every backing what each of its spots returned."""
