"""A list as rows of text, whatever kind of file it came in."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.services.common import text
from table.services.common.formats import number_text

MOST_GUESTS = 5000
MOST_ROWS = MOST_GUESTS + 200  # with titles, headings and totals
MOST_COLUMNS = 50


class Converted(str):
    """A cell that a spreadsheet holds as a number or a date, so it may not be what was typed."""

    __slots__ = ()


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def summary(self) -> str:
        return " · ".join(self.filled)[:60]


class Sheet(NamedTuple):
    """The rows that hold anything, and how they were read."""

    rows: list[Row]
    titles: Sequence[str] = ()  # of a workbook's visible sheets that hold anything
    title: str = ""
    encoding: str = ""
    separator: str = ""


def too_many() -> ValidationError:
    return ValidationError(
        _("A list can have %(most)s guests at most.") % {"most": number_text(MOST_GUESTS)}, code="many"
    )


def _trimmed(cell: str) -> str:
    return cell if isinstance(cell, Converted) else cell.strip()[: text.MOST_TYPED_NAME]


def rows_of(lines: Iterable[Sequence[str]]) -> list[Row]:
    """It stops at the first row too many."""
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        if any(line) and any(cells := [_trimmed(cell) for cell in line[:MOST_COLUMNS]]):
            rows.append(Row(number, cells))
            if len(rows) > MOST_ROWS:
                raise too_many()
    return rows
