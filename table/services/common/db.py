"""Transactions, and statements that write any number of rows at once, on SQLite and PostgreSQL alike."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import msgspec
from django.db import OperationalError, connection, transaction
from django.db.models import Model

from table.services.common.faults import SQLITE_LOCKED

Row = dict[str, Any]

# SQLite makes a second writer sleep and retry for up to 100 ms; a lock wakes it the moment that it can go.
_sqlite_writer = threading.RLock()
_times_locked_out = 0


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def _sqlite_turn() -> Iterator[None]:
    """While another program holds the file, the queue fails with its head, or each would wait out a timeout in turn."""
    global _times_locked_out
    before = _times_locked_out
    with _sqlite_writer:
        if _times_locked_out != before:
            raise OperationalError(SQLITE_LOCKED)
        try:
            yield
        except OperationalError as error:
            _times_locked_out += str(error) == SQLITE_LOCKED
            raise


@contextmanager
def writing() -> Iterator[None]:
    with _sqlite_turn() if is_sqlite() else nullcontext(), transaction.atomic():
        yield


@contextmanager
def reading() -> Iterator[None]:
    """Every query inside sees one moment, and no writer is held up."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        if is_sqlite():
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute(
                "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0"
            )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def unhurried() -> Iterator[None]:
    """For work that may think for longer between two statements than a frozen process is allowed to."""
    connection.is_unhurried = True  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.is_unhurried = False  # type: ignore[attr-defined]


def _select_from_json(table: str, columns: Sequence[str]) -> str:
    """The rows travel as one JSON parameter: the ORM takes longer to build them than to store them."""
    if is_sqlite():
        fields = ", ".join(f"json_extract(value, '$.{name}') AS \"{name}\"" for name in columns)
        return f"SELECT {fields} FROM json_each(%s) WHERE true"
    return f"SELECT {quoted(columns)} FROM json_populate_recordset(NULL::{table}, %s::json)"


def quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def execute(sql: str, rows: Sequence[Row] | None = None) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, None if rows is None else [msgspec.json.encode(rows).decode()])
        return cursor.fetchall() if cursor.description else []


def insert(model: type[Model], rows: Sequence[Row], replace_on: Sequence[str] = ()) -> None:
    """Rows are keyed by column name. One that matches a stored row on `replace_on` updates it."""
    if not rows:
        return
    table, columns = model._meta.db_table, list(rows[0])
    sql = f"INSERT INTO {table} ({quoted(columns)}) {_select_from_json(table, columns)}"
    if replace_on:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in columns if name not in replace_on)
        sql += f" ON CONFLICT ({quoted(replace_on)}) DO UPDATE SET {changes}"
    execute(sql, rows)


def update(model: type[Model], rows: Sequence[Row]) -> None:
    """Each row names its `id` and the columns to set."""
    if not rows:
        return
    table, columns = model._meta.db_table, list(rows[0])
    changes = ", ".join(f'"{name}" = new."{name}"' for name in columns if name != "id")
    execute(
        f"UPDATE {table} SET {changes} FROM ({_select_from_json(table, columns)}) AS new WHERE {table}.id = new.id",
        rows,
    )


def matching(model: type[Model], keys: Sequence[Row], column: str) -> list[tuple[Any, ...]]:
    """For each key that a stored row matches, its values followed by that row's `column`."""
    table, columns = model._meta.db_table, list(keys[0])
    same = " AND ".join(f'stored."{name}" = wanted."{name}"' for name in columns)
    lookup = f'SELECT stored."{column}" FROM {table} AS stored WHERE {same}'
    pairs = f"SELECT wanted.*, ({lookup}) AS found FROM ({_select_from_json(table, columns)}) AS wanted"
    return execute(f"SELECT * FROM ({pairs}) AS pairs WHERE found IS NOT NULL", keys)


def locking(select_sql: str) -> str:
    return select_sql if is_sqlite() else f"{select_sql} FOR NO KEY UPDATE"


def select(sql: str, *, lock: bool = False) -> list[tuple[Any, ...]]:
    """For the reads of every step and bet, where building an ORM query costs ten times as much as running it.

    Only numbers may be written into `sql`. JSON columns come back as text.
    """
    return execute(locking(sql) if lock else sql)


def among(ids: Iterable[int]) -> str:
    return f"IN ({','.join(f'{number:d}' for number in ids) or 'NULL'})"
