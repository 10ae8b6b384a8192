"""A private table's past tournaments."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from table.game import frames
from table.services.status import standings
from table.web.shared import spreadsheet
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

TOURNAMENTS_PER_PAGE = 10
LISTED_PLACES = 10


def standings_download(filename: str, rows: Iterable[Mapping[str, Any]]) -> HttpResponse:
    cells = (
        (row["place"], row["nickname"], spreadsheet.amount(row["chips"]), spreadsheet.flag(row["computer"]))
        for row in rows
    )
    return spreadsheet.download(filename, ["place", "nickname", "chips", "computer"], cells)


@never_cache
def page(request: PageRequest, slug: str, number: str | None = None) -> HttpResponse:
    """The latest first, each with its first places; or one of them in full."""
    table = table_page.find_private(request, slug)
    kept = [get_object_or_404(table.tournaments, number=number)] if number else table.tournaments.order_by("-number")
    shown = Paginator(kept, TOURNAMENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "table": table,
        "page": shown,
        "tournaments": [(each, standings.kept_rows(each, None if number else LISTED_PLACES)) for each in shown],
        "in_full": bool(number),
        "own_player": request.visitor.player_at(table),
        "hosts": request.visitor.runs(table),
    }
    return render(request, "reports/results.html", context)


@never_cache
def download(request: PageRequest, slug: str, number: str) -> HttpResponse:
    tournament = get_object_or_404(table_page.find_private(request, slug).tournaments, number=number)
    return standings_download(f"tournament-{tournament.number}.csv", frames.plain(standings.kept_rows(tournament)))
