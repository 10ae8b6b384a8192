"""Reads any number of rows in flat memory, holding no cursor and no transaction from one page to the next."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet

Row = TypeVar("Row")
ROWS_PER_PAGE = 500


def in_order(rows: QuerySet[Any, Row], key: str) -> Iterator[Row]:
    """`key` is a unique field, and an attribute of each row."""
    rows = rows.order_by(key)
    page = list(rows[:ROWS_PER_PAGE])
    yield from page
    while len(page) == ROWS_PER_PAGE:
        page = list(rows.filter(**{f"{key}__gt": getattr(page[-1], key)})[:ROWS_PER_PAGE])
        yield from page


def batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        yield batch
