"""A column of JSON that is stored compressed, for what is kept for good and never searched."""

import zlib
from typing import Any

import msgspec
from django.db import models


def pack(value: object) -> bytes:
    # Most of it is hexadecimal, in which the short matches of zlib's default cost more than they save.
    packer = zlib.compressobj(strategy=zlib.Z_FILTERED)
    return packer.compress(msgspec.json.encode(value)) + packer.flush()


def unpack(stored: bytes) -> Any:
    return msgspec.json.decode(zlib.decompress(stored))


class PackedJSONField(models.Field):
    """In Python and in a dump it is the plain value."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else pack(value)

    def from_db_value(self, stored: bytes | None, *_: object) -> Any:
        return None if stored is None else unpack(stored)

    def value_to_string(self, row: models.Model) -> Any:
        return self.value_from_object(row)
