"""Measures a workbook as a stream, before a library builds anything from it. A few kB can unpack to gigabytes."""

import io
import time
from contextlib import suppress
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.config.uploads import MEGABYTE
from table.services.tables.guests import sheets

MOST_PARTS = 500
MOST_UNPACKED_BYTES = 16 * MEGABYTE
# Elements and attributes. Rows and shared strings are read one at a time, and everything else is held whole.
MOST_NODES = 800_000
MOST_RECORDS = 150_000
MOST_IN_A_RECORD = 50_000  # a row that is formatted to the sheet's edge has 49,152
MOST_HELD = 150_000
MOST_TAG_BYTES = 256 * 1024
MOST_SECONDS = 10
_RECORDS = ("row", "si")


def swollen() -> ValidationError:
    advice = _("This workbook holds far more than a guest list. Copy the names into a new one, or paste them.")
    return ValidationError(f"{advice} {sheets.too_many().message}")


class TimedFile(io.BytesIO):
    """A workbook can name one part as thousands of sheets, and the library would read it for each."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._deadline = time.thread_time() + MOST_SECONDS

    def read(self, size: int | None = -1) -> bytes:
        if time.thread_time() > self._deadline:
            raise swollen()
        return super().read(size)


class _Count:
    def __init__(self) -> None:
        self.nodes = self.held = self.records = self.in_record = self.depth_in_record = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        size = 1 + len(attributes)
        self.nodes += size
        if self.depth_in_record or tag.rpartition(":")[2] in _RECORDS:
            self.in_record = size + (self.in_record if self.depth_in_record else 0)
            self.records += not self.depth_in_record
            self.depth_in_record += 1
        else:
            self.held += size
        is_too_long = self.nodes > MOST_NODES or self.records > MOST_RECORDS
        if is_too_long or self.held > MOST_HELD or self.in_record > MOST_IN_A_RECORD:
            raise swollen()

    def end(self, _tag: str) -> None:
        self.depth_in_record -= self.depth_in_record > 0


def _refuse_entities(*_: object) -> None:
    raise swollen()


def check(archive: ZipFile) -> None:
    """No part unpacks to more than its stated size: zipfile stops there."""
    parts, count = archive.infolist(), _Count()
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
        raise swollen()
    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others are unpacked whole
            raise swollen()
        parser, fed, count.depth_in_record = expat.ParserCreate(), 0, 0
        parser.StartElementHandler, parser.EndElementHandler = count.start, count.end
        parser.StartDoctypeDeclHandler = _refuse_entities
        with archive.open(part) as stream:
            with suppress(expat.ExpatError):  # a picture, or a damaged part that the library will refuse
                while piece := stream.read(16 * 1024):
                    parser.Parse(piece)
                    fed += len(piece)
                    if fed - parser.CurrentByteIndex > MOST_TAG_BYTES:
                        raise swollen()
            while stream.read(MEGABYTE):  # to its checksum, which fails if the size was understated
                pass
