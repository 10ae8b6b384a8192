"""Models read by plain SQL, for every visit's reads: building an ORM query costs ten times as much as running it."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from django.db.models import JSONField, Model

from table.services.common import db, statements

Stored = TypeVar("Stored", bound=Model)


@cache
def _columns(model: type[Model]) -> tuple[list[str], list[str], str]:
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    select = f"SELECT {db.quoted(names)} FROM {model._meta.db_table}"
    return names, [field.attname for field in fields if isinstance(field, JSONField)], select


def where(model: type[Stored], condition: str, *values: Any, lock: bool = False) -> list[Stored]:
    """For models of numbers, text and JSON. Only numbers may be written into `condition`."""
    names, json_names, select = _columns(model)
    sql = f"{select} WHERE {condition}"
    found = [model.from_db("default", names, row) for row in statements.run(db.locking(sql) if lock else sql, *values)]
    for stored in found:
        for name in json_names:
            setattr(stored, name, msgspec.json.decode(getattr(stored, name) or "null"))
    return found


def first(model: type[Stored], condition: str, *values: Any) -> Stored | None:
    return next(iter(where(model, condition, *values)), None)
