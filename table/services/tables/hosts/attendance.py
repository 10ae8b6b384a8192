"""Whether a table's hosts have been gone for so long that its players may carry on without them."""

from table.models import Table
from table.services.play.transactions import TableTransaction
from table.services.status import presence

AWAY_MS = 120_000


def take(transaction: TableTransaction) -> None:
    """The dealer calls it between rounds, and last of all before the table sleeps."""
    table, now = transaction.table, transaction.context.now
    if not table.is_private or table.status == Table.Status.CLOSED:
        return
    there = presence.has_any(table.pk, [table.host_id or 0, *table.cohosts])
    since = None if there else min(table.hosts_away_since or now, now)  # the clock may have been set back
    transaction.set(hosts_away_since=since)
    # A club's games count towards its season, so only its schedule and its hosts begin one.
    is_between_club_games = table.is_club and table.status in (Table.Status.WAITING, Table.Status.FINISHED)
    is_held_up = (table.status != Table.Status.OPEN or table.host_deals) and not is_between_club_games
    waits_for_host = is_held_up and not table.paused_by_operator
    unattended = waits_for_host and since is not None and (table.unattended or now - since >= AWAY_MS)
    if unattended != table.unattended:
        transaction.set(unattended=unattended)
        transaction.announce_table()


def note_host(transaction: TableTransaction) -> None:
    """A host who has just done something is there, however briefly."""
    transaction.set(hosts_away_since=transaction.context.now)
    if transaction.table.unattended:
        transaction.set(unattended=False)
        transaction.announce_table()
