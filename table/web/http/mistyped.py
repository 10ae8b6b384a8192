"""Addresses as people type them, and as chat apps cut them out of a sentence."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.views.defaults import page_not_found

_WITH_A_KEY = re.compile(r"/(i|back|card|me)/([\w-]+)", re.ASCII | re.IGNORECASE)  # whose case counts
_PLAIN = re.compile(r"[\w/.-]*", re.ASCII)


def _meant(path: str) -> str:
    if link := _WITH_A_KEY.match(path):
        return f"/{link[1].lower()}/{link[2]}/"
    [plain, *_] = _PLAIN.findall(path)
    bare = plain.lower().rstrip("./")
    return bare if "." in bare else f"{bare}/"


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    meant = _meant(request.path)
    is_mistyped = request.resolver_match is None or meant == request.path.lower() != request.path
    if is_mistyped and request.method in ("GET", "HEAD") and meant != "/" and is_valid_path(meant):
        query = request.META.get("QUERY_STRING")
        return HttpResponseRedirect(f"{meant}?{query}" if query else meant)
    return page_not_found(request, exception)
