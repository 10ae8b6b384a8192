"""Joining, signing in and out, and the account page."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django import forms
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from table import once
from table.models import Player
from table.services import access, clock, nicknames, players, text, throttle
from table.web import account_news, identity
from table.web.forms import DeleteForm, NicknameForm, PasswordForm, SignInForm


@contextmanager
def errors_on(form: forms.Form, field: str | None = None) -> Iterator[None]:
    """Shows a service's objection on the form."""
    try:
        yield
    except ValidationError as error:
        form.add_error(field, error if hasattr(error, "code") else error.messages)


def _next_url(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"


def banned_page(request: HttpRequest) -> HttpResponse:
    notice = {"title": _("You cannot play here"), "text": account_news.banned(), "account_news": None}
    return render(request, "notice.html", notice, status=403)


def make_guest(request: HttpRequest, nickname: str) -> Player:
    """A browser that asks for the same name again, from any form, gets the guest that it made."""
    nickname = players.clean_nickname(nickname)
    submission = once.Submission(request, ["guest", text.fold(nickname)], kept_ms=clock.DAY_MS, from_any_page=True)
    invited_by = request.session.get(access.INVITATIONS, [])
    with suppress(once.AlreadyDoneError), submission.recording():
        if not throttle.new_guests(identity.address_of(request)).take():
            raise ValidationError(_("Too many new guests have come from this network. Try again in an hour."))
        identity.remember(request, players.join(nickname))
    if not (player := identity.account_of(request)) or not player.may_play:
        raise nicknames.taken()
    identity.bring_invitations(request, player, invited_by)
    return player


def player_behind(request: HttpRequest, form: forms.Form) -> Player | None:
    """Who sent a form that is valid. Its nickname is asked only of a visitor, who becomes a guest."""
    me = identity.account_of(request)
    if not me and form.is_valid():
        with errors_on(form, "nickname"):
            me = make_guest(request, form.cleaned_data["nickname"])
    if me:
        del form.fields["nickname"]
    return me if form.is_valid() else None


def join(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and request.headers.get("Accept", "").startswith("application/json"):
        return _join_in_place(request)
    if known := identity.account_of(request):  # a second guest would take the place of the first, and of its chips
        return redirect(_next_url(request)) if known.may_play else banned_page(request)
    form = NicknameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form, "nickname"):
            make_guest(request, form.cleaned_data["nickname"])
            return HttpResponseRedirect(_next_url(request))
    return render(request, "join.html", {"form": form, "next": _next_url(request)})


def _join_in_place(request: HttpRequest) -> HttpResponse:
    """For a table's page, which stays open and connects its socket again."""
    try:
        player = identity.account_of(request) or make_guest(request, request.POST.get("nickname", ""))
    except ValidationError as error:
        return JsonResponse({"error": error.messages[0], "taken": error.code == "taken"}, status=400)
    if not player.may_play:
        return JsonResponse({"error": account_news.banned(), "taken": False}, status=403)
    return JsonResponse({"csrf": get_token(request), "player": player.pk})


def _attempt(request: HttpRequest, nickname: str) -> throttle.LoginAttempt:
    address, named, me = identity.address_of(request), nicknames.owner(nickname), identity.account_of(request)
    key = named.nickname_key if named else text.fold(nickname)  # every spelling of one name shares its limit
    if me and me == named:  # nobody else's guesses keep a player from their own account page
        return throttle.LoginAttempt("signed in", f"player {key}", [])
    # A guess at a name with no password can open nothing, so it must not spend what real sign-ins need.
    kind = "passwords" if named and named.has_usable_password() else "names"
    return throttle.LoginAttempt(address, f"player {key}", identity.guesses_of(request, kind))


def _check_password(request: HttpRequest, nickname: str, password: str, refusal: str) -> Player:
    attempt = _attempt(request, nickname)
    if not attempt.allowed:
        raise ValidationError(_("Too many attempts. Try again in 15 minutes."))
    if not (player := players.find(nickname, password)):
        raise ValidationError(refusal)
    attempt.succeeded()
    return player


@sensitive_post_parameters()
@once.answers_repeats
@identity.only_as_drawn
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            player = _check_password(
                request, **form.cleaned_data, refusal=_("That nickname and password do not match.")
            )
            if not player.may_play:
                return banned_page(request)
            with once.recording(request) as answer:
                identity.switch_to(request, player)
                return answer.redirect(_next_url(request))
    return render(request, "sign_in.html", {"form": form, "next": _next_url(request)})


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
    return HttpResponseRedirect(_next_url(request))


@require_POST
@identity.only_as_drawn
def sign_out(request: HttpRequest) -> HttpResponse:
    if player := identity.account_of(request):
        identity.forget(request)
        players.signed_out(player)
    return redirect("lobby")


@sensitive_post_parameters()
@once.answers_repeats
@identity.player_required
def account(request: HttpRequest, player: Player) -> HttpResponse:
    action = request.POST.get("action")
    sent = {action: request.POST}
    all_forms = {
        "rename": NicknameForm(sent.get("rename"), initial={"nickname": player.nickname}),
        "password": PasswordForm(player, sent.get("password"), auto_id="password_%s"),
        "delete": DeleteForm(player, sent.get("delete"), auto_id="delete_%s"),
    }
    form = all_forms.get(action or "")
    if form and form.is_valid():
        with errors_on(form):
            if "current" in form.fields:
                _check_password(
                    request, player.nickname, form.cleaned_data["current"], _("That is not your current password.")
                )
            return _change_account(request, player, action, form.cleaned_data)
    return render(request, "account.html", {"forms": all_forms})


def _change_account(request: HttpRequest, player: Player, action: str | None, data: dict[str, str]) -> HttpResponse:
    if action == "rename":  # doing it twice changes nothing
        players.rename(player, data["nickname"])
        once.say(request, _("Your nickname has been changed."))
        return redirect("account")
    if action == "delete":
        players.leave_tables(player)
        with once.recording(request) as answer:
            players.erase(player)
            identity.forget(request)
            return answer.redirect("lobby", _("Your account has been deleted."))
    hashed = make_password(data["password"])  # too slow for a transaction
    with once.recording(request) as answer:
        players.store_password(player, hashed, imposed=False)
        identity.remember(request, player)
        saved = _("Password saved. Sign in with your nickname and this password on any device.")
        return answer.redirect("account", saved)
