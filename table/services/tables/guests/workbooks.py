"""A list that was saved as .xlsx."""

import datetime
import re
import warnings
from contextlib import closing
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.services.tables.guests import headings, sheets, workbook_limits
from table.services.tables.guests.sheets import Converted
from table.services.tables.guests.text_files import wrong_kind

MOST_SHEETS = 30
LAST_ROW = 1_048_576
ROWS_SAMPLED = 100

# It warns of styles and extensions that it would not write back, and nothing is written back.
warnings.filterwarnings("ignore", module="openpyxl")


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", " ")
    if isinstance(value, datetime.date):
        return Converted(f"{value:%Y-%m-%d}" if "yyyy" in cell.number_format else f"{value:%b} {value.day}")
    if isinstance(value, bool):
        return Converted(value)
    if isinstance(value, int | float):
        digits = len(cell.number_format) if re.fullmatch("0{1,24}", cell.number_format) else 0
        return Converted(f"{value:.15g}".zfill(digits))
    return Converted(value)


def _rows(sheet: Any, last: int) -> list[sheets.Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    lines = sheet.iter_rows(max_row=last, max_col=sheets.MOST_COLUMNS)

    def texts() -> Any:
        before, cells = None, []
        for line in lines:
            if line is not before:  # every row of a gap is one object, and there may be a million
                before, cells = line, [_text(cell) for cell in line]
                while cells and not cells[-1]:
                    cells.pop()
            yield cells

    return sheets.rows_of(texts())


def _require_xlsx(names: list[str]) -> None:
    if "content.xml" in names:
        raise wrong_kind(_("This is an OpenDocument (.ods) file."))
    if any(name.endswith((".iwa", "Index.zip")) for name in names):
        raise wrong_kind(_("This is a Numbers file."))
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names) or "xl/workbook.bin" in names:
        raise wrong_kind(_("This is a document or an archive, and not an .xlsx workbook."))


def _read(content: bytes, wanted: str) -> sheets.Sheet:
    file = workbook_limits.TimedFile(content)
    with ZipFile(file) as archive:
        _require_xlsx(archive.namelist())
        workbook_limits.check(archive)
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        visible = islice((sheet for sheet in book.worksheets if sheet.sheet_state == "visible"), MOST_SHEETS)
        samples = {sheet.title: rows for sheet in visible if (rows := _rows(sheet, ROWS_SAMPLED))}
        if not samples:
            return sheets.Sheet([])

        def promise(title: str) -> tuple[bool, bool]:
            """The first with headings, or else the first that is more than a cover."""
            return headings.row_of(samples[title]) is not None, len(samples[title]) > 3

        title = wanted if wanted in samples else max(samples, key=promise)
        return sheets.Sheet(_rows(book[title], LAST_ROW), titles=list(samples), title=title)


def read(content: bytes, sheet: str) -> sheets.Sheet:
    try:
        return _read(content, sheet)
    except ValidationError:
        raise
    except Exception as error:  # zipfile, zlib, expat and openpyxl raise a dozen kinds for a damaged file
        raise wrong_kind(_("This workbook is damaged, or was cut off.")) from error
