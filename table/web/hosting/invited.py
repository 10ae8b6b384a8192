"""Opening an invitation."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Table
from table.services.common import db
from table.web.hosting import own_place
from table.web.shared import links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


def let_in(request: PageRequest, table: Table) -> HttpResponse:
    visitor = request.visitor
    if not visitor.holds_invitation(table):
        visitor.keep_invitation(table)  # even at a shut door, where it lets a lost member ask for their place
    is_new = table_page.enrol_if_invited(visitor, table)
    if own_place.state_of(visitor, table) in own_place.SHUT_OUT:
        return own_place.draw(request, table, status=403)
    place, me = visitor.place_at(table), visitor.player
    if is_new and place and me and place.nickname != me.nickname:
        idempotent_forms.say(request, _("Your usual name cannot be used at this table, so you have another here."))
        return redirect("place", table.slug)
    return redirect(table_page.way_in(table))


@never_cache
def accept(request: PageRequest, token: str) -> HttpResponse:
    """Whoever comes with no cookie is given one and asked back. If it is gone by then, this is as far as they get."""
    if not (table := db.first(Table, "invitation = %s", token)):
        raise Http404
    again = "again" in request.GET
    if again and not request.COOKIES:
        return render(request, "hosting/invited.html", {"table": table, "link": links.shareable(request, request.path)})
    if again or settings.SESSION_COOKIE_NAME in request.COOKIES:
        return let_in(request, table)
    get_token(request)  # so that two tabs which join together share one secret
    request.visitor.keep_invitation(table)
    return redirect(f"{request.path}?again=1")
