"""Signing in with an account elsewhere: going there, coming back, and choosing if it is another player's."""

import logging
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from table.config.providers import Provider
from table.forms import idempotent_forms
from table.models import Player
from table.services.common import clock, db
from table.services.identity.access import OFFERED
from table.services.players import identities, players
from table.services.tables.members import places
from table.web.accounts import provider_clients
from table.web.http.replies import next_url
from table.web.shared import guards, links
from table.web.shared.visitor import PageRequest

logger = logging.getLogger(__name__)
ASKED = "sign_in_asked"  # in the session: who the browser was when it left, and where it wanted to go
ADDING = "sign_in_adding"  # in the session: the player asked for one more way into their own account
OFFER_MS = 10 * 60_000


def _provider(name: str) -> Provider:
    if name not in settings.SIGN_IN_PROVIDERS:
        raise Http404
    return settings.SIGN_IN_PROVIDERS[name]


def _failed(request: PageRequest, text: str, onward: str, status: int) -> HttpResponse:
    return render(request, "accounts/provider_failed.html", {"text": text, "next": onward}, status=status)


def _unanswered(request: PageRequest, provider: Provider, error: Exception, onward: str) -> HttpResponse:
    # Only its kind and OAuth's code for it, since its words may quote a token.
    logger.warning(
        "Signing in with %s failed: %s %a", provider.title, type(error).__name__, str(getattr(error, "error", ""))[:60]
    )
    text = _("%(provider)s did not answer as it should. Nothing has changed.") % {"provider": provider.title}
    return _failed(request, text, onward, 502)


def _free_the_connection() -> None:
    """A provider may take seconds, and PostgreSQL's pool is small."""
    if not db.is_sqlite():
        connection.close()


@require_GET
@never_cache
def leave(request: PageRequest, name: str) -> HttpResponse:
    provider, visitor = _provider(name), request.visitor
    visitor.session[ASKED] = [visitor.drawn_for, onward := next_url(request)]
    visitor.session[ADDING] = "add" in request.GET
    _free_the_connection()
    try:
        way_back = links.shareable(request, reverse("provider_back", args=[name]))
        return provider_clients.client_for(name, provider).authorize_redirect(request, way_back)
    except provider_clients.FAILURES as error:
        return _unanswered(request, provider, error, onward)


@require_GET
@never_cache
def come_back(request: PageRequest, name: str) -> HttpResponse:
    provider, visitor = _provider(name), request.visitor
    who_left, onward = visitor.session.get(ASKED, (None, "/"))
    states = provider_clients.client_for(name, provider).framework
    if who_left != visitor.drawn_for or not states.get_state_data(visitor.session, request.GET.get("state")):
        return _failed(request, _("That sign-in has been used, or was begun in another browser."), onward, 400)
    if "error" in request.GET:
        states.clear_state_data(visitor.session, request.GET["state"])
        text = _("%(provider)s did not sign you in. Nothing has changed.") % {"provider": provider.title}
        return _failed(request, text, onward, 403)
    _free_the_connection()
    try:
        claim = provider_clients.finish(request, name, provider)
    except provider_clients.FAILURES as error:
        return _unanswered(request, provider, error, onward)
    visitor.session.save()  # this session may linger, and must not keep the state that has been used
    try:
        return _welcome(request, claim, provider, onward)
    except ValidationError as problem:
        return _failed(request, problem.messages[0], onward, 409)


def _welcome(request: PageRequest, claim: identities.Claim, provider: Provider, onward: str) -> HttpResponse:
    visitor, me = request.visitor, request.visitor.account
    owner = identities.owner_of(claim)
    if not owner and me and me.can_sign_in and not visitor.session.get(ADDING):  # as on a laptop that people share
        words = _("This browser is signed in as %(nickname)s. Sign out first, or add this sign-in under Account.")
        raise ValidationError(words % {"nickname": me.nickname})
    owner = owner or (identities.attach(me, claim) if me else identities.join(claim, visitor.address))
    if me and owner != me:
        visitor.session[OFFERED] = [owner.pk, clock.now() + OFFER_MS]
        return redirect("provider_choice")
    if not me:
        visitor.switch_to(owner)
    _gather_places(request, owner)
    idempotent_forms.say(
        request, _("You can now sign in with %(provider)s on any device.") % {"provider": provider.title}
    )
    return HttpResponseRedirect(onward)


def _gather_places(request: PageRequest, player: Player) -> None:
    """Those that only this browser has opened so far now open wherever the player signs in."""
    if player.may_play:
        held = places.held_by_key(request.visitor.place_keys).inside().select_related("table")
        for place in [each for each in held if request.visitor.place_at(each.table) == each]:
            with suppress(ValidationError):  # the player has another place there, so this one stays with the browser
                places.tie(place, player)
        request.visitor.enrol_by_invitations(player)


@never_cache
@guards.answers_repeats
@guards.only_as_drawn
def choose(request: PageRequest) -> HttpResponse:
    visitor = request.visitor
    player, until = visitor.session.get(OFFERED, (0, 0))
    onward: str = visitor.session.get(ASKED, (None, "/"))[1]
    owner = players.by_id(player) if until > clock.now() else None
    if not owner or owner.is_deleted:
        return HttpResponseRedirect(onward)
    if request.method != "POST":
        return render(request, "accounts/provider_choice.html", {"player": owner})
    del visitor.session[OFFERED]
    if request.POST.get("action") != "switch":
        return HttpResponseRedirect(onward)
    with visitor.recording() as answer:
        visitor.switch_to(owner)
        response = answer.redirect(onward)
    _gather_places(request, owner)
    return response
