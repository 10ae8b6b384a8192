"""Moves chips within one pot. Nothing else writes a balance or a transfer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from table.game.books import Purse, Reason
from table.game.refusals import Refusal
from table.models import Account, Transfer
from table.rules.bets import CHIP
from table.services.common import clock, db

WELCOME_CHIPS = 1000 * CHIP
# These move chips between a player's balance and the table. Only a result changes what the player has in all.
OF_PLAY = frozenset((Reason.BET, Reason.REFUND, Reason.PAYOUT, Reason.BANK_IN, Reason.BANK_OUT))


@dataclass(slots=True)
class Held:
    """An account that this transaction has locked."""

    id: int
    player_id: int | None
    balance: int
    version: int
    net: int
    rounds: int
    in_play: int = 0

    @property
    def purse(self) -> Purse:
        return Purse(self.balance, self.version)


HOUSE = None
_WRITTEN = ("id", "balance", "version", "net", "rounds", "in_play")


def public_house() -> int:
    return Account.objects.get_or_create(kind=Account.Kind.PUBLIC_HOUSE)[0].pk


class Ledger:
    """Use within one transaction: lock, move, then flush."""

    def __init__(self, house: int) -> None:
        self.house = house
        self.players: dict[int, Held] = {}
        self.moves = 0
        self._changed: dict[int, Held] = {}
        self._transfers: list[db.Row] = []

    def lock(self, players: Iterable[int]) -> None:
        """Name everyone in one call: taking locks in id order is what rules out a deadlock."""
        if wanted := [player for player in players if player not in self.players]:
            for held in self._hold("player_id IN %s", wanted):
                assert held.player_id
                self.players[held.player_id] = held

    def lock_account(self, account: int) -> Held:
        return self._hold("id = %s", account)[0]

    def _hold(self, which: str, value: object) -> list[Held]:
        columns = "id, player_id, balance, version, net, rounds, in_play"
        # `+ 0` keeps the planner off the index of the pot, which holds every public player.
        sql = f"SELECT {columns} FROM table_account WHERE {which} AND house_id + 0 = %s ORDER BY id"
        return [Held(*row) for row in db.run(sql, value, self.house, lock=True)]

    def open_account(self, player: int, chips: int) -> None:
        [(account,)] = db.run(
            "INSERT INTO table_account (kind, house_id, player_id, balance, version, net, rounds)"
            " VALUES (%s, %s, %s, 0, 0, 0, 0) RETURNING id",
            Account.Kind.PLAYER.value,
            self.house,
            player,
        )
        held = self.players[player] = Held(account, player, 0, 0, 0, 0)
        self.move(HOUSE, held, chips, Reason.WELCOME, f"welcome:{account}")

    def open_accounts(self, players: Sequence[int], chips: int) -> None:
        """For many at once, in two statements."""
        empty = {"kind": Account.Kind.PLAYER.value, "house_id": self.house, "balance": 0, "version": 0, "net": 0}
        db.insert(Account, [{**empty, "rounds": 0, "player_id": player} for player in players])
        self.lock(players)
        for held in map(self.players.__getitem__, players):
            self.move(HOUSE, held, chips, Reason.WELCOME, f"welcome:{held.id}")

    def move(
        self,
        source: Held | None,
        target: Held | None,
        amount: int,
        reason: Reason,
        key: str,
        round_id: int | None = None,
    ) -> None:
        if not amount:
            return
        if source and source.balance < amount:
            raise Refusal("insufficient_chips")
        for held, change in ((source, -amount), (target, amount)):
            if held:
                held.balance += change
                held.in_play -= change if held.player_id and reason in OF_PLAY else 0
                held.version += 1
                self._changed[held.id] = held
        self.moves += 1
        self._transfers.append(
            {
                "key": key,
                "source_id": source.id if source else self.house,
                "target_id": target.id if target else self.house,
                "amount": amount,
                "reason": reason,
                "round_id": round_id,
                "at": clock.now(),
                "fingerprint": None,
            }
        )

    def mark_latest(self, key: str, fingerprint: str) -> bool:
        """Makes the latest transfer a command's receipt, if it has this key."""
        if is_latest := bool(self._transfers) and self._transfers[-1]["key"] == key:
            self._transfers[-1]["fingerprint"] = fingerprint
        return is_latest

    def adjust(self, held: Held, change: int, reason: Reason, key: str, round_id: int | None = None) -> None:
        """Move chips from the house, or to it if `change` is negative."""
        source, target = (HOUSE, held) if change > 0 else (held, HOUSE)
        self.move(source, target, abs(change), reason, key, round_id)

    def empty(self, held: Held) -> None:
        """For an account that will not be used again."""
        self.adjust(held, -held.balance, Reason.CLOSE, f"close:{held.id}")

    def score(self, held: Held, net: int) -> None:
        held.net += net
        held.in_play += net
        held.rounds += 1
        self._changed[held.id] = held

    def flush(self) -> dict[int, Purse]:
        """Write it all, and return the purses of the players that it touched."""
        changed = list(self._changed.values())
        db.insert(Transfer, self._transfers)
        db.update(Account, [{name: getattr(held, name) for name in _WRITTEN} for held in changed])
        self._changed, self._transfers = {}, []
        return {held.player_id: held.purse for held in changed if held.player_id}
