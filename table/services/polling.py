"""What a web process reads every second, so that it is right even when no news reaches it."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Max

from table.models import Notice, Table
from table.services import presence


class Address(NamedTuple):
    id: int
    house: int
    seq: int
    private: bool


class Reading(NamedTuple):
    seqs: dict[int, int]
    crowds: dict[int, set[tuple[int, int]]]  # differs whenever somebody came or went
    notices: list[Notice]


def find_table(slug: str) -> Address | None:
    table = Table.objects.filter(slug=slug).first()
    return Address(table.pk, table.house_id, table.seq, table.is_private) if table else None


def newest_notice() -> int:
    return Notice.objects.aggregate(newest=Max("pk"))["newest"] or 0


def read(tables: Collection[int], after_notice: int, seen_notices: Collection[int]) -> Reading:
    crowds: dict[int, set[tuple[int, int]]] = {table: set() for table in tables}
    for table, watch, changes in presence.watches().filter(table__in=tables).values_list("table", "pk", "changes"):
        crowds[table].add((watch, changes))
    return Reading(
        dict(Table.objects.filter(pk__in=tables).values_list("pk", "seq")),
        crowds,
        list(Notice.objects.filter(pk__gt=after_notice).exclude(pk__in=seen_notices).order_by("pk")),
    )
