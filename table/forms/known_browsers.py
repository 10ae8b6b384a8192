"""Remembers, in a signed cookie, whom a browser has been signed in as.

Its guesses at those accounts are counted apart, so that a stranger at the same address cannot lock it out.
"""

import secrets

from django.core import signing
from django.http import HttpRequest, HttpResponseBase

from table.config import cookies

COOKIE = "known"
MOST_ACCOUNTS = 8


def _read(request: HttpRequest) -> tuple[str, list[str]]:
    try:
        name, accounts = signing.loads(cookies.read(request.COOKIES, COOKIE), salt=COOKIE)
    except signing.BadSignature:  # none yet
        return secrets.token_hex(8), []
    return name, accounts


def name_if_known(request: HttpRequest, account: str) -> str | None:
    name, accounts = _read(request)
    return name if account in accounts else None


def remember(request: HttpRequest, response: HttpResponseBase, account: str) -> None:
    name, accounts = _read(request)
    if account not in accounts:
        cookies.write(response, COOKIE, signing.dumps([name, [*accounts, account][-MOST_ACCOUNTS:]], salt=COOKIE))
