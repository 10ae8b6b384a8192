"""Links that are to be opened on someone else's device."""

from urllib.parse import urlsplit

from django.conf import settings


def shareable(origin: str, path: str) -> str:
    """`origin` is the scheme and host by which the asker reached the server."""
    name = urlsplit(origin).hostname
    has_better = name in (None, "localhost", "127.0.0.1", "::1", "0.0.0.0", urlsplit(settings.PUBLIC_URL).hostname)
    return (settings.PUBLIC_URL if settings.PUBLIC_URL and has_better else origin) + path
