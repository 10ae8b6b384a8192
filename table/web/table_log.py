"""A private table's log, as a spreadsheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from table.game.books import Reason
from table.models import Account, Player, Transfer
from table.rules.bets import FORFEIT
from table.services import sealed
from table.web import spreadsheet, tables


def _reason(transfer: Transfer, player: Player, record: dict[str, Any]) -> str:
    """A stake that no command made is the dealer's. Only the finished round's record tells a forfeit."""
    if transfer.reason != Reason.BET or transfer.key.startswith("command:"):
        return transfer.reason
    made = (entry["stakes"] for entry in record.get("automatic", []) if entry["player"] == player.pk)
    return "forfeit" if FORFEIT in next(made, {}) else "automatic_bet"


@never_cache
def log_csv(request: HttpRequest, slug: str) -> HttpResponse:
    """Every movement of the table's chips, so the rows of one player add up to their balance."""
    table = tables.find_hosted(request, slug)
    accounts_here = Account.objects.filter(house=table.house_id).select_related("player")
    owners = {account.pk: account.player for account in accounts_here if account.player}
    moved = Transfer.objects.filter(source__in=owners) | Transfer.objects.filter(target__in=owners)
    rounds = dict(table.rounds.values_list("pk", "record"))
    rows = []
    for transfer in sealed.without_sealed(moved).order_by("pk").iterator():
        account, sign = (transfer.source_id, -1) if transfer.source_id in owners else (transfer.target_id, 1)
        record = rounds.get(transfer.round_id or 0) or {}
        rows.append(
            [
                spreadsheet.time(transfer.at),
                transfer.round_id,
                owners[account].nickname,
                _reason(transfer, owners[account], record),
                spreadsheet.amount(sign * transfer.amount),
                " ".join(record.get("player", [])),
                " ".join(record.get("banker", [])),
                record.get("winner"),
                spreadsheet.flag(bool(owners[account].way)),
            ]
        )
    header = ["time (UTC)", "round", "nickname", "reason", "chips", "player hand", "banker hand", "winner", "computer"]
    return spreadsheet.download("log.csv", header, rows)
