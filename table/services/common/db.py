"""Transactions and plain SQL, on SQLite and PostgreSQL alike. Every value is a parameter.

What runs for each guest, bet or step is plain SQL: building an ORM query costs ten times as much as running it.
"""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any, TypeVar

import msgspec
from django.db import OperationalError, connection, transaction
from django.db.models import JSONField, Model

from table.services.common.faults import SQLITE_LOCKED

Row = dict[str, Any]
Stored = TypeVar("Stored", bound=Model)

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


def joining() -> AbstractContextManager[None]:
    """`writing`, or the transaction in progress without a savepoint. An error in it must end that transaction too."""
    return nullcontext() if connection.in_atomic_block else writing()


@contextmanager
def reading() -> Iterator[None]:
    """Every query inside sees one moment, and no writer is held up. One inside another shares its moment."""
    if connection.in_atomic_block or getattr(connection, "is_reading", False):
        yield
        return
    with connection.cursor() as cursor:
        if is_sqlite():
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute(
                "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL idle_in_transaction_session_timeout = 0"
            )
        connection.is_reading = True  # type: ignore[attr-defined]
        try:
            yield
        finally:
            connection.is_reading = False  # type: ignore[attr-defined]
            cursor.execute("ROLLBACK")


@contextmanager
def unhurried() -> Iterator[None]:
    """For work that may think for longer between two statements than a frozen process is allowed to."""
    connection.is_unhurried = True  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.is_unhurried = False  # type: ignore[attr-defined]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def run(sql: str, *values: object, lock: bool = False) -> list[tuple[Any, ...]]:
    """`IN %s` takes a collection of any size. JSON columns come back as text."""
    parameters: list[Any] = [[*v] if isinstance(v, Iterable) and not isinstance(v, str) else v for v in values]
    if is_sqlite():
        sql = sql.replace("IN %s", "IN (SELECT value FROM json_each(%s))")
        parameters = [_json(each) if isinstance(each, list) else each for each in parameters]
    else:
        sql = sql.replace("IN %s", "= ANY(%s)") + (" FOR NO KEY UPDATE" if lock else "")
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall() if cursor.description else []


@cache
def _columns(model: type[Model]) -> tuple[list[str], list[str], str]:
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    select = f"SELECT {quoted(names)} FROM {model._meta.db_table}"
    return names, [field.attname for field in fields if isinstance(field, JSONField)], select


def load(model: type[Stored], condition: str, *values: object, lock: bool = False) -> list[Stored]:
    """For models of numbers, text and JSON."""
    names, json_names, select = _columns(model)
    found = [model.from_db("default", names, row) for row in run(f"{select} WHERE {condition}", *values, lock=lock)]
    for stored in found:
        for name in json_names:
            setattr(stored, name, msgspec.json.decode(getattr(stored, name) or "null"))
    return found


def first(model: type[Stored], condition: str, *values: object) -> Stored | None:
    return next(iter(load(model, condition, *values)), None)


def _select_from_json(table: str, columns: Sequence[str]) -> str:
    """The rows travel as one JSON parameter: the ORM takes longer to build them than to store them."""
    if is_sqlite():
        fields = ", ".join(f"json_extract(value, '$.{name}') AS \"{name}\"" for name in columns)
        return f"SELECT {fields} FROM json_each(%s) WHERE true"
    return f"SELECT {quoted(columns)} FROM json_populate_recordset(NULL::{table}, %s::json)"


def quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def insert(model: type[Model], rows: Sequence[Row], replace_on: Sequence[str] = ()) -> None:
    """Rows are keyed by column name. One that matches a stored row on `replace_on` updates it."""
    if not rows:
        return
    table, columns = model._meta.db_table, list(rows[0])
    sql = f"INSERT INTO {table} ({quoted(columns)}) {_select_from_json(table, columns)}"
    if replace_on:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in columns if name not in replace_on)
        sql += f" ON CONFLICT ({quoted(replace_on)}) DO UPDATE SET {changes}"
    run(sql, _json(rows))


def update(model: type[Model], rows: Sequence[Row]) -> None:
    """Each row names its `id` and the columns to set."""
    if not rows:
        return
    table, columns = model._meta.db_table, list(rows[0])
    changes = ", ".join(f'"{name}" = new."{name}"' for name in columns if name != "id")
    run(
        f"UPDATE {table} SET {changes} FROM ({_select_from_json(table, columns)}) AS new WHERE {table}.id = new.id",
        _json(rows),
    )


def matching(model: type[Model], keys: Sequence[Row], column: str) -> list[tuple[Any, ...]]:
    """For each key that a stored row matches, its values followed by that row's `column`."""
    table, columns = model._meta.db_table, list(keys[0])
    same = " AND ".join(f'stored."{name}" = wanted."{name}"' for name in columns)
    lookup = f'SELECT stored."{column}" FROM {table} AS stored WHERE {same}'
    pairs = f"SELECT wanted.*, ({lookup}) AS found FROM ({_select_from_json(table, columns)}) AS wanted"
    return run(f"SELECT * FROM ({pairs}) AS pairs WHERE found IS NOT NULL", _json(keys))
