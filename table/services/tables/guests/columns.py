"""Finds where the guests begin and which columns hold their names and teams, and reads them out."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.game.gate import MOST_TEAMS
from table.services.common import text
from table.services.tables.guests import family_names, headings, sheets
from table.services.tables.guests.headings import Kind
from table.services.tables.guests.sheets import Converted, Row, Sheet

_ADDRESS = re.compile(r"[<(]?[\w.+'-]+@[\w-]+(\.[\w-]+)+[>)]?")
_NOT_WORDS = re.compile(rf"[\W\d_]*|{_ADDRESS.pattern}|https?://\S*|[A-Z]{{1,3}}-?\d{{3,}}")
_YES_OR_NO = re.compile(  # or another answer on a form that is neither a name nor a team
    r"(?i)y|n|x|yes|no|maybe|true|false|ja|nein|oui|non|s[ií]|có|không|是|否|はい|いいえ|出席|欠席|예|아니[오요]|참석|불참"
    r"|mrs?\.?|ms\.?|dr\.?|sra?\.?|nam|nữ|[男女]性?|[남여][자성]?"
)
_TITLE = re.compile(
    r"(?i)\b(list|guests|party|attendees|invitados|danh sách|20\d\d)\b|liste?a?\b|20\d\d[年년]"
    r"|名单|名單|名冊|名簿|一覧|リスト$|명단|목록|^#"
)
_FOOTER = re.compile(
    r"(?i)(((grand )?total|sum|count|summe|gesamt|tổng( cộng| số)?)\b"
    r"|[合总總共][计計]|합계|총계|총원|[計共총](?=\s*\d))"
    r"[\s:：\d]*(guests|people|personas|invitados|người|khách|[人名位명])?"
)
_BULLET = re.compile(r"^(\d{1,4}[.)、．）]\s*|[-*•·]\s+|・\s*)(?=\D)")
_EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff々]+")
_VIETNAMESE = re.compile(r"(?i).*(?![ẹịọụ])[ơư\u1ea0-\u1ef9].*")  # Yoruba and Igbo have those four too
_NO_TEAM = ("-", "–", "—", "－", "n/a", "#n/a", "sin equipo", "không có", "无", "無", "なし", "없음")


class Layout(NamedTuple):
    start: int  # the index of the first guest's row
    name: int | None
    family: int | None = None
    team: int | None = None


class Entry(NamedTuple):
    row: int
    name: str
    team: str = ""
    is_converted: bool = False


def _values(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if (cell := row.cell(column))]


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return sum(bool(pattern.fullmatch(text.tidy(value))) for value in values[:200]) > min(len(values), 200) / 2


def _are_vietnamese(rows: Sequence[Row], layout: Layout) -> bool:
    """Judged by the whole list, since Lê Nam has no letter that tells."""
    return _mostly(_VIETNAMESE, [row.cell(layout.name) + row.cell(layout.family) for row in rows[:200]])


def _names_among(words: dict[int, list[str]], different: dict[int, int], body: Sequence[Row]) -> tuple[int, int | None]:
    """The column of whole or given names, and any of family names."""
    known = next((column for column, values in words.items() if _mostly(family_names.COMMON, values)), None)
    least = 0 if known is None else different[known]
    rest = [column for column in words if column != known and different[column] >= least]
    if not rest:  # the guests go by their family names alone
        known, rest = None, list(words)
    most = max(different[column] for column in rest)
    name = next(column for column in rest if different[column] > min(0.8 * most, MOST_TEAMS))
    if known is not None:
        return name, known

    def has_single_words(column: int) -> bool:
        return sum(" " not in value for value in words[column]) > 0.7 * len(words[column])

    beside = name + 1
    is_varied = beside in words and len(body) > 3 and different[beside] > min(0.8 * len(body), MOST_TEAMS)
    if not (is_varied and has_single_words(name) and has_single_words(beside)):
        return name, None
    is_family_first = _mostly(_EAST_ASIAN, words[name]) or _are_vietnamese(body, Layout(0, name, beside))
    return (beside, name) if is_family_first else (name, beside)


def _by_content(rows: Sequence[Row], start: int, skipped: Sequence[int] = ()) -> Layout:
    """Names seldom recur, and teams do."""
    body = rows[start:]
    width = max((len(row.cells) for row in body), default=0)
    filled = {column: values for column in range(width) if column not in skipped and (values := _values(body, column))}
    words = [
        each for each, values in filled.items() if not (_mostly(_NOT_WORDS, values) or _mostly(_YES_OR_NO, values))
    ]
    if not words:
        return Layout(start, None)
    different = {column: len({value.casefold() for value in values}) for column, values in filled.items()}
    name, family = _names_among({column: filled[column] for column in words}, different, body)
    in_name = range(min(name, family), max(name, family) + 1) if family is not None else [name]
    others = [each for each in filled if each not in in_name and different[each] <= MOST_TEAMS]
    common = [each for each in others if len(filled[each]) >= len(body) / 2]
    recurring = [each for each in common if different[each] < len(filled[each])]
    teams = (
        *(each for each in recurring if each in words),
        *(each for each in common if each in words and len(body) <= 10),
        *(each for each in recurring if different[each] > 1 and filled[each][0].isdecimal()),
    )
    return Layout(start, name, family, next(iter(teams), None))


def _spans_two_columns(heading: Row, body: Sequence[Row], column: int) -> bool:
    """As when "Họ và tên" is in a merged cell, above the family names and then the given ones."""
    if heading.cell(column + 1) or not headings.puts_family_first(heading.cell(column)):
        return False
    beside = _values(body, column + 1)
    are_words = not (_mostly(_NOT_WORDS, beside) or _mostly(_YES_OR_NO, beside))
    different = len({value for value in beside if " " not in value})
    return are_words and different > min(0.6 * len(body), MOST_TEAMS)


def _by_headings(rows: Sequence[Row], at: int) -> Layout:
    found, body = headings.columns(rows[at].cells), rows[at + 1 :]
    whole, given, family, team = (
        next((column for column in found[kind] if _values(body, column)), None)
        for kind in (Kind.NAME, Kind.GIVEN, Kind.FAMILY, Kind.TEAM)
    )
    if given is not None and family is not None:
        return Layout(at + 1, given, family, team)
    part = family if given is None else given
    if whole is None and part is None:
        guessed = _by_content(rows, at + 1, [column for columns in found.values() for column in columns])
        return guessed._replace(team=team)
    if whole is not None and part is None and _spans_two_columns(rows[at], body, whole):
        return Layout(at + 1, whole + 1, whole, team)
    if whole is None or part is None:
        return Layout(at + 1, part if whole is None else whole, None, team)
    if sum(row.cell(part) in row.cell(whole) for row in body) > len(body) / 2:
        return Layout(at + 1, whole, None, team)
    # Beside "Vorname", "Name" is the family's. Beside "Surname", it is the given one.
    return Layout(at + 1, whole, family, team) if given is None else Layout(at + 1, given, whole, team)


def _after_titles(rows: Sequence[Row]) -> int:
    """A lone cell at the top may be a guest with no team, so it must read like a title or stand apart."""
    is_wide = sum(len(row.filled) > 1 for row in rows) > len(rows) / 2
    start = 0
    for at, (row, following) in enumerate(pairwise(rows[:5])):
        if len(row.filled) > 1:
            break
        if _TITLE.search(text.tidy(row.filled[0])) or (is_wide and following.number > row.number + 1):
            start = at + 1
    return start


def guess(sheet: Sheet) -> Layout:
    at = headings.row_of(sheet.rows)
    return _by_content(sheet.rows, _after_titles(sheet.rows)) if at is None else _by_headings(sheet.rows, at)


def _name_columns(sheet: Sheet, layout: Layout) -> list[int]:
    """In the order in which a name is written."""
    order = [layout.name, layout.family]
    if layout.family is not None:
        heading = sheet.rows[layout.start - 1] if layout.start else Row(0, [])
        if headings.puts_family_first(heading.cell(layout.family)) or _are_vietnamese(
            sheet.rows[layout.start :], layout
        ):
            order = [layout.family, *headings.columns(heading.cells)[Kind.MIDDLE][:1], layout.name]
    return [column for column in dict.fromkeys(order) if column is not None]


def _name_in(row: Row, layout: Layout, order: Sequence[int]) -> str:
    parts = {column: text.tidy(_ADDRESS.sub("", row.cell(column))) for column in {layout.name, layout.family, *order}}
    given, family = parts[layout.name], parts[layout.family]
    if _EAST_ASIAN.fullmatch(given) and _EAST_ASIAN.fullmatch(family):
        return family + given
    return " ".join(parts[column] for column in order if parts[column])


def _check_width(sheet: Sheet, layout: Layout) -> None:
    """A comma in a name that has no quotation marks moves every later cell along."""
    above = sheet.rows[layout.start - 1].cells if layout.start else []
    if sheet.separator == "comma" and headings.count(above) > 1:
        for row in sheet.rows[layout.start :]:
            if any(row.cells[len(above) :]):
                problem = _(
                    "Row %(row)d has more cells than the headings. Put quotation marks round a name with a comma."
                )
                raise ValidationError(problem % {"row": row.number})


def entries(sheet: Sheet, layout: Layout) -> tuple[list[Entry], list[Row]]:
    """The guests, and the rows among them that are not guests."""
    _check_width(sheet, layout)
    body, found, left_out = sheet.rows[layout.start :], [], []
    heading = sheet.rows[layout.start - 1].cells if layout.start else None
    has_bullets = sum(bool(_BULLET.match(row.cell(layout.name))) for row in body) > len(body) / 2
    order = _name_columns(sheet, layout)
    for row in body:
        name, team = _name_in(row, layout, order), text.tidy(row.cell(layout.team))
        is_repeated_heading = row.cells == heading and headings.count(row.cells)
        is_footer = row.number >= body[-1].number - 3 and _FOOTER.fullmatch(text.tidy(row.filled[0]))
        if not text.is_visible(name.strip("-:")) or is_repeated_heading or is_footer:
            left_out.append(row)
            continue
        team = team if text.is_visible(team) and team.casefold() not in _NO_TEAM else ""
        is_converted = isinstance(row.cell(layout.name), Converted)
        found.append(Entry(row.number, _BULLET.sub("", name) if has_bullets else name, team, is_converted))
    if len(found) > sheets.MOST_GUESTS:
        raise sheets.too_many()
    if not found:
        raise ValidationError(_("No names were found. The list needs a column of names, and not only of addresses."))
    return found, left_out
