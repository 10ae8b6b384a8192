"""Becoming a guest: by the join form, or by any other form that asks a visitor for a nickname."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from table.forms.idempotent_forms import AlreadyDoneError, Submission
from table.models import Player
from table.services.common import clock, text, throttle
from table.services.identity import nicknames
from table.services.players import players
from table.services.tables import invitations
from table.web.http.replies import next_url, wants_json
from table.web.shared import account_notices, guards
from table.web.shared.forms import NicknameForm, errors_on
from table.web.shared.visitor import PageRequest, Visitor


def join(request: PageRequest) -> HttpResponse:
    if wants_json(request):
        return _join_in_place(request)
    if known := request.visitor.account:  # a second guest would take the place of the first, and of its chips
        return redirect(next_url(request)) if known.may_play else banned_page(request)
    form = NicknameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form, "nickname"):
            _make_guest(request.visitor, form.cleaned_data["nickname"])
            return HttpResponseRedirect(next_url(request))
    return render(request, "accounts/join.html", {"form": form, "next": next_url(request)})


def _join_in_place(request: PageRequest) -> HttpResponse:
    """For a table's page, which stays open and connects its socket again."""
    try:
        player = request.visitor.account or _make_guest(request.visitor, request.POST.get("nickname", ""))
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0], "taken": error.code == "taken"}, status=400)
    if not player.may_play:
        return JsonResponse({"error": account_notices.banned(), "taken": False}, status=403)
    return JsonResponse({"csrf": get_token(request), "player": player.pk})


def _make_guest(visitor: Visitor, typed: str) -> Player:
    """A browser that asks for the same name again, from any form, gets the guest that it made."""
    nickname, invited_by = nicknames.clean(typed), visitor.invitations
    submission = Submission(visitor, ["guest", text.fold(nickname)], kept_ms=clock.DAY_MS, from_any_page=True)
    try:
        with submission.recording():
            if not throttle.new_guests(visitor.address).take():
                raise ValidationError(_("Too many new guests have come from this network. Try again in an hour."))
            guest = players.join(nickname)
            visitor.sign_in(guest)
            invitations.enrol_by(invited_by, guest)  # it locks tables, which may follow a player only if they are new
    except AlreadyDoneError:
        return _guest_made_before(visitor, invited_by)
    return guest


def _guest_made_before(visitor: Visitor, invited_by: list[str]) -> Player:
    """A repeat is given the first answer's session, which lacks any invitation that was opened in between."""
    if not (guest := visitor.player):
        raise nicknames.taken()
    if missing := [token for token in invited_by if token not in visitor.invitations]:
        visitor.keep_invitations(*missing)
        invitations.enrol_by(missing, guest)
    return guest


def player_behind(request: PageRequest, form: forms.Form) -> Player | None:
    """Who sent a form that is valid. Its nickname is asked only of a visitor, who becomes a guest."""
    me = request.visitor.account
    guards.explain_signing_out(request)
    if not me and form.is_valid():
        with errors_on(form, "nickname"):
            me = _make_guest(request.visitor, form.cleaned_data["nickname"])
    if me:
        del form.fields["nickname"]
    return me if form.is_valid() else None


def banned_page(request: PageRequest) -> HttpResponse:
    notice = {"title": _("You cannot play here"), "text": account_notices.banned(), "account_notice": None}
    return render(request, "notice.html", notice, status=403)
