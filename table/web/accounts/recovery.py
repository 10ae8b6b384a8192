"""Carrying on in another browser: making one's own link, and opening anyone's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Player, Table
from table.services.identity import access
from table.services.players import recovery
from table.web.http import errors
from table.web.shared import identity
from table.web.tables import tables


@never_cache
@identity.player_required
def own_link(request: HttpRequest, player: Player) -> HttpResponse:
    slug = request.POST.get("table")
    table: Table | None = tables.find(request, slug) if slug else None
    link = path = None
    if request.method == "POST":
        if not (token := recovery.issue_own(player, table, lent=request.session.get(access.LENT, False))):
            return errors.refusal(request, _("No link just now"), _("Too many links. Try again in 10 minutes."), 429)
        link = identity.shareable(request, path := recovery.path_of(token))
    return render(request, "accounts/carry_on.html", {"link": link, "path": path, "back_to": table})


def _use(request: HttpRequest, token: str, submission: idempotent_forms.Submission) -> HttpResponse | None:
    try:
        with submission.recording() as answer:
            if not (link := recovery.use(token)):
                answer.refused = True
                return None
            identity.switch_to(request, link.player, lent=recovery.is_lent(link))
            onward = answer.redirect(link.table or "lobby")
    except idempotent_forms.AlreadyDoneError:
        return None
    identity.use_invitations(request, link.player)
    return onward


@never_cache
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because chat apps and scanners fetch links by themselves."""
    submission = idempotent_forms.Submission(request, ["link", token], from_any_page=True)
    link = recovery.find(token)
    if request.method != "POST":
        if player := link.player if link else submission.undelivered_player():
            # A sign-in from here must not lead back, since its receipt would store the link.
            return render(request, "accounts/recover.html", {"player": player, "next": "/"})
    elif link and (refusal := identity.refusal_if_drawn_for_another(request)):
        return refusal
    elif answer := (link and _use(request, token, submission)) or submission.repeat_answer():
        return answer
    text = _("A link works once, and for 10 minutes. Ask for a new one.")
    return errors.refusal(request, _("That link no longer works"), text, 404)


@never_cache
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    if not recovery.find(token):
        raise Http404
    return tables.qr_picture(identity.shareable(request, recovery.path_of(token)))
