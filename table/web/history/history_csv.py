"""A player's own past rounds, as a spreadsheet."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache

from table.models import Player, Round, Wager
from table.services.common import db, paging
from table.web.history.wagers import remarks_on, settled_by
from table.web.shared import guards, spreadsheet


def _settled_so_far(player: Player) -> QuerySet[Wager]:
    """A round that ends during the download is left out, whether or not the file has got that far."""
    with db.reading():
        last = settled_by(player).values_list("round", flat=True).first() or 0
        unfinished = list(Round.objects.filter(ended_at=None).values_list("pk", flat=True))
    wagers = settled_by(player).filter(round__lte=last).exclude(round__in=unfinished)
    return wagers.only("player", "stakes", "returns", "balance", "round__record", "round__opened_at", "table__name")


def _rows(wagers: QuerySet[Wager]) -> Iterator[list[spreadsheet.Cell]]:
    for wager in paging.in_order(wagers, "round_id"):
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
@guards.account_required
def download(_: HttpRequest, player: Player) -> HttpResponseBase:
    header = ["time (UTC)", "round", "table", "spot", "staked", "returned", "net", "balance after"]
    header += ["player hand", "banker hand", "winner", "automatic", "rounded off"]
    return spreadsheet.stream("history.csv", header, _rows(_settled_so_far(player)))
