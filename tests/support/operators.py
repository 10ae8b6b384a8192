"""Logs a test client in to the panel. Django's `force_login` would use the player's cookie."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse

from table.admin.sessions import COOKIE
from table.config import cookies
from table.services.identity.operator_sessions import OperatorSessionStore


def log_in(browser, user):
    request, response = HttpRequest(), HttpResponse()
    request.session = OperatorSessionStore()
    auth.login(request, user)
    request.session.save()
    cookies.write(response, COOKIE, request.session.session_key)
    browser.cookies.update(response.cookies)
    return browser
