"""A player's own past rounds."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.charts import Chart, line_chart
from table.models import Account, Player, Wager
from table.services import text
from table.web import identity, spreadsheet
from table.web.wagers import remarks_on

PAGE_ROWS = 50
CHART_ROUNDS = 200


def _settled(player: Player) -> QuerySet[Wager]:
    return player.wagers.exclude(returned=None).select_related("round", "table").order_by("-round")


def _bankroll(player: Player) -> Chart | None:
    public = _settled(player).filter(table__invitation=None)
    latest = list(public.values_list("balance", "staked", "returned")[:CHART_ROUNDS])[::-1]
    if not latest:
        return None
    after, staked, returned = (amount or 0 for amount in latest[0])
    balances = [max(after + staked - returned, 0), *(balance or 0 for balance, _, _ in latest)]
    return line_chart(_("Chips after each round at the public tables"), {_("Chips"): balances}, _("Earlier"), _("Now"))


@never_cache
@identity.player_required
def page(request: HttpRequest, player: Player) -> HttpResponse:
    wagers = _settled(player)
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


def _rows(player: Player) -> Iterator[list[spreadsheet.Cell]]:
    for wager in _settled(player).reverse().iterator():
        record, returns = wager.round.record or {}, wager.returns or {}
        remarks = remarks_on(wager)
        for spot, stake in wager.stakes.items():
            yield [
                spreadsheet.time(wager.round.opened_at),
                wager.round_id,
                wager.table.name,
                spot,
                *map(spreadsheet.amount, (stake, returns[spot], returns[spot] - stake, wager.balance)),
                " ".join(record["player"]),
                " ".join(record["banker"]),
                record["winner"],
                "yes" if remarks.automatic else "no",
                spreadsheet.amount(remarks.rounded_off.get(spot, 0)),
            ]


@never_cache
@identity.player_required
def download(_: HttpRequest, player: Player) -> HttpResponse:
    header = ["time (UTC)", "round", "table", "spot", "staked", "returned", "net", "balance after"]
    header += ["player hand", "banker hand", "winner", "automatic", "rounded off"]
    return spreadsheet.download("history.csv", header, _rows(player))
