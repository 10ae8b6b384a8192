"""Pages for requests that cannot be carried out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def refusal(request: HttpRequest, title: str, text: str, status: int = 403) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "text": text}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(
        request, _("That form has expired"), _("Go back, reload the page and try again. Cookies must be on.")
    )
