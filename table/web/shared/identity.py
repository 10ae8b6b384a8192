"""The player behind a request. They live in the session beside, and apart from, any operator who is logged in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from table.forms import idempotent_forms
from table.models import Player, Table
from table.services.common import clock, throttle
from table.services.identity import access, form_receipts, nicknames
from table.services.players import players, sessions
from table.services.tables import invitations
from table.services.tables.hosts import addresses, roles
from table.web.http.replies import wants_json
from table.web.shared import account_notices

MOST_INVITATIONS = 20

View = Callable[..., HttpResponseBase]


def account_of(request: HttpRequest) -> Player | None:
    """Includes a player who is banned."""
    if "_player" not in vars(request):
        player = players.by_id(request.session[access.PLAYER]) if access.PLAYER in request.session else None
        vars(request)["_named"] = player
        if player and not access.is_signed_in(dict(request.session.items()), player):
            player = None
        if player and request.session.session_key == request.COOKIES.get(settings.SESSION_COOKIE_NAME):
            form_receipts.note_delivery(request.session.session_key)
        if player and players.note_visit(player):
            request.session.modified = True  # renews the cookie
        vars(request)["_player"] = player
    found: Player | None = vars(request)["_player"]
    return found


def player_of(request: HttpRequest) -> Player | None:
    player = account_of(request)
    return player if player and player.may_play else None


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "me": SimpleLazyObject(lambda: player_of(request)),
        "signed_in_as": SimpleLazyObject(lambda: account_of(request)),
        "drawn_for": lambda: drawn_for(request),
        "account_news": SimpleLazyObject(lambda: news_of(request)),
        "now_ms": clock.now,
    }


def news_of(request: HttpRequest) -> account_notices.AccountNotice:
    player = account_of(request)
    return account_notices.of(player or vars(request).get("_named"), signed_in=player is not None)


def drawn_for(request: HttpRequest) -> str:
    """A form carries this, since its tab may stay open while another makes the browser someone else."""
    account = account_of(request)
    return str(account.pk if account else 0)


def refusal_if_drawn_for_another(request: HttpRequest) -> HttpResponse | None:
    """A visitor's form is for the nickname that was typed in it. A bot's, which names nobody, is for its cookie."""
    account, own = account_of(request), drawn_for(request)
    if not account or request.POST.get("drawn_for", own) == own:
        return None
    if "nickname" in request.POST and nicknames.owner(request.POST["nickname"]) == account:
        return None
    if wants_json(request):
        return JsonResponse({"error": "That form was for another player than this cookie's."}, status=409)
    return render(request, "accounts/other_player.html", status=409)


def explain_signing_out(request: HttpRequest) -> None:
    """For a form that needs its player, who has gone since it was drawn."""
    if request.POST.get("drawn_for", "0") != "0" and not account_of(request):
        idempotent_forms.say(
            request, _("Nothing was done, because this browser has been signed out since that page was opened.")
        )


def only_as_drawn(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return refusal_if_drawn_for_another(request) or view(request, **kwargs)

    return guarded


def _requiring(find: Callable[[HttpRequest], Player | None], view: View) -> View:
    @only_as_drawn
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not (player := find(request)):
            explain_signing_out(request)
        return view(request, player, **kwargs) if player else redirect_to_login(request.get_full_path(), "join")

    return guarded


def player_required(view: View) -> View:
    return _requiring(player_of, view)


def account_required(view: View) -> View:
    """For what a ban does not take away."""
    return _requiring(account_of, view)


def remember(request: HttpRequest, player: Player, *, lent: bool | None = None) -> None:
    before = account_of(request)
    signed_in = before is not None and access.is_signed_in(dict(request.session.items()), before)
    changes: dict[str, object] = {access.PLAYER: player.pk, access.PLAYER_HASH: player.get_session_auth_hash()}
    if lent is not None:
        changes[access.LENT] = lent
    request.session = sessions.replace(request.session, changes, signed_in=signed_in)
    vars(request)["_player"] = player


def use_invitations(request: HttpRequest, player: Player) -> None:
    """It locks tables, so it cannot follow a change to a player in one transaction."""
    invitations.enrol_by(request.session.get(access.INVITATIONS, []), player)


def switch_to(request: HttpRequest, player: Player, *, lent: bool = False) -> None:
    """Whoever this browser was before is signed out of it."""
    before = account_of(request)
    remember(request, player, lent=lent)
    if before:
        players.signed_out(before)


def forget(request: HttpRequest) -> None:
    for key in access.SESSION_KEYS:
        request.session.pop(key, None)
    request.session.cycle_key()
    vars(request)["_player"] = None


def keep_invitation(request: HttpRequest, table: Table) -> None:
    others = [token for token in request.session.get(access.INVITATIONS, []) if token != table.invitation]
    request.session[access.INVITATIONS] = [*others, table.invitation][-MOST_INVITATIONS:]


def bring_invitations(request: HttpRequest, player: Player, tokens: list[str]) -> None:
    """A repeat is given the first answer's session, which lacks any invitation that was opened in between."""
    held = request.session.get(access.INVITATIONS, [])
    if missing := [token for token in tokens if token not in held]:
        request.session[access.INVITATIONS] = [*held, *missing][-MOST_INVITATIONS:]
        invitations.enrol_by(missing, player)


def holds_invitation(request: HttpRequest, table: Table) -> bool:
    return access.holds_invitation(table, dict(request.session.items()))


def is_host(request: HttpRequest, table: Table) -> bool:
    player = player_of(request)
    return player is not None and player.pk == table.host_id


def runs(request: HttpRequest, table: Table) -> bool:
    """As its host or as a co-host."""
    player = player_of(request)
    return player is not None and roles.runs(table, player.pk)


def is_paired(request: HttpRequest, table: Table) -> bool:
    return access.is_paired(table, dict(request.session.items()))


def shareable(request: HttpRequest, path: str) -> str:
    return addresses.shareable(f"{request.scheme}://{request.get_host()}", path)


def require_entry(request: HttpRequest, table: Table) -> Table:
    """To anyone who is not invited, a private table does not exist."""
    if table.is_private:
        member = access.member_at(table, account_of(request))
        if not access.may_watch(table, dict(request.session.items()), member):
            raise Http404
    return table


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def guesses_of(request: HttpRequest, kind: str) -> list[throttle.Allowance]:
    """Any browser that can post a form has a CSRF cookie, whether or not it has joined."""
    browser = request.META.get("CSRF_COOKIE")
    own = [throttle.browser_guesses(browser, kind)] if browser else []
    return [*own, throttle.guesses(address_of(request), kind)]
