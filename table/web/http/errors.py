"""Pages for requests that cannot be carried out."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from table.config import logs
from table.web.http.replies import wants_json


def refusal(request: HttpRequest, title: str, text: str, status: int = 403) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"error": f"{title}. {text}"}, status=status)
    return render(request, "notice.html", {"title": title, "text": text}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin checking failed", "Referer checking failed")):
        logs.advise(
            "A form from %s was refused, since the site was reached as %s. If the first is this site's address, set "
            "PUBLIC_URL to it.",
            request.headers.get("Origin") or "/".join(request.headers.get("Referer", "nowhere").split("/")[:3]),
            f"{request.scheme}://{request.get_host()}",
        )
        return refusal(
            request,
            _("That form came from another address"),
            _("If you sent it from this site, ask whoever runs it to look at the server's log."),
        )
    return refusal(
        request, _("That form has expired"), _("Go back, reload the page and try again. Cookies must be on.")
    )
