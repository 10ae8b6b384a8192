"""A list that was pasted, or saved as CSV or text."""

import csv
import io
import re
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.services.tables.guests import headings, sheets

# With few to choose from, a short list is told apart far more often.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1258": "Tiếng Việt (Windows)",
    "cp1251": "Кириллица",
    "gb18030": "简体中文 (GBK)",
    "big5hkscs": "繁體中文 (Big5)",
    "cp932": "日本語 (Shift-JIS)",
    "cp949": "한국어",
}
_ONLY_BY_CHOICE = ("cp1250",)  # Western lists are too often mistaken for it
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "wide comma": "，", "none": "\x1f"}
MOST_LINES = 100_000
LINES_SAMPLED = 200
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round a list that was copied from a chat
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def wrong_kind(what: str) -> ValidationError:
    advice = _("Save the list as .xlsx or CSV, or copy its cells and paste them.")
    return ValidationError(f"{what} {advice}")


def _decoded(content: bytes, encoding: str) -> tuple[str, str]:
    import chardet  # slow to load

    if encoding not in ENCODINGS:
        likely = ["utf-8-sig", *(each for each in ENCODINGS if each not in _ONLY_BY_CHOICE)]
        found = chardet.detect(content, include_encodings=likely, compat_names=False, max_bytes=len(content) + 1)
        encoding = (found["encoding"] or "").removesuffix("-sig")
    if not encoding or _CONTROLS.search(typed := content.decode(encoding, errors="replace")):
        raise wrong_kind(_("This file is not text."))
    return typed, encoding


def _sample(typed: str, separator: str) -> list[list[str]]:
    lines = (line[:2000] for line in io.StringIO(typed) if line.strip())
    split = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    return [[cell.strip() for cell in cells] for cells in islice(split, LINES_SAMPLED)]


def _is_inside_names(typed: str, rows: list[list[str]]) -> bool:
    """As in "Smith, Anna". What follows the comma is a team if it recurs."""
    if re.search(r",[^ ]", typed[:20_000]) or "@" in typed[:20_000]:
        return False
    after = [cells[-1].casefold() for cells in rows if len(cells) > 1]
    return len(after) < len(rows) / 2 or len(set(after)) > 0.7 * len(after)


def _guess_separator(typed: str) -> str:
    samples = {name: _sample(typed, separator) for name, separator in SEPARATORS.items() if separator in typed}
    for name, rows in samples.items():
        if any(len(cells) > 1 and headings.count(cells) > (name == "comma") for cells in rows[: headings.SEARCHED]):
            return name
    for name, rows in samples.items():
        split = sum(len(cells) > 1 for cells in rows)
        if name == "comma" and len(rows) == 1 and len(rows[0]) > 2:
            return name
        if split >= (1 if name == "tab" else len(rows) / 4) and not (name == "comma" and _is_inside_names(typed, rows)):
            return name
    return "none"


def _split(typed: str, separator: str) -> list[sheets.Row]:
    delimiter = SEPARATORS[separator]
    reader = csv.reader(io.StringIO(typed), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return sheets.rows_of(reader)
    except csv.Error:
        if separator in ("tab", "none"):  # pasted cells have their quotation marks as they were typed
            return sheets.rows_of(line.split(delimiter, sheets.MOST_COLUMNS) for line in io.StringIO(typed))
        problem = _("A quotation mark is out of place, or is not closed, at or before line %(line)d.")
        raise ValidationError(problem % {"line": reader.line_num}) from None


def read(content: bytes, encoding: str, separator: str) -> sheets.Sheet:
    typed, encoding = _decoded(content, encoding)
    typed = typed.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\t ,;\x1a")
    if typed.count("\n") > MOST_LINES:
        raise sheets.too_many()
    typed = _FENCE.sub("", typed)
    if declared := _DECLARED.match(typed):
        typed = typed[declared.end() :]
        separator = separator or next((name for name, each in SEPARATORS.items() if each == declared[1]), "")
    if separator not in SEPARATORS:
        separator = _guess_separator(typed)
    rows = _split(typed, separator)
    if len(rows) == 1 and separator == "none" and "、" in typed:
        rows = sheets.rows_of([name] for name in typed.split("、", sheets.MOST_ROWS))
    elif len(rows) == 1 and separator != "tab" and len(names := rows[0].filled) > 2 and not headings.count(names):
        # "Anna, Bob, Chen", or the recipients of an e-mail
        rows = sheets.rows_of([name] for name in typed.replace('"', "").split(SEPARATORS[separator], sheets.MOST_ROWS))
    return sheets.Sheet(rows, encoding=encoding, separator=separator)
