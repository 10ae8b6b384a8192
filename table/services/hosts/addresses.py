"""Links that are to be opened on someone else's device."""

from urllib.parse import urlsplit

from django.conf import settings


def shareable(origin: str, path: str) -> str:
    """`origin` is the scheme and host by which the asker reached the server."""
    useless_to_others = urlsplit(origin).hostname in (None, "localhost", "127.0.0.1", "::1", "0.0.0.0")
    return (settings.PUBLIC_URL if settings.PUBLIC_URL and useless_to_others else origin) + path
