"""A player's own past rounds, as a spreadsheet."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from table.models import Player
from table.web import identity, spreadsheet
from table.web.wagers import remarks_on, settled_by


def _rows(player: Player) -> Iterator[list[spreadsheet.Cell]]:
    for wager in settled_by(player).reverse().iterator():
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
