"""A player's own past rounds."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.charts import Chart, line_chart
from table.models import Account, Player
from table.services import text
from table.web import identity
from table.web.history_csv import download as download
from table.web.wagers import remarks_on, settled_by

PAGE_ROWS = 50
CHART_ROUNDS = 200


def _bankroll(player: Player) -> Chart | None:
    public = settled_by(player).filter(table__invitation=None)
    latest = list(public.values_list("balance", "staked", "returned")[:CHART_ROUNDS])[::-1]
    if not latest:
        return None
    after, staked, returned = (amount or 0 for amount in latest[0])
    balances = [max(after + staked - returned, 0), *(balance or 0 for balance, _, _ in latest)]
    return line_chart(_("Chips after each round at the public tables"), {_("Chips"): balances}, _("Earlier"), _("Now"))


@never_cache
@identity.player_required
def page(request: HttpRequest, player: Player) -> HttpResponse:
    wagers = settled_by(player)
    if before := text.whole_number(request.GET.get("before", "")):
        wagers = wagers.filter(round__lt=before)
    rows = list(wagers[: PAGE_ROWS + 1])
    context = {
        "wagers": [(wager, remarks_on(wager)) for wager in rows[:PAGE_ROWS]],
        "older": rows[PAGE_ROWS - 1].round_id if len(rows) > PAGE_ROWS else None,
        "chart": _bankroll(player),
        "account": player.accounts.get(house__kind=Account.Kind.PUBLIC_HOUSE),
    }
    return render(request, "history.html", context)
