"""The lobby and the pages around it."""

from functools import lru_cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.views.i18n import JSONCatalog

from table.game.frames.lobby import Listing
from table.game.styles.base import fresh_odds
from table.game.terms import Terms, todays_odds
from table.models import Table
from table.rules.bets import SIDE_SPOTS, SPOTS
from table.rules.coup import banker_draws
from table.services.clubs import games
from table.services.common import db
from table.services.common.formats import percent
from table.services.computers import bests
from table.services.status import listings, ranks
from table.services.tables import controls
from table.services.tables.members import places
from table.web.shared.forms import CodeForm
from table.web.shared.visitor import PageRequest

LEADERBOARD_ROWS = 100


def lobby(request: PageRequest) -> HttpResponse:
    me, language = request.visitor.player, translation.get_language() or settings.LANGUAGE_CODE
    shown = listings.read([me.pk] if me else [], [language]).lobby_of(me.pk if me else None, language)
    keys = request.visitor.place_keys
    held = places.held_with(keys).inside().exclude(table__status=Table.Status.CLOSED).filter(table__is_club=False)
    context = {
        "public": [_card(listing, bool(me), language) for listing in shown.tables if not listing.private],
        "private": [_card(listing, bool(me), language) for listing in shown.tables if listing.private],
        "blank_card": _card(None, bool(me), language),
        "held": held.select_related("table") if keys else (),
        "clubs": _clubs(me.pk if me else 0, keys) if me or keys else (),
        "balance": shown.balance,
        "bests": bests.of_player(me.pk) if me else {},
        "hosting": controls.house_rules().hosting,
        "code_field": _code_field(language),
    }
    return render(request, "tables/lobby.html", context)


def _clubs(account: int, keys: list[str]) -> list[tuple[Table, bool]]:
    """Each with whether it is time to go to its table, the soonest first."""
    opened = 'owner_id = %s OR "key" IN %s OR link IN %s'
    mine = f"SELECT table_id FROM table_member WHERE admission = 'inside' AND ({opened})"
    found = db.load(Table, f"id IN ({mine}) AND is_club AND status <> 'closed'", account, keys, keys)
    found.sort(key=lambda table: (not table.is_in_play, table.next_start is None, table.next_start or 0))
    return [(table, table.is_in_play or games.is_at_hand(table)) for table in found]


@lru_cache(maxsize=1024)
def _card(listing: Listing | None, joined: bool, _language: str) -> str:
    road = listing and {"big": listing.big, "opening_ties": listing.opening_ties}
    return render_to_string("tables/parts/table_card.html", {"card": listing, "road": road, "joined": joined})


@lru_cache
def _code_field(_language: str) -> str:
    return str(CodeForm()["code"])


def drawing_table() -> list[tuple[int, list[tuple[int | None, bool]]]]:
    return [(total, [(third, banker_draws(total, third)) for third in (None, *range(10))]) for total in range(8)]


def how_to_play(request: PageRequest) -> HttpResponse:
    odds = fresh_odds(Terms(odds=todays_odds(SIDE_SPOTS)))
    edges = {spot: percent(float(odds[spot].edge)) for spot in SPOTS}
    context = {
        "drawing_table": drawing_table(),
        "edges": edges,
        "side_bets": {spot: edges[spot] for spot in SIDE_SPOTS},
    }
    return render(request, "school/how_to_play.html", context)


def leaderboard(request: PageRequest) -> HttpResponse:
    me = request.visitor.player
    context = {
        "rows": ranks.ranked(LEADERBOARD_ROWS, me),
        "newcomers": [(None, account) for account in ranks.newcomers(me)],
        "rounds_needed": ranks.ROUNDS_FOR_A_RANK,
    }
    return render(request, "tables/leaderboard.html", context)


def words(request: PageRequest, language: str) -> HttpResponseBase:
    """The scripts' translations."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JSONCatalog.as_view(packages=["table"])(request)


def favicon(_: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon.svg"))
