"""Opening an invitation."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.models import Table
from table.services.common import db
from table.services.identity import access
from table.services.tables import invitations
from table.web.http import errors
from table.web.shared import links
from table.web.shared.visitor import PageRequest


def let_in(request: PageRequest, table: Table) -> HttpResponse:
    me = request.visitor.player
    member = access.member_at(table, me)
    if member and member.removed:
        return errors.refusal(request, _("You cannot come in"), _("The host has removed you from this table."))
    if table.door_locked and not member:
        return render(request, "hosting/locked.html", {"table": table}, status=403)
    if not request.visitor.holds_invitation(table):
        request.visitor.keep_invitation(table)
    if me:
        invitations.enrol(table.pk, me)
    return redirect(table)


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
    get_token(request)  # a cookie even for someone at a locked door, who gets no session
    if not table.door_locked:
        request.visitor.keep_invitation(table)
    return redirect(f"{request.path}?again=1")
