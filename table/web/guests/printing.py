"""Guests' cards, eight to a sheet."""

from collections.abc import Iterable
from typing import NamedTuple

import segno
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache

from table.services.common import paging
from table.services.tables.guests import cards
from table.web.guests import search
from table.web.shared import links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

CARDS_ON_A_SHEET = 8
CARDS_ON_A_PAGE = 25 * CARDS_ON_A_SHEET


class PrintedCard(NamedTuple):
    guest: search.Listed
    code: SafeString


def cards_of(request: HttpRequest, guests: Iterable[search.Listed]) -> list[PrintedCard]:
    def code(token: str) -> SafeString:
        # Trying all eight masks takes most of the time, and a random secret looks alike under each.
        drawn = segno.make_qr(links.shareable(request, cards.path_of(token)), error="m", mask=2)
        return mark_safe(drawn.svg_inline(border=4, light="#fff", omitsize=True))

    return [PrintedCard(guest, code(guest.card)) for guest in guests]


@never_cache
def page(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.find_hosted(request, slug)
    guests = [guest for guest in search.matching(search.everyone(table), request.GET) if not guest.is_removed]
    if one := request.GET.get("guest"):
        guests = [guest for guest in guests if str(guest.player) == one]
    part = Paginator(guests, CARDS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "table": table,
        "page": part,
        "sheets": list(paging.batches(cards_of(request, part), CARDS_ON_A_SHEET)),
        "address": links.shareable(request, "/"),
    }
    return render(request, "guests/cards.html", context)
