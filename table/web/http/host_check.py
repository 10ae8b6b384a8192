"""How a request reached the site: by a name that it knows, and over HTTPS or not."""

import time
from collections import deque
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from table.config import logs

LOOP_REDIRECTS, LOOP_SECONDS = 3, 10
_redirected: deque[tuple[str, str, float]] = deque(maxlen=50)


def check(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            logs.advise(
                "A request for %s was refused. If that is this site's name, set PUBLIC_URL to its address, or add the "
                "name to ALLOWED_HOSTS.",
                request.headers.get("Host", ""),
            )
            return HttpResponseBadRequest(
                "This site is not set up for that address. If you run it, set PUBLIC_URL.\n", content_type="text/plain"
            )
        if settings.SECURE_SSL_REDIRECT and not request.is_secure() and _is_looping(request):
            logs.advise(
                "HTTPS=1 is redirecting a page to itself, since no trusted proxy says that it came over HTTPS. Have "
                "the proxy send X-Forwarded-Proto: https, and set PUBLIC_URL=https://… (on this machine), "
                "TRUSTED_PROXIES (a fixed address) or PROXY_HOPS=1."
            )
        response = get_response(request)
        if request.is_secure():  # decided here, so that the same server still works on plain http://127.0.0.1
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def _is_looping(request: HttpRequest) -> bool:
    visit = request.META.get("REMOTE_ADDR", ""), request.path[:200], time.monotonic() // LOOP_SECONDS
    _redirected.append(visit)
    return request.headers.get("X-Forwarded-Proto") == "https" or list(_redirected).count(visit) >= LOOP_REDIRECTS
