"""A report as an .xlsx workbook. Names are always written as text, so `007`, `1/2` and `=1+1` stay as they are."""

import io
import unicodedata
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from xlsxwriter import Workbook  # type: ignore[import-untyped]
from xlsxwriter.worksheet import Worksheet  # type: ignore[import-untyped]

from table.rules.bets import CHIP
from table.services.common import formats, table_names
from table.services.tournaments.story.shape import Race
from table.web.reports import wording
from table.web.reports.report import Report
from table.web.shared import spreadsheet

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NARROWEST, WIDEST = 9, 90
Cell = str | float | None


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(unicodedata.east_asian_width(each) in "WF" for each in text))


class Sheets:
    def __init__(self, book: Workbook) -> None:
        self.book = book
        self._heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#11583b", "num_format": "@"})
        self._text = book.add_format({"num_format": "@"})
        self._whole = book.add_format({"num_format": "#,##0"})
        self._fraction = book.add_format({"num_format": "#,##0.00"})

    def add(self, name: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Worksheet:
        sheet: Worksheet = self.book.add_worksheet(name)
        widths = [NARROWEST] * len(header)
        for number, row in enumerate([header, *rows]):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    self._write_text(sheet, number, column, cell)
                    widths[column] = max(widths[column], _width(cell))
                elif cell is not None:
                    sheet.write_number(number, column, cell, self._fraction if cell % 1 else self._whole)
                    if cell >= 10_000:  # a number that does not fit is shown as ####
                        widths[column] = max(widths[column], len(f"{cell:,.2f}"))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, min(width + 2, WIDEST))
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        return sheet

    def _write_text(self, sheet: Worksheet, row: int, column: int, text: str) -> None:
        look = self._text if row else self._heading
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], look)
        else:
            sheet.write_string(row, column, text, look)


def _add_places(sheets: Sheets, report: Report) -> None:
    rows, wins = report.rows, report.story.best_wins
    columns: list[tuple[str, Sequence[Cell]]] = [
        (_("Place"), [row.place for row in rows]),
        (_("Nickname"), [row.nickname for row in rows]),
    ]
    if report.teams:
        columns.append((_("Team"), [row.team for row in rows]))
    if report.has_heats:
        columns.append((_("Points"), [row.points for row in rows]))
    chips = [None if held is None else held / CHIP for held in map(report.chips_of, rows)]
    columns += [
        (_("Chips in the final") if report.has_heats else _("Chips"), chips),
        (_("Best hand"), [wins[row.player].net / CHIP if row.player in wins else None for row in rows]),
        (_("Computer"), [_("Yes") if row.computer else None for row in rows]),
    ]
    header, cells = zip(*columns, strict=True)
    sheets.add(_("Places"), header, zip(*cells, strict=True)).autofilter(0, 0, len(rows), len(header) - 1)


def _add_heats(sheets: Sheets, report: Report) -> None:
    header = [_("Nickname")]
    for heat in map(wording.heat_name, range(1, len(report.heats) + 1)):
        header += [_("%(heat)s: place") % {"heat": heat}, _("%(heat)s: points") % {"heat": heat}]
    rows: dict[int, list[Cell]] = {
        player: [report.named[player].nickname, *[None] * (len(header) - 1)] for player in report.placed | report.named
    }
    for index, placings in enumerate(report.heats):
        for each in placings:
            rows[each.player][1 + 2 * index : 3 + 2 * index] = each.place, each.points
    sheets.add(_("Heats"), header, rows.values()).freeze_panes(1, 1)


def _add_race(sheets: Sheets, report: Report, race: Race, title: str, measure: str) -> None:
    runners, unit = report.runners(race), CHIP if race.rounds else 1
    header = [_("After hand") if race.rounds else _("After heat"), *(who.nickname for who, _line in runners)]
    rows = [
        [step, *(None if (value := line[index]) is None else value / unit for _who, line in runners)]
        for index, step in enumerate([0, *race.steps])
    ]
    sheet, chart = sheets.add(title, header, rows), sheets.book.add_chart({"type": "line"})
    assert chart
    for column in range(1, len(header)):
        steps, values = ([title, 1, each, len(rows), each] for each in (0, column))
        chart.add_series({"name": [title, 0, column], "categories": steps, "values": values})
    chart.set_title({"name": measure})
    chart.set_size({"width": 720, "height": 400})
    sheet.insert_chart(1, len(header) + 1, chart)


def _add_summary(sheets: Sheets, report: Report) -> None:
    facts: list[Sequence[Cell]] = [
        (_("Result"), formats.sentences(sentence.plain for sentence in wording.lead(report))),
        (wording.game_name(report.result.number), wording.format_title(report.result)),
        (_("Ended (UTC)"), spreadsheet.time(report.result.ended_at)),
        (_("Players"), len(report.rows)),
        (_("Hands"), report.result.hands),
    ]
    if report.story.checked:
        facts.append((_("Every round checks"), _("Yes")))
    sheets.add(_("Summary"), [_("Table"), table_names.shown(report.table)], facts)


def write(report: Report) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheets = Sheets(book)
        _add_places(sheets, report)
        if report.teams:
            teams = ((team.place, team.name, team.score, team.members) for team in report.teams.values())
            sheets.add(_("Teams"), [_("Place"), _("Team"), _("Score"), _("Members")], teams)
        if report.heats:
            _add_heats(sheets, report)
        for race, title, measure in wording.race_titles(report):
            _add_race(sheets, report, race, title, measure)
        if moments := list(wording.moments(report)):
            told = ((each.title, each.name, each.number, each.figure, each.detail) for each in moments)
            sheets.add(_("Moments"), [_("Moment"), _("Who"), _("Figure"), _("In words"), _("Details")], told)
        if report.draws:
            drawn = ((number, who.nickname) for number, who in enumerate(report.draws, 1))
            sheets.add(_("Prize draw"), [_("Prize"), _("Nickname")], drawn)
        _add_summary(sheets, report)
    return file.getvalue()
