"""Cookies of this installation's own. Browsers share cookies between a host's ports, and so between installations."""

from collections.abc import Mapping
from functools import lru_cache

from django.conf import settings
from django.http import HttpResponseBase
from django.utils.crypto import salted_hmac


@lru_cache
def _mark_of(secret: str) -> str:
    return salted_hmac("installation", "", secret, algorithm="sha256").hexdigest()[:8]


def installation() -> str:
    """It ends these cookies' names, and starts every new session's key."""
    return _mark_of(settings.SECRET_KEY)


def read(cookies: Mapping[str, str], name: str) -> str:
    return cookies.get(f"{name}_{installation()}", "")


def write(response: HttpResponseBase, name: str, value: str, path: str = "/") -> None:
    secure, age = settings.SESSION_COOKIE_SECURE, settings.SESSION_COOKIE_AGE
    response.set_cookie(
        f"{name}_{installation()}", value, max_age=age, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def session_key(cookies: Mapping[str, str]) -> str:
    """From `sessionid`, which is all that a bot need send, or from our copy if another site has overwritten that."""
    shared = cookies.get(settings.SESSION_COOKIE_NAME, "")
    key = shared if shared.startswith(installation()) else read(cookies, "session") or shared
    return key if key.isalnum() and len(key) <= 40 else ""
