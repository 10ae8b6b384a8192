"""`Books` in memory, for playing with no database. services/play/books.py is its twin, and a test holds them equal."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from table.game.books import Backing, Purse
from table.game.refusals import Refusal
from table.game.state import Person, TableState
from table.game.terms import Stakes
from table.rules.chemin import BANK


@dataclass
class _Round:
    stakes: dict[int, Stakes] = field(default_factory=dict)  # in the order in which people first acted
    bets: list[tuple[int, Stakes]] = field(default_factory=list)  # those that stand, oldest first
    ready: set[int] = field(default_factory=set)


class MemoryBooks:
    def __init__(self, state: TableState) -> None:
        self.state = state
        self.people: dict[int, Person] = {}
        self.purses: dict[int, Purse] = {}
        self.arrivals: dict[int, int] = {}  # who is present, and since when
        self.bank = 0
        self._rounds: dict[int, _Round] = {}

    def open_account(self, person: Person, chips: int) -> None:
        self.people[person.id], self.purses[person.id] = person, Purse(0, 0)
        self._adjust(person.id, chips)

    @property
    def _round(self) -> _Round:
        assert self.state.play
        return self._rounds.setdefault(self.state.play.id, _Round())

    def _adjust(self, player: int, change: int) -> None:
        self.require(player, -change)
        balance, version = self.purses[player]
        self.purses[player] = Purse(balance + change, version + bool(change))

    def _restake(self, player: int, stakes: Stakes) -> None:
        self._round.stakes[player] = dict(stakes)
        self._round.ready.discard(player)

    def load(self, players: Iterable[int]) -> None:
        return

    def balance_of(self, player: int) -> int:
        return self.purses[player].balance

    def give_stack(self, player: int, chips: int) -> None:
        self._adjust(player, chips - self.balance_of(player))

    def waits_for_any(self, players: Collection[int]) -> bool:
        return not (self.arrivals.keys() - self._round.ready).isdisjoint(players)

    def backings(self) -> list[Backing]:
        return [Backing(self.people[player], stakes) for player, stakes in self._round.stakes.items() if stakes]

    def highest_bettor(self, spot: str, passed_over: Collection[int]) -> Person | None:
        last_bet = {player: order for order, (player, stakes) in enumerate(self._round.bets) if spot in stakes}
        best = min(
            last_bet.keys() - passed_over,
            key=lambda player: (-self.stakes_of(player)[spot], last_bet[player]),
            default=None,
        )
        return None if best is None else self.people[best]

    def stakers(self, players: Collection[int]) -> set[int]:
        return {player for player in players if self.stakes_of(player)}

    def stakes_of(self, player: int) -> Stakes:
        return self._round.stakes.get(player, {})

    def is_present(self, player: int) -> bool:
        return player in self.arrivals or player in self.state.computers

    def everyone_is_ready(self, recent_rounds: list[int], arrived_since: int) -> bool:
        recent = [self._rounds[number].stakes for number in recent_rounds if number in self._rounds]
        awaited = {
            player
            for player, arrived_at in self.arrivals.items()
            if arrived_at >= arrived_since or any(stakes.get(player) for stakes in recent)
        }
        return bool(self.backings()) and awaited <= self._round.ready

    def require(self, player: int, amount: int) -> None:
        if self.purses[player].balance < amount:
            raise Refusal("insufficient_chips")

    def stake(self, player: int, stakes: Stakes) -> None:
        self._adjust(player, -sum(stakes.values()))
        self._restake(player, Counter(self.stakes_of(player)) + Counter(stakes))
        self._round.bets.append((player, stakes))

    def take_back_last(self, player: int) -> None:
        if own := [order for order, (bettor, _) in enumerate(self._round.bets) if bettor == player]:
            _, stakes = self._round.bets.pop(own[-1])
            self._adjust(player, sum(stakes.values()))
            self._restake(player, Counter(self.stakes_of(player)) - Counter(stakes))

    def return_stakes(self, players: list[int]) -> None:
        self._round.bets = [bet for bet in self._round.bets if bet[0] not in players]
        for player in self.stakers(players):
            self._adjust(player, sum(self.stakes_of(player).values()))
            self._restake(player, {})

    def mark_ready(self, player: int) -> None:
        self._round.stakes.setdefault(player, {})
        self._round.ready.add(player)

    def fund_bank(self, player: int, amount: int) -> None:
        self._adjust(player, -amount)
        self.bank += amount

    def risk_bank(self, player: int, covered: int) -> None:
        self._restake(player, {BANK: covered})

    def settle_bank(self, change: int) -> None:
        self.bank += change

    def return_bank(self, player: int) -> None:
        self._adjust(player, self.bank)
        self.bank = 0

    def settle(self, returns: dict[int, Stakes]) -> dict[int, Purse]:
        for player, by_spot in returns.items():
            self._adjust(player, sum(amount for spot, amount in by_spot.items() if spot != BANK))
        return {player: self.purses[player] for player in returns}
