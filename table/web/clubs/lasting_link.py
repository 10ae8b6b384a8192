"""A member's lasting link: seeing it, replacing it, and opening it."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Member
from table.services.common import db
from table.services.tables.members import lasting_links
from table.web.clubs import finding
from table.web.http import errors
from table.web.shared import guards, links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


@never_cache
@guards.only_as_drawn
def own(request: PageRequest, slug: str) -> HttpResponse:
    club, place = finding.find_as_member(request, slug)
    if request.method == "POST":
        try:
            _renew(request, place)
        except ValidationError as problem:
            return errors.refusal(request, _("No link just now"), problem.messages[0], 429)
        return redirect("club_link", slug)
    path = place.link and lasting_links.path_of(place.link)
    shown = {"path": path, "link": path and links.shareable(request, path), "edition": lasting_links.edition_of(place)}
    visitor = request.visitor
    is_own_browser = visitor.holds_key_of(place) or (not place.key and place.owner == visitor.account)
    return render(request, "clubs/link.html", {"table": club.table, "is_own_browser": is_own_browser, **shown})


def _renew(request: PageRequest, place: Member) -> None:
    """In one transaction with the session, so a browser that came by the old link stays in if its answer is lost."""
    old = place.link
    with db.writing():
        if (new := lasting_links.renew(place, request.POST.get("edition", ""))) and old:
            request.visitor.swap_place_key(old, new)
            idempotent_forms.say(request, _("This is your new link. The old one no longer opens anything."))


@never_cache
def open_link(request: PageRequest, link: str) -> HttpResponse:
    """A GET changes nothing, because chat apps and scanners fetch links by themselves."""
    if not (place := lasting_links.find(link)):
        text = _("It has been replaced, or its place has moved. Use your new link, or ask the host for your place.")
        return errors.refusal(request, _("That link no longer works"), text, 404)
    visitor, table = request.visitor, place.table
    if (held := visitor.place_at(table)) != place:
        if visitor.runs(table):
            text = _("You run this table in this browser. Let your guest open the link in theirs.")
            return errors.refusal(request, _("That link is for your guest"), text, 409)
        if request.method != "POST":
            return render(request, "clubs/open_link.html", {"place": place, "replaced": held, "next": "/"})
        visitor.keep_place_key(link)
    return redirect(table_page.way_in(table))


@never_cache
def qr_code(request: PageRequest, link: str) -> HttpResponse:
    if not lasting_links.find(link):
        raise Http404
    return table_page.qr_picture(links.shareable(request, lasting_links.path_of(link)))
