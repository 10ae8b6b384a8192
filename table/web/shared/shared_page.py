"""A table's page is drawn once for all who would get the same. Only the forms' hidden fields are filled in for each."""

import secrets
from collections.abc import Callable, Hashable
from copy import copy
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import get_language

from table.models import Table
from table.web.shared.visitor import PageRequest

MOST_PAGES = 256
_TOKENS_PLACE, _PLAYERS_PLACE = secrets.token_hex(16), secrets.token_hex(16)  # which no table's name can hold
_CHANGED_BY_PLAY = {"seq", "state_json", "awake", "dealer", "pokes", "rounds_played", "hosts_away_since"}
_SETTINGS = [field.attname for field in Table._meta.concrete_fields if field.attname not in _CHANGED_BY_PLAY]


@lru_cache(maxsize=MOST_PAGES)
def _drawn(*_: object) -> list[str]:
    return []


def _without_query(request: PageRequest) -> HttpRequest:
    """Forms that lead back to the page would otherwise carry the first visitor's."""
    bare = copy(request)
    bare.META = request.META | {"QUERY_STRING": ""}
    return bare


def render(
    request: PageRequest, template: str, table: Table, more: Callable[[], dict[str, Any]], **facts: Hashable
) -> HttpResponse:
    """The template may use the table's settings, `facts`, and whatever `more` gives, which must be the same for all."""
    site = (request.scheme, request.get_host(), request.path, get_language())
    drawn = _drawn(template, site, repr([getattr(table, name) for name in _SETTINGS]), *facts.items())
    if not drawn:
        nobody = {"me": None, "signed_in_as": None, "messages": (), "user": None}
        own = {"csrf_token": _TOKENS_PLACE, "drawn_for": _PLAYERS_PLACE, **nobody}
        drawn.append(render_to_string(template, {"table": table, **own, **facts, **more()}, _without_query(request)))
    page = drawn[0].replace(_TOKENS_PLACE, get_token(request))
    return HttpResponse(page.replace(_PLAYERS_PLACE, request.visitor.drawn_for))
