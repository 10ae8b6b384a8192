"""How long a command's receipt is kept, so that commands which do nothing cannot fill the disk."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from table import protocol
from table.game.refusals import Refusal
from table.models import Receipt, Transfer
from table.services.common import clock, db, throttle
from table.services.play.transactions import TableTransaction

IDLE_RECEIPT_MS = clock.HOUR_MS
FREE_COMMANDS_PER_MINUTE = 60
HOST_COMMANDS_PER_MINUTE = 120
# Each of these stores a step, a notice or a line of the audit log, and costs its sender nothing.
_FREE_AND_UNTRACED = protocol.Colour | protocol.Back | protocol.Withdraw | protocol.Team | protocol.Host
FREE_COMMANDS = _FREE_AND_UNTRACED | protocol.Sit | protocol.Leave


class Trace(NamedTuple):
    """Taken before and after a command, it tells what the command changed."""

    transfers: int
    steps: int
    seeds: int
    ready: bool

    @classmethod
    def of(cls, transaction: TableTransaction, player: int) -> "Trace":
        play = transaction.state.play
        seeds = len(play.pledges) if play else 0
        if play and play.locked_at:
            seeds += sum(bool(entry.seed) for entry in play.pledges)
        return cls(
            transaction.books.ledger.moves,
            len(transaction.context.steps),
            seeds,
            transaction.books.positions[player].ready,
        )


def limit_free_commands(table: int, player: int, command: protocol.ClientCommand) -> None:
    """Before the command is carried out."""
    if isinstance(command, protocol.Host):
        _take(f"hosting {table} {player}", HOST_COMMANDS_PER_MINUTE)
    elif isinstance(command, FREE_COMMANDS):
        _take(f"free commands {table} {player}", FREE_COMMANDS_PER_MINUTE)


def _take(subject: str, most: int) -> None:
    """A subject names its table, whose lock is held, so two tables never wait for each other's counts."""
    if not throttle.Allowance(subject, most, 60_000).take():
        raise Refusal("rate_limited")


def expiry(table: int, player: int, command: protocol.ClientCommand, before: Trace, after: Trace) -> int | None:
    """None is for ever. One command too many that changed nothing is refused, which leaves no receipt at all."""
    if after.transfers > before.transfers:
        return None
    if after == before and not isinstance(command, _FREE_AND_UNTRACED | protocol.Chat):
        if not isinstance(command, FREE_COMMANDS):  # those were counted beforehand
            _take(f"free commands {table} {player}", FREE_COMMANDS_PER_MINUTE)
        return clock.now() + IDLE_RECEIPT_MS
    if command.moves_chips and not isinstance(command, FREE_COMMANDS):
        return None
    kept_ms: int = settings.KEEP_DAYS * clock.DAY_MS
    return clock.now() + kept_ms


def leave_with_transfer(transaction: TableTransaction, cause: str, fingerprint: str) -> int | None:
    """A bet's receipt can expire, since its transfer is kept for ever under a key that names the command."""
    is_marked = transaction.books.ledger.mark_latest(_first_key(cause), fingerprint)
    return clock.now() + IDLE_RECEIPT_MS if is_marked else None


def _first_key(cause: str) -> str:
    return f"{cause}:0"


def find(sent: Sequence[tuple[int, str, str]]) -> dict[tuple[int, str], str]:
    """Takes each command's player, id and cause. Gives the fingerprints of those that have been carried out."""
    keys = [{"player_id": player, "command_id": command_id} for player, command_id, _ in sent]
    found = {(player, command_id): mark for player, command_id, mark in db.matching(Receipt, keys, "fingerprint")}
    others = {_first_key(cause): (player, command_id) for player, command_id, cause in sent}
    for key, mark in db.matching(Transfer, [{"key": key} for key in others], "fingerprint"):
        found[others[key]] = mark
    return found
