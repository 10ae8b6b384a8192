"""What a web process reads every second, so that it is right even when no event reaches it."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Max

from table.models import Notice, Table
from table.services.common import db
from table.services.status import presence


class Address(NamedTuple):
    id: int
    house: int
    seq: int
    private: bool


class Poll(NamedTuple):
    seqs: dict[int, int]
    crowds: dict[int, set[tuple[int, int]]]  # differs whenever somebody came or went
    notices: list[Notice]


def find_table(slug: str) -> Address | None:
    table = Table.objects.filter(slug=slug).first()
    return Address(table.pk, table.house_id, table.seq, table.is_private) if table else None


def newest_notice() -> int:
    return Notice.objects.aggregate(newest=Max("pk"))["newest"] or 0


def read(tables: Collection[int], after_notice: int, seen_notices: Collection[int]) -> Poll:
    crowds: dict[int, set[tuple[int, int]]] = {table: set() for table in tables}
    marks = f"SELECT table_id, id, changes FROM table_watch WHERE {presence.LIVE}"
    for table, watch, changes in db.run(marks, tables, *presence.unexpired()) if tables else ():
        crowds[table].add((watch, changes))
    seqs = db.run("SELECT id, seq FROM table_table WHERE id IN %s", tables) if tables else ()
    recent = {key for (key,) in db.run("SELECT id FROM table_notice WHERE id > %s", after_notice)}
    unseen = recent.difference(seen_notices)
    return Poll(dict(seqs), crowds, db.load(Notice, "id IN %s ORDER BY id", unseen) if unseen else [])
