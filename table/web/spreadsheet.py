"""CSV downloads that open correctly in Excel."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.http import HttpResponse

from table.services import clock

Cell = str | int | Decimal | None


def amount(hundredths: int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(hundredths).scaleb(-2)


def flag(value: bool) -> str:
    return "yes" if value else "no"


def time(at: int) -> str:
    return f"{clock.as_datetime(at):%Y-%m-%d %H:%M:%S}"


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def download(filename: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{filename}"'
    response.write("\ufeff")  # without this mark Excel reads the file in the local code page
    # Text is always quoted, so that a semicolon in a name starts no new cell where that is the separator.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(response).writerow(header)
    writer.writerows(map(_inert, row) for row in rows)
    return response
