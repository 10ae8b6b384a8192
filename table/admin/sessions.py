"""The panel has a session of its own, under a second cookie.

Django empties a session or gives it a new key whenever a login changes, and a player's session is all that a guest has.
"""

from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from table.config import cookies
from table.forms import known_browsers
from table.forms.idempotent_forms import Sender
from table.services.identity.operator_sessions import OperatorSessionStore

COOKIE, PATH = "panel", "/admin/"


class OperatorBrowser(Sender):
    def resume(self, session_key: str) -> None:
        session = OperatorSessionStore(session_key)
        if auth.SESSION_KEY in session:
            session.modified = True  # sends the cookie
            self.request.session = session


class PanelRequest(HttpRequest):
    browser: OperatorBrowser
    hashed_password: str  # only while an operator is being added


def in_panel(request: HttpRequest) -> PanelRequest:
    """Django's views, which ours override, promise only an HttpRequest."""
    return cast(PanelRequest, request)


class OperatorMiddleware(AuthenticationMiddleware):
    """In the panel, `request.session` is the operator's. Outside it there is no `request.user`."""

    async_capable = False

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        super().__init__(get_response)
        self._respond, self._sessions = get_response, SessionMiddleware(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PATH):
            return self._respond(request)
        players_session, key = request.session, cookies.read(request.COOKIES, COOKIE)
        request.session = OperatorSessionStore(key if key.isalnum() else None)
        in_panel(request).browser = OperatorBrowser(request, key)
        self.process_request(request)
        try:
            return self._with_cookies(request, self._respond(request))
        finally:
            request.session = players_session

    def _with_cookies(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 500 and request.user.is_authenticated:
            known_browsers.remember(request, response, f"operator {request.user.pk}")
        response = self._sessions.process_response(request, response)
        # It is never deleted: the answer to a refresh that left with the old key would take the new one with it.
        cookie = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if cookie and cookie.value:
            cookies.write(response, COOKIE, cookie.value, PATH)
        return response
