"""The page on which a TV shows its code and waits to be paired."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.models import Pairing
from table.services.identity import access
from table.services.tables.hosts import tv_pairing
from table.web.http import errors
from table.web.shared.visitor import PageRequest


def _pairing(request: PageRequest) -> Pairing | None:
    pairing = tv_pairing.pairing_for(request.visitor.session.get(access.SCREEN), request.visitor.address)
    if pairing and pairing.screen != request.visitor.session.get(access.SCREEN):
        request.visitor.session[access.SCREEN] = pairing.screen
    return pairing


def _destination(pairing: Pairing) -> str | None:
    return reverse("table_tv", args=[pairing.table.slug]) if pairing.table else None


def _too_many() -> str:
    return _("Too many TVs are waiting to be paired. Try again in 15 minutes.")


@never_cache
def page(request: PageRequest) -> HttpResponse:
    if "new" in request.GET:
        tv_pairing.leave(request.visitor.session.get(access.SCREEN, ""))
        return redirect("tv")
    if not (pairing := _pairing(request)):
        return errors.refusal(request, _("No code just now"), _too_many(), 429)
    url = _destination(pairing)
    return redirect(url) if url else render(request, "hosting/tv_pairing.html", {"code": pairing.code})


@never_cache
def status(request: PageRequest) -> HttpResponse:
    if not (pairing := _pairing(request)):
        return JsonResponse({"error": _too_many()}, status=429)
    return JsonResponse({"code": pairing.code, "url": _destination(pairing)})
