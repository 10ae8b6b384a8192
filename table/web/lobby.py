"""The lobby and the pages around it."""

from typing import Any

from django.conf import settings
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import translation
from django.views.i18n import JSONCatalog

from table.game.style import fresh_odds
from table.game.terms import Terms, todays_odds
from table.models import Account, Table
from table.rules.bets import SIDE_SPOTS, SPOTS
from table.rules.coup import banker_draws
from table.services import controls, presence, ranks
from table.web import identity
from table.web.forms import CodeForm

LEADERBOARD_ROWS = 100


def lobby(request: HttpRequest) -> HttpResponse:
    me = identity.player_of(request)
    joined = me.memberships.filter(removed=False).values("table") if me else []
    shown = Table.objects.filter(Q(invitation=None) | Q(pk__in=joined)).exclude(status=Table.Status.CLOSED)
    tables = list(shown.order_by("pk"))
    counts = presence.head_counts([table.pk for table in tables])
    cards = [_card(table, *counts[table.pk]) for table in tables]
    context = {
        "public": [card for card in cards if not card["table"].is_private],
        "private": [card for card in cards if card["table"].is_private],
        "account": Account.objects.filter(player=me, house__kind=Account.Kind.PUBLIC_HOUSE).first() if me else None,
        "hosting": controls.house_rules().hosting,
        "code_form": CodeForm(),
    }
    return render(request, "lobby.html", context)


def _card(table: Table, players: int, spectators: int) -> dict[str, Any]:
    roads = table.public_state().roads
    return {
        "table": table,
        "terms": table.public_terms(),
        "players": players,
        "spectators": spectators,
        "roads": {"big": roads.big, "opening_ties": roads.opening_ties},
        "counts": roads.counts,
    }


def drawing_table() -> list[tuple[int, list[tuple[int | None, bool]]]]:
    return [(total, [(third, banker_draws(total, third)) for third in (None, *range(10))]) for total in range(8)]


def how_to_play(request: HttpRequest) -> HttpResponse:
    odds = fresh_odds(Terms(odds=todays_odds(SIDE_SPOTS)))
    edges = {spot: f"{float(odds[spot].edge):.2%}" for spot in SPOTS}
    return render(request, "how_to_play.html", {"drawing_table": drawing_table(), "edges": edges})


def leaderboard(request: HttpRequest) -> HttpResponse:
    me = identity.player_of(request)
    context = {
        "rows": ranks.ranked(LEADERBOARD_ROWS, me),
        "newcomers": [(None, account) for account in ranks.newcomers(me)],
        "rounds_needed": ranks.ROUNDS_FOR_A_RANK,
    }
    return render(request, "leaderboard.html", context)


def words(request: HttpRequest, language: str) -> HttpResponseBase:
    """The scripts' translations."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JSONCatalog.as_view(packages=["table"])(request)


def favicon(_: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon.svg"))
