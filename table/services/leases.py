"""Which dealer has which table."""

from math import ceil

from django.db.models import Q, QuerySet

from table.game.deadlines import SKEW_MS
from table.models import Dealer, Table
from table.services import clock, db, presence

LEASE_MS = 3000


def live_dealers() -> QuerySet[Dealer]:
    """A lease that ends later than a fresh one would was left before the clock went back."""
    return Dealer.objects.filter(expires_at__range=(clock.now() + 1, clock.now() + LEASE_MS + SKEW_MS))


def renew(dealer: str) -> dict[int, int]:
    """Stay alive, take or shed tables to reach a fair share, and return the poke count of each table held."""
    watched = Q(pk__in=presence.watches().values("table")) & ~Q(status=Table.Status.CLOSED)
    wanted = list(Table.objects.filter(Q(awake=True) | watched).order_by("pk").values_list("pk", "dealer", "pokes"))
    if not wanted:
        return {}
    with db.writing():
        db.insert(Dealer, [{"name": dealer, "expires_at": clock.now() + LEASE_MS}], replace_on=["name"])
    live = {dealer, *live_dealers().values_list("name", flat=True)}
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
