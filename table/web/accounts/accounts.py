"""Joining, signing in and out, and the account page."""

from contextlib import suppress

from django import forms
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from table.forms import idempotent_forms
from table.models import Player
from table.services.common import clock, text, throttle
from table.services.identity import access, nicknames
from table.services.players import erasure, players
from table.web.accounts.sign_in import check_password
from table.web.http.replies import next_url, wants_json
from table.web.shared import account_notices, identity
from table.web.shared.forms import DeleteForm, NicknameForm, PasswordForm, errors_on


def banned_page(request: HttpRequest) -> HttpResponse:
    notice = {"title": _("You cannot play here"), "text": account_notices.banned(), "account_news": None}
    return render(request, "notice.html", notice, status=403)


def make_guest(request: HttpRequest, nickname: str) -> Player:
    """A browser that asks for the same name again, from any form, gets the guest that it made."""
    nickname = nicknames.clean(nickname)
    submission = idempotent_forms.Submission(
        request, ["guest", text.fold(nickname)], kept_ms=clock.DAY_MS, from_any_page=True
    )
    invited_by = request.session.get(access.INVITATIONS, [])
    with suppress(idempotent_forms.AlreadyDoneError), submission.recording():
        if not throttle.new_guests(identity.address_of(request)).take():
            raise ValidationError(_("Too many new guests have come from this network. Try again in an hour."))
        identity.remember(request, guest := players.join(nickname))
        identity.use_invitations(request, guest)
    if not (player := identity.account_of(request)) or not player.may_play:
        raise nicknames.taken()
    identity.bring_invitations(request, player, invited_by)
    return player


def player_behind(request: HttpRequest, form: forms.Form) -> Player | None:
    """Who sent a form that is valid. Its nickname is asked only of a visitor, who becomes a guest."""
    me = identity.account_of(request)
    identity.explain_signing_out(request)
    if not me and form.is_valid():
        with errors_on(form, "nickname"):
            me = make_guest(request, form.cleaned_data["nickname"])
    if me:
        del form.fields["nickname"]
    return me if form.is_valid() else None


def join(request: HttpRequest) -> HttpResponse:
    if wants_json(request):
        return _join_in_place(request)
    if known := identity.account_of(request):  # a second guest would take the place of the first, and of its chips
        return redirect(next_url(request)) if known.may_play else banned_page(request)
    form = NicknameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form, "nickname"):
            make_guest(request, form.cleaned_data["nickname"])
            return HttpResponseRedirect(next_url(request))
    return render(request, "accounts/join.html", {"form": form, "next": next_url(request)})


def _join_in_place(request: HttpRequest) -> HttpResponse:
    """For a table's page, which stays open and connects its socket again."""
    try:
        player = identity.account_of(request) or make_guest(request, request.POST.get("nickname", ""))
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0], "taken": error.code == "taken"}, status=400)
    if not player.may_play:
        return JsonResponse({"error": account_notices.banned(), "taken": False}, status=403)
    return JsonResponse({"csrf": get_token(request), "player": player.pk})


def news(request: HttpRequest) -> HttpResponse:
    """For a table's page whose socket has been shut out."""
    return JsonResponse(identity.news_of(request)._asdict())


@require_POST
@identity.only_as_drawn
def news_read(request: HttpRequest) -> HttpResponse:
    if player := identity.account_of(request):
        players.read_news(player)
    else:
        request.session.pop(access.PLAYER, None)
    return HttpResponseRedirect(next_url(request))


@require_POST
@identity.only_as_drawn
def sign_out(request: HttpRequest) -> HttpResponse:
    if player := identity.account_of(request):
        identity.forget(request)
        players.signed_out(player)
    return redirect("lobby")


@sensitive_post_parameters()
@idempotent_forms.answers_repeats
@identity.account_required
def account(request: HttpRequest, player: Player) -> HttpResponse:
    action = request.POST.get("action")
    sent = {action: request.POST}
    all_forms = {
        "rename": NicknameForm(sent.get("rename"), initial={"nickname": player.nickname}),
        "password": PasswordForm(player, sent.get("password"), auto_id="password_%s"),
        "delete": DeleteForm(player, sent.get("delete"), auto_id="delete_%s"),
    }
    if player.banned:  # a new name would be shown at the tables
        del all_forms["rename"]
    form = all_forms.get(action or "")
    if form and form.is_valid():
        with errors_on(form):
            current = form.cleaned_data.get("current")
            if current is not None and not check_password(request, player.nickname, [player], current):
                raise ValidationError(_("That is not your current password."))
            return _change_account(request, player, action, form.cleaned_data)
    return render(request, "accounts/account.html", {"forms": all_forms, "player": player})


def _change_account(request: HttpRequest, player: Player, action: str | None, data: dict[str, str]) -> HttpResponse:
    if action == "rename":  # doing it twice changes nothing
        players.rename(player, data["nickname"])
        idempotent_forms.say(request, _("Your nickname has been changed."))
        return redirect("account")
    if action == "delete":
        erasure.leave_tables(player)
        with idempotent_forms.recording(request) as answer:
            erasure.erase(player)
            identity.forget(request)
            return answer.redirect("lobby", _("Your account has been deleted."))
    hashed = make_password(data["password"])  # too slow for a transaction
    with idempotent_forms.recording(request) as answer:
        players.store_password(player, hashed, imposed=False)
        identity.remember(request, player)
        saved = _("Password saved. Sign in with your nickname and this password on any device.")
        return answer.redirect("account", saved)
