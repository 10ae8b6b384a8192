"""Carrying on in another browser: making one's own link, and opening anyone's."""

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Member, Player, Table
from table.services.identity import access
from table.services.players import recovery
from table.web.http import errors
from table.web.shared import guards, links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


@never_cache
def own_link(request: PageRequest) -> HttpResponseBase:
    slug = request.POST.get("table")
    table = table_page.find(request, slug) if slug else None
    if table and (place := request.visitor.place_at(table)) and request.visitor.holds_key_of(place):
        return _show(request, recovery.issue_for_held_place(place), table)
    return _link_to_account(request, table=table)


@guards.player_required
def _link_to_account(request: PageRequest, player: Player, table: Table | None) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/carry_on.html")
    return _show(
        request, recovery.issue_own(player, table, lent=request.visitor.session.get(access.LENT, False)), table
    )


def _show(request: PageRequest, token: str | None, table: Table | None) -> HttpResponse:
    if not token:
        return errors.refusal(request, _("No link just now"), _("Too many links. Try again in 10 minutes."), 429)
    path = recovery.path_of(token)
    return render(
        request, "accounts/carry_on.html", {"link": links.shareable(request, path), "path": path, "back_to": table}
    )


def _use(request: PageRequest, token: str, submission: idempotent_forms.Submission) -> HttpResponse | None:
    try:
        with submission.recording() as answer:
            if not (link := recovery.use_for_account(token)):
                answer.refused = True
                return None
            request.visitor.switch_to(link.player, lent=recovery.is_lent(link))
            onward = answer.redirect(link.table or "lobby")
    except idempotent_forms.AlreadyDoneError:
        return None
    # It locks tables, so it cannot follow the change to a player in one transaction.
    request.visitor.enrol_by_invitations(link.player)
    return onward


@never_cache
def open_link(request: PageRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because chat apps and scanners fetch links by themselves."""
    link = recovery.find(token)
    if place := link.member if link else recovery.place_taken(token, request.visitor.browser_mark):
        return _open_place(request, token, place)
    submission = idempotent_forms.Submission(request.visitor, ["link", token], from_any_page=True)
    if request.method != "POST":
        if player := link.player if link else submission.undelivered_player():
            # A sign-in from here must not lead back, since its receipt would store the link.
            return render(request, "accounts/recover.html", {"player": player, "next": "/"})
    elif link and (refusal := guards.refusal_if_drawn_for_another(request)):
        return refusal
    elif answer := (link and _use(request, token, submission)) or submission.repeat_answer():
        return answer
    return _lapsed(request)


def _open_place(request: PageRequest, token: str, place: Member) -> HttpResponse:
    visitor, table = request.visitor, place.table
    own = visitor.place_at(table)
    if visitor.runs(table) and own != place:
        text = _("You run this table in this browser. Let your guest open the link in theirs.")
        return errors.refusal(request, _("That link is for your guest"), text, 409)
    if request.method != "POST":
        context = {"place": place, "replaced": own if own != place else None, "next": "/"}
        return render(request, "hosting/take_place.html", context)
    recovery.use_for_place(token, table.pk, visitor.browser_mark)
    if not (taken := recovery.place_taken(token, visitor.browser_mark)) or not taken.key:
        return _lapsed(request)
    visitor.keep_place_key(taken.key)
    return redirect(table)


def _lapsed(request: PageRequest) -> HttpResponse:
    text = _("A link works once, and for 10 minutes. Ask for a new one.")
    return errors.refusal(request, _("That link no longer works"), text, 404)


@never_cache
def qr_code(request: PageRequest, token: str) -> HttpResponse:
    if not recovery.find(token):
        raise Http404
    return table_page.qr_picture(links.shareable(request, recovery.path_of(token)))
