"""Bounds how fast one person changes their stakes, on all their sockets and tables: each change is stored for good."""

from collections import Counter
from collections.abc import Iterable

from table import protocol
from table.services.common import clock, throttle
from table.services.play.transactions import TableTransaction

FREE_IN_A_ROUND = 12  # so that the limit keeps up with a table, however fast it deals
MOST_BEYOND, WINDOW_MS = 150, 30_000
MOST_AN_HOUR = 9000  # on PostgreSQL a change keeps about 700 bytes
ID_BYTES = 40  # an id is stored four times, so a long one counts as several changes

Limited = protocol.Bet | protocol.Undo  # a player can always clear their stakes, or say that they are ready


def over_the_limit(transaction: TableTransaction, commands: Iterable[tuple[int, protocol.ClientCommand]]) -> set[int]:
    """Counts a batch's new commands, and returns the players whose bets in it must wait."""
    counts: Counter[int] = Counter()
    for player, command in commands:
        if isinstance(command, protocol.StakeChange):
            counts[player] += 1 + (len(command.id.encode()) - 1) // ID_BYTES
    over = set()
    for player, count in sorted(counts.items()):  # other tables lock these counts too
        beyond = count - max(FREE_IN_A_ROUND - transaction.books.positions[player].changes, 0)
        allowances = (
            throttle.Allowance(f"stake changes {player}", MOST_BEYOND, WINDOW_MS),
            throttle.Allowance(f"hourly stake changes {player}", MOST_AN_HOUR, clock.HOUR_MS),
        )
        if beyond > 0 and not all(allowance.take(beyond) for allowance in allowances):
            over.add(player)
    return over
