"""An operator logs in and out beside the browser's player, whose session is all that a guest has.

Django empties a session or gives it a new key whenever a login changes, and a lost reply would then lose the guest.
Here the session keeps its key, and the secret that changes is a second cookie: the operator's pass.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from table.config import cookies
from table.forms import known_browsers
from table.services.identity import form_receipts
from table.services.players import sessions

PASS_COOKIE = "operator"
LOGIN = "operator_login"  # in the session; a login that has none is older than passes
OPERATOR_KEYS = (auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY, LOGIN)


class SessionStore(sessions.SessionStore):
    """The class's name salts the signature of every stored session, so it cannot change."""

    def flush(self) -> None:
        for key in OPERATOR_KEYS:
            self.pop(key, None)

    def cycle_key(self) -> None:
        """The pass changes instead. A repeat is given the current one, so earlier forms must no longer count."""
        form_receipts.withdraw(self.session_key)


@receiver(auth.user_logged_in)
def _withdraw_earlier_forms(request: HttpRequest, **_: Any) -> None:
    """Django does not call `cycle_key` when one operator takes another's place."""
    form_receipts.withdraw(request.session.session_key)


def _digest(*words: str) -> str:
    return salted_hmac("operator's pass", " ".join(words), algorithm="sha256").hexdigest()


def _pass(request: HttpRequest) -> str:
    return _digest(request.session[LOGIN], request.session[auth.HASH_SESSION_KEY])


def _issue_pass(request: HttpRequest, response: HttpResponseBase) -> None:
    # Each login renews the CSRF secret, and both halves of a double tap carry the same one.
    request.session.setdefault(LOGIN, _digest(request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")))
    cookies.write(response, PASS_COOKIE, _pass(request))


def beside_the_player(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def shared(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        session = request.session = SessionStore(request.session.session_key)
        if LOGIN in session and not constant_time_compare(cookies.read(request.COOKIES, PASS_COOKIE), _pass(request)):
            request.user = AnonymousUser()
        response = view(request, *args, **kwargs)
        repeat = request.session is not session  # `once` has given it the session of the request that it repeats
        if auth.SESSION_KEY in request.session and (repeat or (session.modified and request.user.is_authenticated)):
            _issue_pass(request, response)
        if request.user.is_authenticated:
            known_browsers.remember(request, response, f"operator {request.user.pk}")
        return response

    return shared
