"""The game's `Books`, kept in the database: the bets on one table's round, and its bank."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import msgspec

from table.game.books import Backing, Purse, Reason
from table.game.refusals import Refusal
from table.game.state import Person, TableState
from table.game.terms import Stakes
from table.models import Account, Bet, Table, Wager
from table.rules import chemin
from table.services.common import clock, db
from table.services.identity import people
from table.services.money.ledger import HOUSE, Held, Ledger
from table.services.status import presence, readiness

read_stakes = msgspec.json.Decoder(Stakes).decode


@dataclass(slots=True)
class Position:
    """A player's wager on the round in play."""

    stakes: Stakes = field(default_factory=dict)
    ready: bool = False
    changes: int = 0
    returns: Stakes | None = None
    balance: int | None = None


class TableBooks:
    def __init__(self, table: Table, state: TableState) -> None:
        self.table, self.state = table, state
        self.ledger = Ledger(table.house_id)
        self.positions: dict[int, Position] = {}
        self.changed: set[int] = set()
        self._unwritten: set[int] = set()
        self._new_bets: list[db.Row] = []
        self.set_cause(f"step:{table.pk}:{table.seq}")

    def set_cause(self, cause: str) -> None:
        """Transfers are keyed by what caused them, so the database refuses the same cause twice."""
        self._keys = (f"{cause}:{number}" for number in count())

    def next_key(self) -> str:
        return next(self._keys)

    @property
    def round_id(self) -> int | None:
        return self.state.play.id if self.state.play else None

    def load(self, players: Iterable[int]) -> None:
        players = list(players)
        self.ledger.lock(players)  # also of those whose stakes `backings` has read
        wanted = [player for player in players if player not in self.positions]
        self.positions.update((player, Position()) for player in wanted)
        if wanted and self.round_id:
            which = "round_id = %s AND player_id IN %s"
            stored = db.run(
                f"SELECT player_id, stakes, ready, changes FROM table_wager WHERE {which}", self.round_id, wanted
            )
            for player, stakes, *rest in stored:
                self.positions[player] = Position(read_stakes(stakes), *rest)

    def balance_of(self, player: int) -> int:
        return self.ledger.players[player].balance

    def give_stack(self, player: int, chips: int) -> None:
        self.load([player])
        change = chips - self.balance_of(player)
        self.ledger.adjust(self.ledger.players[player], change, Reason.ENTRY, self.next_key())

    def waits_for_any(self, players: Collection[int]) -> bool:
        return readiness.waits_for_any(self.table, self.round_id or 0, players)

    def backings(self) -> list[Backing]:
        self._write_wagers()
        found = []
        for *who, stored, ready, changes in db.run(
            f"SELECT {people.COLUMNS}, stakes, ready, changes FROM table_wager w"
            f" JOIN table_player p ON p.id = w.player_id {people.JOIN}"
            " WHERE round_id = %s AND staked > 0 ORDER BY w.id",
            self.table.pk,
            self.round_id,
        ):
            position = self.positions.setdefault(who[0], Position(read_stakes(stored), ready, changes))
            found.append(Backing(people.read(who), position.stakes))
        return found

    def highest_bettor(self, spot: str, passed_over: Collection[int]) -> Person | None:
        backers = [each for each in self.backings() if spot in each.stakes and each.person.id not in passed_over]
        if not backers:
            return None
        most = max(backing.stakes[spot] for backing in backers)
        equals = {person.id: person for person, stakes in backers if stakes[spot] == most}
        self._write_bets()  # automatic ones are made in the same step as the lock
        bets = Bet.objects.filter(round=self.round_id, player__in=equals, taken_back=False).order_by("pk")
        reached = {player: pk for pk, player, stakes in bets.values_list("pk", "player", "stakes") if spot in stakes}
        return equals[min(reached, key=reached.__getitem__)]

    def stakers(self, players: Collection[int]) -> set[int]:
        found = {player for player in players if player in self.positions and self.positions[player].stakes}
        if unread := [player for player in players if player not in self.positions]:
            sql = "SELECT player_id FROM table_wager WHERE round_id = %s AND player_id IN %s AND staked > 0"
            found.update(player for (player,) in db.run(sql, self.round_id, unread))
        return found

    def stakes_of(self, player: int) -> Stakes:
        return self.positions[player].stakes

    def is_present(self, player: int) -> bool:
        return player in self.state.computers or presence.has_any(self.table.pk, [player])

    def everyone_is_ready(self, recent_rounds: list[int], arrived_since: int) -> bool:
        return readiness.everyone_is_ready(self.table, self.round_id or 0, recent_rounds, arrived_since)

    def require(self, player: int, amount: int) -> None:
        if self.ledger.players[player].balance < amount:
            raise Refusal("insufficient_chips")

    def stake(self, player: int, stakes: Stakes) -> None:
        self._adjust(self.ledger.players[player], -sum(stakes.values()), Reason.BET)
        placed = self.positions[player].stakes
        self._restake(player, placed | {spot: placed.get(spot, 0) + amount for spot, amount in stakes.items()})
        self._new_bets.append(
            {"round_id": self.round_id, "player_id": player, "stakes": stakes, "at": clock.now(), "taken_back": False}
        )

    def take_back_last(self, player: int) -> None:
        self._write_bets()
        bet = Bet.objects.filter(round=self.round_id, player=player, taken_back=False).order_by("pk").last()
        if bet:
            Bet.objects.filter(pk=bet.pk).update(taken_back=True)
            self._adjust(self.ledger.players[player], sum(bet.stakes.values()), Reason.REFUND)
            self._restake(player, Counter(self.positions[player].stakes) - Counter(bet.stakes))

    def return_stakes(self, players: list[int]) -> None:
        self.ledger.lock(players)
        self._write_bets()
        Bet.objects.filter(round=self.round_id, player__in=players).update(taken_back=True)
        for player in players:
            if stakes := self.positions[player].stakes:
                self._adjust(self.ledger.players[player], sum(stakes.values()), Reason.REFUND)
                self._restake(player, {})

    def mark_ready(self, player: int) -> None:
        self.positions[player].ready = True
        self.positions[player].changes += 1
        self._note_change([player])

    def _restake(self, player: int, stakes: Stakes) -> None:
        self.positions[player] = Position(dict(stakes), changes=self.positions[player].changes + 1)
        self._note_change([player])

    def _note_change(self, players: Collection[int]) -> None:
        self.changed.update(players)
        self._unwritten.update(players)

    def _adjust(self, held: Held, change: int, reason: Reason) -> None:
        self.ledger.adjust(held, change, reason, self.next_key(), self.round_id)

    @cached_property
    def _bank(self) -> Held:
        return self.ledger.lock_account(self.table.bank_id)

    def fund_bank(self, player: int, amount: int) -> None:
        self.ledger.move(
            self.ledger.players[player], self._bank, amount, Reason.BANK_IN, self.next_key(), self.round_id
        )
        Account.objects.filter(pk=self._bank.id).update(holder=player)

    def risk_bank(self, player: int, covered: int) -> None:
        self._restake(player, {chemin.BANK: covered})

    def settle_bank(self, change: int) -> None:
        self._adjust(self._bank, change, Reason.BANK_WIN if change > 0 else Reason.BANK_LOSS)

    def return_bank(self, player: int) -> None:
        owner = self.ledger.players[player]
        self.ledger.move(self._bank, owner, self._bank.balance, Reason.BANK_OUT, self.next_key(), self.round_id)
        Account.objects.filter(pk=self._bank.id).update(holder=None)

    def settle(self, returns: dict[int, Stakes]) -> dict[int, Purse]:
        self.ledger.lock(returns)
        for player, by_spot in returns.items():
            held, position = self.ledger.players[player], self.positions[player]
            paid = sum(amount for spot, amount in by_spot.items() if spot != chemin.BANK)  # that part is in the bank
            self.ledger.move(HOUSE, held, paid, Reason.PAYOUT, f"payout:{self.round_id}:{player}", self.round_id)
            self.ledger.score(held, sum(by_spot.values()) - sum(position.stakes.values()))
            position.returns, position.balance = by_spot, held.balance + held.in_play
        self._note_change(returns)
        if self.table.is_private and self.state.play and (bettors := returns.keys() - self.state.play.automatic.keys()):
            first_timers = "table_id = %s AND player_id IN %s AND NOT has_bet"
            db.run(f"UPDATE table_member SET has_bet = true WHERE {first_timers}", self.table.pk, bettors)
        return {player: self.ledger.players[player].purse for player in returns}

    def drop_empty_wagers(self, round_id: int) -> None:
        """Those of players who only pressed Ready, or took everything back."""
        db.run("DELETE FROM table_wager WHERE round_id = %s AND staked = 0", round_id)

    def _write_bets(self) -> None:
        db.insert(Bet, self._new_bets)
        self._new_bets = []

    def _write_wagers(self) -> None:
        rows = [
            {
                "round_id": self.round_id,
                "player_id": player,
                "table_id": self.table.pk,
                "stakes": position.stakes,
                "staked": sum(position.stakes.values()),
                "ready": position.ready,
                "changes": position.changes,
                "returns": position.returns,
                "returned": None if position.returns is None else sum(position.returns.values()),
                "balance": position.balance,
            }
            for player, position in self.positions.items()
            if player in self._unwritten
        ]
        self._unwritten = set()
        db.insert(Wager, rows, replace_on=("player_id", "round_id"))

    def flush(self) -> dict[int, Purse]:
        self._write_bets()
        self._write_wagers()
        return self.ledger.flush()
