"""Starting a private table, coming to one by its code, and its lists."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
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
from table.web.hosting.forms import PRESET_HANDS, HostForm
from table.web.hosting.invited import let_in
from table.web.http import errors
from table.web.reports import results
from table.web.shared import guards
from table.web.shared.forms import CodeForm, errors_on
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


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
            table = invitations.host_table(me, address=request.visitor.address, **form.table_settings())
            return answer.redirect(f"{table.get_absolute_url()}#invite")
    formats = [(name, kind(Plan())) for name, kind in FORMATS.items()]
    return render(request, "hosting/host.html", {"form": form, "formats": formats, **_lengths()})


def _lengths() -> dict[str, object]:
    """How long a game of a preset length lasts: each preset at the standard pace, and one hand at every pace."""
    kind = next(kind for kind in FORMATS.values() if kind.preset_hands)

    def minutes(hands: int, pace: str) -> int:
        return kind(Plan(hands)).minutes(Table(**PACES[pace]).terms()) or 0

    return {
        "presets": {hands: minutes(hands, "standard") for hands in PRESET_HANDS},
        "minutes_a_hand": {pace: minutes(60_000, pace) / 60_000 for pace in PACES},
    }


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
    return JsonResponse(standings.of_table(table_page.find_private(request, slug).pk))


@never_cache
def standings_csv(request: PageRequest, slug: str) -> HttpResponse:
    rows = standings.of_table(table_page.find_private(request, slug).pk)["rows"]
    return results.standings_download("standings.csv", rows)


@never_cache
def members(request: PageRequest, slug: str) -> HttpResponse:
    return JsonResponse({"members": roster.of_table(table_page.find_hosted(request, slug).pk)})


@never_cache
def door(request: PageRequest, slug: str) -> HttpResponse:
    return JsonResponse(roster.at_the_door(table_page.find_hosted(request, slug)))
