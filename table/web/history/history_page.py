"""A player's own past rounds, and how much of their result was luck."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.charts import Chart, line_chart
from table.models import Account, Player
from table.rules.bets import CHIP
from table.services.common import db, text
from table.services.history import adding_up
from table.services.history.adding_up import Kind
from table.services.history.totals import Totals
from table.services.tournaments import game_rounds
from table.web.history.wagers import remarks_on, settled_by
from table.web.shared import guards

PAGE_ROWS = 50


class Summary(NamedTuple):
    totals: Totals
    expected: int
    luck: int
    usual_luck: int
    is_ordinary: bool
    spots: list[tuple[str, int, int, int]]  # staked, result, and what the edge predicts
    chart: Chart


def _summary(totals: Totals) -> Summary:
    nets, expected = totals.lines()
    series = {_("Your result"): nets, _("What the edge predicts"): expected}
    by_stake = sorted(totals.spots.items(), key=lambda spot: -spot[1].staked)
    return Summary(
        totals,
        round(totals.expected),
        totals.net - round(totals.expected),
        round(totals.usual_luck / CHIP) * CHIP,
        abs(totals.luck) <= totals.usual_luck,
        [(spot, sums.staked, sums.net, round(sums.expected)) for spot, sums in by_stake],
        line_chart(_("Round by round"), series, _("Earlier"), _("Now")),
    )


@never_cache
@guards.account_required
def page(request: HttpRequest, player: Player) -> HttpResponse:
    wagers, before = settled_by(player), text.whole_number(request.GET.get("before", ""))
    with db.reading():  # or a round that ends meanwhile would be in some figures and not in others
        rows = list((wagers.filter(round__lt=before) if before else wagers)[: PAGE_ROWS + 1])
        account = player.accounts.get(house__kind=Account.Kind.PUBLIC_HOUSE)
        stages = game_rounds.stages((wager.table, wager.round) for wager in rows)
        totals, fresh = ({}, None) if before else adding_up.totals_of(player.pk)
    adding_up.keep(fresh)
    context = {
        "wagers": [(wager, remarks_on(wager), stages.get(wager.round_id)) for wager in rows[:PAGE_ROWS]],
        "older": rows[PAGE_ROWS - 1].round_id if len(rows) > PAGE_ROWS else None,
        "is_first_page": not before,
        "account": account,
        **{kind.value: _summary(totals[kind]) for kind in Kind if kind in totals},
    }
    return render(request, "history/history.html", context)
