"""A table's page, its TV, and what their panels ask for."""

from urllib.parse import urlsplit

import segno
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache

from table.game import frames
from table.game.formats.base import Plan
from table.game.formats.registry import FORMATS
from table.models import Member, Table
from table.models.tables import PACES
from table.rules.bets import CHIP
from table.services.clubs import games
from table.services.common import db, text
from table.services.play import betting
from table.services.status import odds as table_odds
from table.services.status import presence
from table.services.tables import invitations
from table.web.shared import links, shared_page
from table.web.shared.filters import STYLE_NAMES
from table.web.shared.visitor import PageRequest, Visitor
from table.web.tables.lobby import drawing_table


def named(slug: str) -> Table:
    if table := db.first(Table, "slug = %s", slug):
        return table
    raise Http404


def find(request: PageRequest, slug: str) -> Table:
    return request.visitor.require_entry(named(slug))


def find_private(request: PageRequest, slug: str) -> Table:
    return request.visitor.require_records(named(slug))


def find_hosted(request: PageRequest, slug: str) -> Table:
    table = find_private(request, slug)
    if not request.visitor.runs(table):
        raise Http404
    return table


def enrol_if_invited(visitor: Visitor, table: Table) -> bool:
    """False if there was nothing to try."""
    me = visitor.player
    if not me or not visitor.holds_invitation(table) or visitor.place_at(table):
        return False
    invitations.enrol(table.pk, me)
    return True


def is_kept_at_the_door(visitor: Visitor, table: Table) -> bool:
    if place := visitor.place_at(table):
        return place.admission == Member.Admission.WAITING
    if visitor.account and table.members.of(visitor.account).exists():
        return True
    is_guarded = table.door == Table.Door.APPROVAL or table.requires_sign_in
    return visitor.holds_invitation(table) and is_guarded and not visitor.is_paired(table)


def way_in(table: Table) -> str:
    """Between a club's games, its own page has more to say than its table."""
    is_between_games = table.is_club and not table.is_in_play and not games.is_at_hand(table)
    return reverse("club", args=[table.slug]) if is_between_games else table.get_absolute_url()


def _same_for_all() -> dict[str, object]:
    return {
        "drawing_table": drawing_table(),
        "formats": {name: kind(Plan()) for name, kind in FORMATS.items()},
        "styles": STYLE_NAMES,
        "paces": PACES,
    }


@never_cache
def page(request: PageRequest, slug: str) -> HttpResponse:
    visitor, table = request.visitor, named(slug)
    enrol_if_invited(visitor, table)
    if table.is_private and is_kept_at_the_door(visitor, table):
        return redirect("place", slug)
    visitor.require_entry(table)
    joined = visitor.player_at(table) is not None and not visitor.notice.banned
    facts = {
        "joined": joined,
        "usual_name": visitor.player.nickname if visitor.player and not joined else "",
        "account_notice": visitor.notice,
    }
    return shared_page.render(request, "tables/table.html", table, _same_for_all, **facts)


def for_the_room(request: PageRequest, template: str, table: Table, **context: object) -> HttpResponse:
    """In the host's choice of language, since a TV's own is seldom set."""
    if table.language:
        translation.activate(table.language)
    return render(request, template, {"table": table, **context})


@never_cache
def tv_page(request: PageRequest, slug: str) -> HttpResponse:
    return for_the_room(request, "hosting/tv.html", find(request, slug))


@never_cache
def public_tables(_: HttpRequest) -> HttpResponse:
    listed = betting.public_tables().order_by("minimum", "pk").values("slug", "name", "style", "status", "minimum")
    return JsonResponse({"tables": [{**table, "minimum": table["minimum"] * CHIP} for table in listed]})


@never_cache
def people(request: PageRequest, slug: str) -> HttpResponse:
    after = text.whole_number(request.GET.get("after") or "0")
    if after is None:
        return JsonResponse({"error": "`after` is a player's id, as the last page's `next` gave it."}, status=400)
    page, following = presence.people(find(request, slug).pk, after)
    return JsonResponse({"people": frames.plain(page), "next": following})


def _join_link(request: PageRequest, table: Table) -> str:
    """Members see a private table's link only while theirs is current, or replacing it would achieve nothing."""
    shows_it = request.visitor.is_paired(table) and not table.hide_invitation
    if table.is_private and not (shows_it or request.visitor.runs(table) or request.visitor.holds_invitation(table)):
        raise Http404
    path = reverse("invitation", args=[table.invitation]) if table.is_private else table.get_absolute_url()
    return links.shareable(request, path)


@never_cache
def invitation(request: PageRequest, slug: str) -> HttpResponse:
    table = find(request, slug)
    try:
        link = _join_link(request, table)
    except Http404:
        return JsonResponse({"link": None, "code": None, "address": None})
    to_type = urlsplit(link).netloc + (reverse("code") if table.is_private else table.get_absolute_url())
    return JsonResponse({"link": link, "code": table.code, "address": to_type.rstrip("/")})


def qr_picture(link: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml")
    segno.make_qr(link, error="m").save(response, kind="svg", border=3, light="#fff", omitsize=True)  # type: ignore[arg-type]
    return response


@never_cache
def qr_code(request: PageRequest, slug: str) -> HttpResponse:
    return qr_picture(_join_link(request, find(request, slug)))


@never_cache
def odds(request: PageRequest, slug: str) -> HttpResponse:
    """For the cards that were left when the current round opened, which every viewer already knows."""
    if not (found := table_odds.of(find(request, slug))):
        raise Http404
    return JsonResponse({"round": found.round, "cards": found.cards, "spots": frames.plain(found.spots)})
