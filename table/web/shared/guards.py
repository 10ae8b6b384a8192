"""What a view requires of a request: a player, a form that was shown to that player, or one that is not a repeat."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from table.forms import idempotent_forms
from table.models import Player
from table.services.common import text
from table.services.identity import nicknames
from table.web.http.replies import wants_json
from table.web.shared.visitor import PageRequest, Visitor

View = Callable[..., HttpResponseBase]


def answers_repeats(view: View) -> View:
    """For a view that checks its form, and then does its work inside `request.visitor.recording()`."""

    @wraps(view)
    def guarded(request: PageRequest, **kwargs: Any) -> HttpResponseBase:
        return request.visitor.answer_once(lambda: view(request, **kwargs))

    return guarded


def refusal_if_drawn_for_another(request: PageRequest) -> HttpResponse | None:
    """A visitor's form is for the nickname that was typed in it. A bot's, which names nobody, is for its cookie."""
    account, own = request.visitor.account, request.visitor.drawn_for
    if not account or request.POST.get("drawn_for", own) == own:
        return None
    typed = request.POST.get("nickname")
    if typed and (text.fold(typed) == text.fold(account.nickname) or nicknames.owner(typed) == account):
        return None
    if wants_json(request):
        return JsonResponse({"error": "That form was for another player than this cookie's."}, status=409)
    return render(request, "accounts/other_player.html", status=409)


def explain_signing_out(request: PageRequest) -> None:
    """For a form that needs its player, who has gone since it was drawn."""
    if request.POST.get("drawn_for", "0") != "0" and not request.visitor.account:
        idempotent_forms.say(
            request, _("Nothing was done, because this browser has been signed out since that page was opened.")
        )


def only_as_drawn(view: View) -> View:
    @wraps(view)
    def guarded(request: PageRequest, **kwargs: Any) -> HttpResponseBase:
        return refusal_if_drawn_for_another(request) or view(request, **kwargs)

    return guarded


def _requiring(find: Callable[[Visitor], Player | None], view: View) -> View:
    @only_as_drawn
    @wraps(view)
    def guarded(request: PageRequest, **kwargs: Any) -> HttpResponseBase:
        if not (player := find(request.visitor)):
            explain_signing_out(request)
        return view(request, player, **kwargs) if player else redirect_to_login(request.get_full_path(), "join")

    return guarded


def player_required(view: View) -> View:
    return _requiring(lambda visitor: visitor.player, view)


def account_required(view: View) -> View:
    """For what a ban does not take away."""
    return _requiring(lambda visitor: visitor.account, view)
