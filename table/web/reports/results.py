"""A private table's finished games: each one's report, its workbook and its standings."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from table.game import frames
from table.models import Tournament
from table.services.status import standings
from table.web.reports import sections, wording, workbook
from table.web.reports.report import Report
from table.web.shared import spreadsheet
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

GAMES_PER_PAGE = 10


def standings_download(filename: str, rows: Sequence[Mapping[str, Any]], *, points: bool, teams: bool) -> HttpResponse:
    more = ["points"] * points + ["team"] * teams
    cells = (
        (
            row["place"],
            row["nickname"],
            spreadsheet.amount(row["chips"]),
            *(row[column] for column in more),
            spreadsheet.flag(row["computer"]),
        )
        for row in rows
    )
    return spreadsheet.download(filename, ["place", "nickname", "chips", *more, "computer"], cells)


def _in_brief(result: Tournament) -> tuple[Tournament, str, wording.Sentence]:
    winners = sum(place == 1 for _, place, _ in result.places)
    first = standings.kept_rows(result, 2, removed_too=False)
    return result, wording.format_title(result), wording.winners_sentence(first, winners)


@never_cache
def page(request: PageRequest, slug: str, number: str | None = None) -> HttpResponse:
    """One game's report; or the latest's, and a list of the earlier ones."""
    table = table_page.find_private(request, slug)
    newest_first = table.tournaments.order_by("-number")
    result = get_object_or_404(newest_first, number=number) if number else newest_first.first()
    context: dict[str, Any] = {"table": table, "is_one_game": bool(number), "hosts": request.visitor.runs(table)}
    if result:
        report = Report(table, result, request.visitor.player_at(table))
        context |= sections.of(report, everyone="everyone" in request.GET)
    if result and not number:
        earlier = newest_first.filter(number__lt=result.number).defer("story")
        shown = Paginator(earlier, GAMES_PER_PAGE).get_page(request.GET.get("page"))
        context |= {"page": shown, "earlier": [_in_brief(each) for each in shown]}
    return render(request, "reports/results.html", context)


@never_cache
def download(request: PageRequest, slug: str, number: str) -> HttpResponse:
    result = get_object_or_404(table_page.find_private(request, slug).tournaments.defer("story"), number=number)
    rows, name = frames.plain(standings.kept_rows(result)), f"tournament-{result.number}.csv"
    return standings_download(name, rows, points=result.traits.has_heats, teams=bool(result.teams))


@never_cache
def download_workbook(request: PageRequest, slug: str, number: str) -> HttpResponse:
    table = table_page.find_private(request, slug)
    result = get_object_or_404(table.tournaments, number=number)
    content = workbook.write(Report(table, result, request.visitor.player_at(table)))
    disposition = f'attachment; filename="report-{result.number}.xlsx"'
    return HttpResponse(content, headers={"Content-Type": workbook.CONTENT_TYPE, "Content-Disposition": disposition})
