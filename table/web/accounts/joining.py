"""Becoming a guest: by the join form, or by any other form that asks a visitor for a nickname."""

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from table.forms.idempotent_forms import AlreadyDoneError, Submission
from table.models import Member, Player, Table
from table.services.common import clock, db, text, throttle
from table.services.identity import friendly_names, member_names, nicknames
from table.services.players import players
from table.services.tables import invitations
from table.services.tables.members import names
from table.web.http import errors
from table.web.http.replies import next_url, wants_json
from table.web.shared import account_notices, guards
from table.web.shared.forms import NicknameForm, errors_on
from table.web.shared.visitor import PageRequest, Visitor
from table.web.tables import table_page


def join(request: PageRequest) -> HttpResponse:
    """With `table`, the name need only be free there. Without, it is for the whole site."""
    visitor, known = request.visitor, request.visitor.account
    if known and not known.may_play:
        refused = {"error": account_notices.banned(), "taken": False}
        return JsonResponse(refused, status=403) if wants_json(request) else banned_page(request)
    try:
        table = _private_table(visitor, request.POST.get("table", ""))
    except Http404:
        return errors.refusal(request, _("You cannot come in"), _("Open the table's current invitation first."))
    if wants_json(request):
        return _join_in_place(request, table)
    # A second guest would take the place of the first, and of its chips.
    if known and not table and (known.has_site_name or request.method != "POST"):
        return redirect(next_url(request))
    onward = table_page.way_in(table) if table else next_url(request)
    form = NicknameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form, "nickname"):
            _enter(visitor, form.cleaned_data["nickname"], table)
            return HttpResponseRedirect(onward)
    return render(request, "accounts/join.html", {"form": form, "next": onward, "joining_at": table})


def suggest_name(request: PageRequest) -> HttpResponse:
    table = _private_table(request.visitor, request.GET.get("table", ""))
    return JsonResponse(
        {"nickname": member_names.friendly(table) if table else friendly_names.suggest(nicknames.is_free)}
    )


def _private_table(visitor: Visitor, slug: str) -> Table | None:
    """None for a public one, or for none at all."""
    table = db.first(Table, "slug = %s", slug) if slug else None
    if slug and not (table and (not table.is_private or visitor.holds_invitation(table) or visitor.place_at(table))):
        raise Http404
    return table if table and table.is_private else None


def _join_in_place(request: PageRequest, table: Table | None) -> HttpResponse:
    """For a table's page, which stays open and connects its socket again."""
    try:
        player = _enter(request.visitor, request.POST.get("nickname", ""), table)
    except ValidationError as error:
        refused = {"error": error.messages[0], "taken": error.code == "taken"}
        return JsonResponse(refused, status=403 if error.code == "shut" else 400)
    return JsonResponse({"csrf": get_token(request), "player": player})


def _enter(visitor: Visitor, typed: str, table: Table | None) -> int:
    """Returns the id under which the browser now plays."""
    if table and (place := visitor.place_at(table)):
        if place.admission == Member.Admission.REMOVED:
            raise ValidationError(_("The host has removed you from this table."), code="shut")
        if names.is_own_to_change(table, place):
            names.set_own(place, typed)
        return place.player_id
    if not (account := visitor.account):
        account = _make_guest(visitor, typed, table, site_wide=not table)
    elif table:
        invitations.enrol(table.pk, account, nicknames.clean(typed))
    if not table:
        players.take_site_name(account, typed)
    return account.pk


def _make_guest(visitor: Visitor, typed: str, table: Table | None = None, *, site_wide: bool) -> Player:
    """A browser that asks for the same name again, from any form, gets the guest that it made."""
    nickname, invited_by, keys = nicknames.clean(typed), visitor.invitations, visitor.place_keys
    submission = Submission(visitor, ["guest", text.fold(nickname)], kept_ms=clock.DAY_MS, from_any_page=True)

    def enrol(guest: Player) -> None:
        if table:
            invitations.enrol(table.pk, guest, nickname)
        else:
            invitations.enrol_by(invited_by, guest, keys)

    try:
        with submission.recording():
            if not throttle.new_guests(visitor.address).take():
                raise ValidationError(_("Too many new guests have come from this network. Try again in an hour."))
            guest = players.join(nickname, site_wide=site_wide)
            enrol(guest)  # it locks tables, which may follow a player only if they are new
            visitor.sign_in(guest)
    except AlreadyDoneError:
        if not visitor.player:
            raise nicknames.taken() from None
        # A repeat is given the first answer's session, which lacks any invitation that was opened in between.
        guest = visitor.player
        visitor.keep_invitations(*invited_by)
        enrol(guest)
    return guest


def player_behind(request: PageRequest, form: forms.Form) -> Player | None:
    """Who sent a valid form that makes a private table. Its nickname is asked only of a visitor, who becomes a guest.

    The name is theirs on the whole site if it is free there.
    """
    me = request.visitor.account
    guards.explain_signing_out(request)
    if not me and form.is_valid():
        with errors_on(form, "nickname"):
            nickname = nicknames.clean(form.cleaned_data["nickname"])
            me = _make_guest(request.visitor, nickname, site_wide=nicknames.is_free(nickname))
    if me:
        del form.fields["nickname"]
    return me if form.is_valid() else None


def banned_page(request: PageRequest) -> HttpResponse:
    notice = {"title": _("You cannot play here"), "text": account_notices.banned(), "account_notice": None}
    return render(request, "notice.html", notice, status=403)
