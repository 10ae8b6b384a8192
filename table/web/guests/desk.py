"""The guest list's page: who has come, and the forms that add guests."""

from collections import Counter
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.config.uploads import MEGABYTE
from table.forms import idempotent_forms
from table.models import Table
from table.services.common import text
from table.services.common.formats import number_text
from table.services.identity import nicknames, word_filter
from table.services.tables.guests import files, listing, sheets
from table.services.tables.guests.columns import Entry
from table.services.tables.members import teams
from table.web.guests import list_upload, search
from table.web.shared import guards, hosts
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

GUESTS_ON_A_PAGE = 100


class Turnout(NamedTuple):
    team: str
    come: int
    listed: int


def _draw(request: PageRequest, table: Table, problem: ValidationError | None = None) -> HttpResponse:
    guests = search.everyone(table)
    listed = Counter(guest.team for guest in guests if not guest.is_removed)
    come = Counter(guest.team for guest in guests if guest.has_come)
    context = {
        "table": table,
        "has_list": bool(guests),
        "turnout": Turnout("", come.total(), listed.total()),
        "team_turnouts": [Turnout(team, come[team], listed[team]) for team in table.teams if listed[team]],
        "unlisted": table.members.inside().filter(on_list=False, player__way="").exclude(player=table.host_id).count(),
        "page": Paginator(search.matching(guests, request.GET), GUESTS_ON_A_PAGE).get_page(request.GET.get("page")),
        "limits": {
            "guests": number_text(sheets.MOST_GUESTS),
            "megabytes": files.MOST_BYTES // MEGABYTE,
            "bytes": files.MOST_BYTES,
        },
        "problem": problem,
    }
    return render(request, "guests/desk.html", context, status=400 if problem else 200)


def _add_one(request: PageRequest, table: Table) -> None:
    name, team = nicknames.clean(request.POST.get("name", "")), request.POST.get("team_name", "")
    if table.filters_words:
        word_filter.check_name(name)
    entry = Entry(1, name, next(iter(teams.clean_names([text.tidy(team)], filtered=False)), ""))
    actor, address = hosts.actor(request, table), request.visitor.address
    [guest] = listing.store(table, actor, [entry], strikes_missing=False, address=address).guests
    said = _("%(name)s is on the list already.") if guest.known else _("%(name)s is on the list.")
    idempotent_forms.say(request, said % {"name": guest.name})


@never_cache
@guards.only_as_drawn
def page(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.find_hosted(request, slug)
    if request.method != "POST":
        return _draw(request, table)
    if request.POST.get("action") != "add":
        return list_upload.answer(request, table)
    try:
        _add_one(request, table)
    except ValidationError as problem:
        return _draw(request, table, problem)
    return redirect("guests", slug)
