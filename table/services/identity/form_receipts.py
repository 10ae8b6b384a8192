"""What each browser's recent forms did. `idempotent_forms` explains how they are used."""

from typing import NamedTuple

from django.db.models import QuerySet

from table.models import FormReceipt
from table.services.common import clock, db


class FormAnswer(NamedTuple):
    page: str = ""
    sent_with: str = ""
    session_key: str = ""
    delivered: bool = False
    location: str = ""
    message: str = ""
    expires_at: int = 0


_COLUMNS = db.quoted(FormAnswer._fields)
_STORE = f"""
    INSERT INTO table_formreceipt ("key", {_COLUMNS}) VALUES (%s{", %s" * len(FormAnswer._fields)})
    ON CONFLICT ("key") DO UPDATE SET"""


def find(key: str) -> FormAnswer:
    """An expired one if there is none."""
    rows = db.run(f'SELECT {_COLUMNS} FROM table_formreceipt WHERE "key" = %s', key)
    return FormAnswer(*rows[0]) if rows else FormAnswer()


def lock(key: str) -> FormAnswer:
    """As `find`, but a twin of this request waits here until the transaction ends."""
    [row] = db.run(f'{_STORE} "key" = excluded."key" RETURNING {_COLUMNS}', key, *FormAnswer())
    return FormAnswer(*row)


def store(key: str, receipt: FormAnswer) -> None:
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in FormAnswer._fields)
    db.run(f"{_STORE} {changes}", key, *receipt)


def note_delivery(*session_keys: str | None) -> None:
    """These sessions have come back, with a request or a socket."""
    which = "session_key IN %s AND NOT delivered"
    if session_keys and db.run(f"SELECT 1 FROM table_formreceipt WHERE {which}", session_keys):
        with db.joining():
            db.run(f"UPDATE table_formreceipt SET delivered = true WHERE {which}", session_keys)


def lapsed() -> QuerySet[FormReceipt]:
    return FormReceipt.objects.filter(expires_at__lt=clock.now())
