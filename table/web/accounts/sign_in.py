"""Signing in, and every other check of a player's password."""

from django.core.exceptions import ValidationError
from django.http import HttpResponseBase, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from table.forms import known_browsers
from table.models import Player
from table.services.common import text, throttle
from table.services.identity import nicknames
from table.services.players import players
from table.web.accounts.forms import SignInForm
from table.web.http.replies import next_url, wants_json
from table.web.shared import guards
from table.web.shared.forms import errors_on
from table.web.shared.visitor import PageRequest


def _attempt(request: PageRequest, typed: str, claimants: list[Player]) -> throttle.LoginAttempt:
    me, protected = request.visitor.account, next(filter(Player.has_usable_password, claimants), None)
    account = f"player {protected.pk}" if protected else f"name {text.fold(typed)}"  # however it is spelt
    known = "signed in" if me and me == protected else known_browsers.name_if_known(request, account)
    # A guess at a name with no password can open nothing, so it must not spend what real sign-ins need.
    shared = request.visitor.guesses("passwords" if protected else "names")
    return throttle.LoginAttempt(request.visitor.address, account, shared, known)


def check_password(request: PageRequest, typed: str, claimants: list[Player], password: str) -> Player | None:
    attempt = _attempt(request, typed, claimants)
    if not attempt.allowed:
        raise ValidationError(_("Too many attempts. Try again in 15 minutes."), code="too_many")
    if player := players.with_password(claimants, password):
        attempt.succeeded()
    return player


@guards.answers_repeats
@guards.only_as_drawn
def _sign_in(request: PageRequest) -> HttpResponseBase:
    form = SignInForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        typed = form.cleaned_data["nickname"]
        with errors_on(form):
            if not (
                player := check_password(request, typed, nicknames.claimants(typed), form.cleaned_data["password"])
            ):
                raise ValidationError(_("That nickname and password do not match."))
            if player != nicknames.owner(typed):
                players.remind_of_new_name(player)
            with request.visitor.recording() as answer:
                request.visitor.switch_to(player)
                if player.may_play:
                    request.visitor.enrol_by_invitations(player)
                return answer.redirect(next_url(request))
    if wants_json(request):
        field, [error, *_rest] = next(iter(form.errors.items()))
        words = f"{field}: {error}" if field in form.fields else error
        return JsonResponse({"error": words}, status=429 if form.has_error(field, "too_many") else 400)
    return render(request, "accounts/sign_in.html", {"form": form, "next": next_url(request)})


@sensitive_post_parameters()
def sign_in(request: PageRequest) -> HttpResponseBase:
    response = _sign_in(request)
    if wants_json(request) and response.status_code == 302 and (player := request.visitor.account):
        return JsonResponse({"csrf": get_token(request), "player": player.pk})
    return response
