"""One statement with parameters, for paths on which the ORM would cost more than the database."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db import connection

from table.services.common import db


def writing() -> AbstractContextManager[None]:
    """Joins the transaction in progress without a savepoint, so an error in it must end that transaction too."""
    return nullcontext() if connection.in_atomic_block else db.writing()


def run(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.description else []
