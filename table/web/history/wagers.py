"""What a settled wager's stakes do not say by themselves."""

from typing import NamedTuple

import msgspec
from django.db.models import QuerySet

from table.game.terms import Terms
from table.models import Player, Wager
from table.rules import bets
from table.rules.cards import parse_cards
from table.rules.coup import Coup
from table.services.history import adding_up


class Remarks(NamedTuple):
    automatic: bool  # the player did not bet, so a party tournament staked for them
    rounded_off: dict[str, int]  # by spot, the part of a chip that the winnings were rounded down by


def remarks_on(wager: Wager) -> Remarks:
    record = wager.round.record or {}
    automatic = any(entry["player"] == wager.player_id for entry in record.get("automatic", ()))
    if not (record.get("winner") and record.get("terms", {}).get("whole_chips")):
        return Remarks(automatic, {})
    paytable = msgspec.convert(record["terms"], Terms).paytable
    shown = bets.Showdown.of(Coup(parse_cards(record["player"]), parse_cards(record["banker"])))
    parts = {
        spot: bets.returned(spot, stake, shown, paytable) % bets.CHIP
        for spot, stake in wager.stakes.items()
        if spot != bets.FORFEIT
    }
    return Remarks(automatic, {spot: part for spot, part in parts.items() if part})


def settled_by(player: Player) -> QuerySet[Wager]:
    return adding_up.settled_by(player.pk).select_related("round", "table").order_by("-round")
