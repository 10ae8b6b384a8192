"""Starting a private table, coming to one by its code, and its lists."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.game.formats.base import Plan
from table.game.formats.registry import FORMATS
from table.models import Table
from table.models.tables import PACES
from table.services.common import throttle
from table.services.status import standings
from table.services.tables import controls, invitations
from table.services.tables.members import roster
from table.web.accounts import joining
from table.web.hosting.forms import EVENINGS, PRESET_HANDS, HostForm
from table.web.hosting.invited import let_in
from table.web.http import errors
from table.web.reports import results
from table.web.shared import guards
from table.web.shared.forms import CodeForm, errors_on
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

CHOSEN_BY_LENGTH = ("party", "evening", "open")


@guards.answers_repeats
@guards.only_as_drawn
def host(request: PageRequest) -> HttpResponse:
    if not controls.house_rules().hosting:
        return errors.refusal(request, _("No private tables"), _("Hosting is switched off on this server."))
    me = request.visitor.account
    if me and not me.may_play:
        return joining.banned_page(request)
    form = HostForm(request.POST or None)
    if me := joining.player_behind(request, form):
        with errors_on(form), request.visitor.recording() as answer:
            table = invitations.host_table(
                me, address=request.visitor.address, language=get_language(), **form.table_settings()
            )
            return answer.redirect(
                table.get_absolute_url() + ("guests/" if form.cleaned_data["door"] == "list" else "#invite")
            )
    others = {name: kind(Plan()) for name, kind in FORMATS.items() if name not in CHOSEN_BY_LENGTH}
    return render(request, "hosting/host.html", {"form": form, "other_formats": others, "lengths": _lengths()})


def _lengths() -> dict[str, dict[str, int | None]]:
    """At each pace: the minutes of a party of the usual length, and the heats in each evening on offer."""

    def at(pace: str) -> dict[str, int | None]:
        party = Table(format="party", tournament_rounds=PRESET_HANDS[1], **PACES[pace])
        evenings = {name: Table(format="evening", minutes=minutes, **PACES[pace]) for name, minutes in EVENINGS.items()}
        heats = {name: table.game_format.heats(table.terms()) for name, table in evenings.items()}
        return {"party": party.game_format.minutes(party.terms()), **heats}

    return {pace: at(pace) for pace in PACES}


@guards.only_as_drawn
def enter_code(request: PageRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data["code"]
        # A pasted link is too long to be guessed.
        attempt = throttle.Attempt([] if invitations.LINK.search(typed) else request.visitor.guesses("codes"))
        if not attempt.allowed:
            form.add_error("code", _("Too many attempts. Use the host's link or QR code, or try again in 15 minutes."))
        elif table := invitations.find_by_code(typed):
            attempt.succeeded()
            return let_in(request, table)
        else:
            form.add_error("code", _("No table has that code. Check it with your host."))
    return render(request, "hosting/code.html", {"form": form})


@never_cache
def standings_json(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.find(request, slug)  # a stream's TV shows them too
    if not table.is_private:
        raise Http404
    return JsonResponse(standings.of_table(table.pk))


@never_cache
def standings_csv(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.find_private(request, slug)
    rows, traits = standings.of_table(table.pk)["rows"], table.game_format.traits
    teams = bool(table.teams) and traits.has_field
    return results.standings_download("standings.csv", rows, points=traits.has_heats, teams=teams)


@never_cache
def members(request: PageRequest, slug: str) -> HttpResponse:
    return JsonResponse({"members": roster.of_table(table_page.find_hosted(request, slug).pk)})


@never_cache
def door(request: PageRequest, slug: str) -> HttpResponse:
    return JsonResponse(roster.at_the_door(table_page.find_hosted(request, slug)))
