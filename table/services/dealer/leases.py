"""Which dealer has which table."""

from math import ceil

from django.db.models import QuerySet

from table.game.deadlines import SKEW_MS
from table.models import Dealer, Table
from table.services.common import clock, db
from table.services.status import presence

LEASE_MS = 3000


def _unexpired() -> tuple[int, int]:
    """A lease that ends later than a fresh one would was left before the clock went back."""
    return clock.now() + 1, clock.now() + LEASE_MS + SKEW_MS


def live_dealers() -> QuerySet[Dealer]:
    return Dealer.objects.filter(expires_at__range=_unexpired())


def renew(dealer: str) -> dict[int, int]:
    """Stay alive, take or shed tables to reach a fair share, and return the poke count of each table held."""
    now = clock.now()
    # In plain SQL: this runs twice a second, even when nobody is there.
    wanted = db.run(
        "SELECT id, dealer, pokes FROM table_table WHERE awake UNION SELECT id, dealer, pokes FROM table_table"
        " WHERE status <> %s AND id IN (SELECT table_id FROM table_watch WHERE expires_at BETWEEN %s AND %s)"
        " ORDER BY 1",
        *(Table.Status.CLOSED.value, now + 1, now + presence.WATCH_MS + SKEW_MS),
    )
    if not wanted:
        return {}
    with db.writing():
        db.insert(Dealer, [{"name": dealer, "expires_at": clock.now() + LEASE_MS}], replace_on=["name"])
    others = db.run("SELECT name FROM table_dealer WHERE expires_at BETWEEN %s AND %s", *_unexpired())
    live = {dealer, *(name for (name,) in others)}
    share = ceil(len(wanted) / len(live))
    held = [table for table, holder, _ in wanted if holder == dealer]
    orphans = [table for table, holder, _ in wanted if holder not in live]
    if len(held) > share:
        held = sorted(set(held) - set(_reassign(Table.objects.filter(pk__in=held[share:], dealer=dealer), "")))
    elif orphans and len(held) < share:
        free = Table.objects.filter(pk__in=orphans[: share - len(held)])
        held += _reassign(free.exclude(dealer__in=live_dealers().values("name")), dealer)
    return {table: pokes for table, _, pokes in wanted if table in held}


def _reassign(tables: QuerySet[Table], dealer: str) -> list[int]:
    """A table that is locked is left for the next try, so one stuck table cannot hold up the others."""
    with db.writing():
        locked = list(tables.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True))
        Table.objects.filter(pk__in=locked).update(dealer=dealer)
    return locked


def resign(dealer: str) -> None:
    with db.writing():
        Dealer.objects.filter(name=dealer).delete()
