"""The session cookie."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from table.config import cookies
from table.services.players.sessions import SessionStore


class SessionMiddleware(middleware.SessionMiddleware):
    """Never deletes the cookie: the answer to a request that left with the old key would take the new one with it."""

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        super().__init__(get_response)
        self.SessionStore = SessionStore

    def process_request(self, request: HttpRequest) -> None:
        if key := cookies.session_key(request.COOKIES):
            request.COOKIES[settings.SESSION_COOKIE_NAME] = key
        else:
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        key = request.session.session_key if request.session.accessed else None
        if key and (cookie or not cookies.read(request.COOKIES, "session")):
            cookies.write(response, "session", key)
        return response
