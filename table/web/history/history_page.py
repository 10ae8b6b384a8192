"""A player's own past rounds."""

from django.db.models import Count, F, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.charts import Chart, line_chart
from table.models import Account, Player, Wager
from table.services.common import db, text
from table.services.tournaments import game_rounds
from table.web.history.wagers import remarks_on, settled_by
from table.web.shared import guards

PAGE_ROWS = 50


def _bankroll(player: Player, chips_now: int) -> Chart | None:
    """Over every round that the figure above it counts."""
    public = settled_by(player).filter(table__invitation=None).order_by("round")
    if not (first := public.first()):
        return None
    balances = [max((first.balance or 0) - first.net, 0)]
    balances += (after or 0 for after in public.values_list("balance", flat=True))
    if balances[-1] != chips_now:  # a refill or a gift since the last round
        balances.append(chips_now)
    return line_chart(_("Chips at the public tables"), {_("Chips"): balances}, _("Earlier"), _("Now"))


def _totals(wagers: QuerySet[Wager]) -> dict[str, int]:
    return wagers.aggregate(rounds=Count("pk"), net=Sum(F("returned") - F("staked"), default=0))


@never_cache
@guards.account_required
def page(request: HttpRequest, player: Player) -> HttpResponse:
    wagers, before = settled_by(player), text.whole_number(request.GET.get("before", ""))
    with db.reading():  # or a round that ends meanwhile would be in some figures and not in others
        rows = list((wagers.filter(round__lt=before) if before else wagers)[: PAGE_ROWS + 1])
        account = player.accounts.get(house__kind=Account.Kind.PUBLIC_HOUSE)
        stages = game_rounds.stages((wager.table, wager.round) for wager in rows)
        context = {
            "wagers": [(wager, remarks_on(wager), stages.get(wager.round_id)) for wager in rows[:PAGE_ROWS]],
            "older": rows[PAGE_ROWS - 1].round_id if len(rows) > PAGE_ROWS else None,
            "chart": _bankroll(player, account.chips),
            "account": account,
            "public": _totals(wagers.filter(table__invitation=None)),
            "private": _totals(wagers.exclude(table__invitation=None)),
        }
    return render(request, "history/history.html", context)
