"""The first lesson and the dealer's school. Both run in the browser and need no nickname."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import NoReverseMatch, reverse

from table.game.terms import Terms
from table.web.tables.lobby import drawing_table


def lesson(request: HttpRequest) -> HttpResponse:
    """`?table=SLUG` is where the learner came from. It is not looked up, so it reveals no private table."""
    context = {"drawing_table": drawing_table(), "terms": Terms(side_bets=()), "way_back": None}
    with suppress(NoReverseMatch):  # anything but a slug leads back to the lobby
        context["way_back"] = reverse("table", args=[request.GET.get("table", "")])
    return render(request, "school/lesson.html", context)


def school(request: HttpRequest) -> HttpResponse:
    return render(request, "school/school.html", {"drawing_table": drawing_table()})
