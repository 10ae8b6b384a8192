"""Which private table gives way when the server has no room for another. One with a bet or a list never does."""

from collections import Counter

from django.db.models import Exists, Min, OuterRef, QuerySet

from table.models import Player, Table, Wager
from table.services.common import clock
from table.services.play.transactions import lock_table
from table.services.status import presence
from table.services.tables import controls

# Long enough to set a table up the day before a party.
GRACE_MS = 2 * clock.DAY_MS
# This many unplayed tables, made within an hour of one another, are not that many parties.
FLOOD_TABLES = 20


def make_room(running: QuerySet[Table], host: Player) -> bool:
    """Closes one of the `running` tables for this host, unless they have an unplayed one already."""
    unplayed = running.exclude(Exists(Wager.objects.filter(round__table=OuterRef("pk"), staked__gt=0)))
    if unplayed.filter(host=host).exists() or not (table := _least_needed(unplayed.exclude(members__on_list=True))):
        return False
    with lock_table(table) as transaction:
        if not unplayed.filter(pk=table).exists():  # a bet came while this waited for the table
            return False
        controls.close(transaction, "housekeeping (no room, and never played)")
    return True


def _least_needed(unplayed: QuerySet[Table]) -> int | None:
    tables = list(unplayed.annotate(made=Min("action__at", default=0)).values_list("pk", "host", "made"))
    held = Counter(host for _, host, _ in tables)
    watched = set(presence.watches().values_list("table", flat=True))
    watched_by_host = Counter(host for table, host, _ in tables if table in watched)
    candidates = []
    for table, host, made in tables:
        in_flood = sum(abs(made - other) <= clock.HOUR_MS for _, _, other in tables) >= FLOOD_TABLES
        forgotten = made < clock.now() - GRACE_MS
        if watched_by_host[host] > 1 if table in watched else (held[host] > 1 or in_flood or forgotten):
            candidates.append((not in_flood, -held[host], table in watched, made, table))
    return min(candidates)[-1] if candidates else None
