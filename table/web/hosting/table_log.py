"""A private table's log, as a spreadsheet."""

import heapq
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache

from table.game.books import Reason
from table.models import Round, Table, Transfer
from table.rules.bets import FORFEIT
from table.services.common import db, paging
from table.web.shared import spreadsheet
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

HEADER = ["time (UTC)", "round", "nickname", "reason", "chips", "player hand", "banker hand", "winner", "computer"]
COLUMNS = ("id", "at", "round_id", "source_id", "target_id", "amount", "reason", "key")


class _Moment(NamedTuple):
    """The books when the download began. Transfers never change, so play that goes on meanwhile cannot show."""

    owners: dict[int, tuple[int, str, str]]  # by account: the player, their nickname and their way
    transfers: list[QuerySet[Transfer]]
    unfinished: set[int]


def _moment(table: Table) -> _Moment:
    # A player's every transfer is with the house or the bank, and each of these lists can be read along an index.
    ends = [{end: account} for end in ("source", "target") for account in (table.house_id, table.bank_id)]
    lists = [Transfer.objects.filter(**end) for end in ends]
    with db.reading():
        # Of members only: a guest who was struck off the list before they came leaves an account behind.
        held = table.members.filter(player__accounts__house=table.house_id)
        rows = held.values_list("player__accounts", "player", "nickname", "player__way")
        owners = {account: (player, nickname, way) for account, player, nickname, way in rows}
        lasts = [moved.aggregate(last=Max("pk"))["last"] or 0 for moved in lists]
        sealed = list(Round.objects.filter(sealed=True).values_list("pk", flat=True))
        unfinished = set(Round.objects.filter(ended_at=None).values_list("pk", flat=True))
    shown = [moved.filter(pk__lte=last).exclude(round__in=sealed) for moved, last in zip(lists, lasts, strict=True)]
    return _Moment(owners, shown, unfinished)


def _reason(transfer: Any, player: int, record: dict[str, Any]) -> str:
    """A stake that no command made is the dealer's. Only the finished round's record tells a forfeit."""
    if transfer.reason != Reason.BET or transfer.key.startswith("command:"):
        return str(transfer.reason)
    made = (entry["stakes"] for entry in record.get("automatic", []) if entry["player"] == player)
    return "forfeit" if FORFEIT in next(made, {}) else "automatic_bet"


def _rows(moment: _Moment) -> Iterator[list[spreadsheet.Cell]]:
    owners = moment.owners
    merged = heapq.merge(
        *(paging.in_order(moved.values_list(*COLUMNS, named=True), "id") for moved in moment.transfers)
    )
    own = (transfer for transfer in merged if transfer.source_id in owners or transfer.target_id in owners)
    for batch in paging.batches(own, spreadsheet.ROWS_PER_CHUNK):
        finished = {transfer.round_id for transfer in batch} - moment.unfinished
        records = dict(Round.objects.filter(pk__in=finished).values_list("pk", "record"))
        for transfer in batch:
            account, sign = (transfer.source_id, -1) if transfer.source_id in owners else (transfer.target_id, 1)
            (player, nickname, way), record = owners[account], records.get(transfer.round_id) or {}
            yield [
                spreadsheet.time(transfer.at),
                transfer.round_id,
                nickname,
                _reason(transfer, player, record),
                spreadsheet.amount(sign * transfer.amount),
                " ".join(record.get("player", [])),
                " ".join(record.get("banker", [])),
                record.get("winner"),
                spreadsheet.flag(bool(way)),
            ]


@never_cache
def log_csv(request: PageRequest, slug: str) -> HttpResponseBase:
    """Every movement of the table's chips, so the rows of one player add up to their balance."""
    return spreadsheet.stream("log.csv", HEADER, _rows(_moment(table_page.find_hosted(request, slug))))
