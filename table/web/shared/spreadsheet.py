"""CSV downloads that open correctly in Excel."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Literal

from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from table.services.common import clock, paging

Cell = str | int | Decimal | None
ROWS_PER_CHUNK = 500
_AFTER_SEPARATOR = re.compile(r"(?<=[;\t\r\n])")
_FORMULA = re.compile(r'[\s"]*[=+\-@]')
CUT_SHORT = '"ERROR: this file is incomplete. Download it again."\r\n'


def amount(hundredths: int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(hundredths).scaleb(-2)


def flag(value: bool) -> str:
    return "yes" if value else "no"


def time(at: int) -> str:
    return f"{clock.as_datetime(at):%Y-%m-%d %H:%M:%S}"


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula.

    One whose separator is a semicolon or a tab starts a cell after each, whatever quotes stand around it.
    """
    return "".join(map(_inert_part, _AFTER_SEPARATOR.split(cell))) if isinstance(cell, str) else cell


def _inert_part(text: str) -> str:
    return f"'{text}" if _FORMULA.match(unicodedata.normalize("NFKC", text)) else text


def _chunks(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    # Without the mark Excel reads the file in the local code page.
    yield "\ufeff" + _lines([header], csv.QUOTE_MINIMAL)
    for batch in paging.batches(rows, ROWS_PER_CHUNK):
        yield _lines((map(_inert, row) for row in batch), csv.QUOTE_NONNUMERIC)


def _lines(rows: Iterable[Iterable[Cell]], quoting: Literal[0, 2]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows(rows)
    return text.getvalue()


def _headers(filename: str) -> dict[str, str]:
    return {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": f'attachment; filename="{filename}"'}


def download(filename: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    return HttpResponse(_chunks(header, rows), headers=_headers(filename))


def stream(filename: str, header: Sequence[str], rows: Iterator[Sequence[Cell]]) -> HttpResponseBase:
    """For a file of any length. A short one goes whole, so that it has a size and holds nothing open."""
    first = list(islice(rows, ROWS_PER_CHUNK))
    if len(first) < ROWS_PER_CHUNK:
        return download(filename, header, first)
    return Download(_chunks(header, chain(first, rows)), headers=_headers(filename))


class Download(StreamingHttpResponse):
    """If it fails midway, the file says so, since a proxy or a script may hide a broken connection.

    The error waits until the response is closed. Raised at once, it would keep gzip from sending its last words.
    """

    def __init__(self, chunks: Iterator[str], headers: dict[str, str]) -> None:
        self._failure: Exception | None = None
        super().__init__(self._marked_if_cut(chunks), headers=headers)

    def _marked_if_cut(self, chunks: Iterator[str]) -> Iterator[str]:
        try:
            yield from chunks
        except Exception as error:
            self._failure = error
            yield CUT_SHORT

    def close(self) -> None:
        super().close()
        if self._failure:
            raise self._failure
