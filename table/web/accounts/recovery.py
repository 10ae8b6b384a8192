"""Carrying on in another browser: making one's own link, and opening anyone's."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Player, Table
from table.services.identity import access
from table.services.players import recovery
from table.services.tables import invitations
from table.web.http import errors
from table.web.shared import guards, links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


@never_cache
@guards.player_required
def own_link(request: PageRequest, player: Player) -> HttpResponse:
    slug = request.POST.get("table")
    table: Table | None = table_page.find(request, slug) if slug else None
    link = path = None
    if request.method == "POST":
        if not (token := recovery.issue_own(player, table, lent=request.visitor.session.get(access.LENT, False))):
            return errors.refusal(request, _("No link just now"), _("Too many links. Try again in 10 minutes."), 429)
        link = links.shareable(request, path := recovery.path_of(token))
    return render(request, "accounts/carry_on.html", {"link": link, "path": path, "back_to": table})


def _use(request: PageRequest, token: str, submission: idempotent_forms.Submission) -> HttpResponse | None:
    try:
        with submission.recording() as answer:
            if not (link := recovery.use(token)):
                answer.refused = True
                return None
            request.visitor.switch_to(link.player, lent=recovery.is_lent(link))
            onward = answer.redirect(link.table or "lobby")
    except idempotent_forms.AlreadyDoneError:
        return None
    # It locks tables, so it cannot follow the change to a player in one transaction.
    invitations.enrol_by(request.visitor.invitations, link.player)
    return onward


@never_cache
def open_link(request: PageRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because chat apps and scanners fetch links by themselves."""
    submission = idempotent_forms.Submission(request.visitor, ["link", token], from_any_page=True)
    link = recovery.find(token)
    if request.method != "POST":
        if player := link.player if link else submission.undelivered_player():
            # A sign-in from here must not lead back, since its receipt would store the link.
            return render(request, "accounts/recover.html", {"player": player, "next": "/"})
    elif link and (refusal := guards.refusal_if_drawn_for_another(request)):
        return refusal
    elif answer := (link and _use(request, token, submission)) or submission.repeat_answer():
        return answer
    text = _("A link works once, and for 10 minutes. Ask for a new one.")
    return errors.refusal(request, _("That link no longer works"), text, 404)


@never_cache
def qr_code(request: PageRequest, token: str) -> HttpResponse:
    if not recovery.find(token):
        raise Http404
    return table_page.qr_picture(links.shareable(request, recovery.path_of(token)))
