"""Bets are kept for good: each in a row at first, and later those of a round in one."""

from collections.abc import Collection

import msgspec

from table.models import Bet, OldBets, Round
from table.services.common import db

_COLUMNS = ("id", "player_id", "stakes", "at", "taken_back")


def of_rounds(first: int, last: int, players: Collection[int] | None = None) -> list[Bet]:
    """Sealed ones too. Those of one round are in the order in which they were made."""
    span = {"round__gte": first, "round__lte": last}
    whose = {} if players is None else {"player__in": players}
    with db.reading():
        recent, rows = list(Bet.objects.filter(**span, **whose).order_by("pk")), list(OldBets.objects.filter(**span))
    old = (Bet(round_id=row.pk, **dict(zip(_COLUMNS, bet, strict=True))) for row in rows for bet in row.bets)
    return [bet for bet in old if players is None or bet.player_id in players] + recent


def unpacked(ended_before: int, most: int) -> list[int]:
    """The newest such round bounds the search, so that it reads none of the recent bets."""
    newest = Round.objects.filter(ended_at__lt=ended_before).order_by("-ended_at").values("pk")[:1]
    bets = Bet.objects.filter(round__lte=newest, round__ended_at__lt=ended_before)
    return list(bets.order_by("round").values_list("round", flat=True).distinct()[:most])


def pack(round_id: int) -> None:
    """In one transaction. Another dealer may be pruning too, and whichever deletes the bets keeps them."""
    deleted = db.run(f"DELETE FROM table_bet WHERE round_id = %s RETURNING {db.quoted(_COLUMNS)}", round_id)
    if bets := [(key, who, msgspec.json.decode(stakes), at, bool(back)) for key, who, stakes, at, back in deleted]:
        OldBets.objects.create(round_id=round_id, bets=sorted(bets))
