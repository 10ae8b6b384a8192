"""What each browser's recent forms did. `table.once` explains how they are used."""

from typing import NamedTuple

from django.db.models import QuerySet

from table.models import FormReceipt
from table.services import clock, db, statements


class Receipt(NamedTuple):
    page: str = ""
    sent_with: str = ""
    session_key: str = ""
    delivered: bool = False
    location: str = ""
    message: str = ""
    expires_at: int = 0


_COLUMNS = db.quoted(Receipt._fields)
_STORE = f"""
    INSERT INTO table_formreceipt ("key", {_COLUMNS}) VALUES (%s{", %s" * len(Receipt._fields)})
    ON CONFLICT ("key") DO UPDATE SET"""


def find(key: str) -> Receipt:
    """An expired one if there is none."""
    rows = statements.run(f'SELECT {_COLUMNS} FROM table_formreceipt WHERE "key" = %s', key)
    return Receipt(*rows[0]) if rows else Receipt()


def lock(key: str) -> Receipt:
    """As `find`, but a twin of this request waits here until the transaction ends."""
    [row] = statements.run(f'{_STORE} "key" = excluded."key" RETURNING {_COLUMNS}', key, *Receipt())
    return Receipt(*row)


def store(key: str, receipt: Receipt) -> None:
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in Receipt._fields)
    statements.run(f"{_STORE} {changes}", key, *receipt)


def note_delivery(*session_keys: str | None) -> None:
    """These sessions have come back, with a request or a socket."""
    which = f"session_key IN ({', '.join(['%s'] * len(session_keys))}) AND NOT delivered"
    if session_keys and statements.run(f"SELECT 1 FROM table_formreceipt WHERE {which}", *session_keys):
        with statements.writing():
            statements.run(f"UPDATE table_formreceipt SET delivered = true WHERE {which}", *session_keys)


def withdraw(session_key: str | None) -> None:
    """No repeat of an earlier form is answered with this session any more."""
    with statements.writing():
        statements.run("DELETE FROM table_formreceipt WHERE session_key = %s", session_key)


def lapsed() -> QuerySet[FormReceipt]:
    return FormReceipt.objects.filter(expires_at__lt=clock.now())
