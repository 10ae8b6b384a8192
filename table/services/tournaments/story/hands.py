"""Reads a game's hands back, a few at a time: a large game has hundreds of thousands of wagers."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from table.models import Round
from table.rules import proof
from table.services.common import db, paging
from table.services.tournaments import game_rounds

ROUNDS_AT_ONCE = 10


class Hand(NamedTuple):
    round: int
    number: int  # within its heat if it has one
    heat: int | None
    winner: str
    is_proved: bool
    chips: dict[int, int]  # afterwards, of each who had a stake
    own_nets: dict[int, int]  # of each who chose their stake


def read(rounds: list[int], heat_ends: list[int] | None, players: Container[int]) -> Iterator[Hand]:
    counted: Counter[int | None] = Counter()
    for batch in paging.batches(rounds, ROUNDS_AT_ONCE):
        wagers = defaultdict(list)
        for row in db.run(
            "SELECT round_id, player_id, returned - staked, balance FROM table_wager"
            " WHERE round_id IN %s AND returned IS NOT NULL",
            batch,
        ):
            if row[1] in players:
                wagers[row[0]].append(row)
        for played in Round.objects.filter(pk__in=batch).only("ended_at", "record").order_by("pk"):
            assert played.record
            assert played.ended_at
            heat = None if heat_ends is None else game_rounds.heat_at(heat_ends, played.ended_at)
            counted[heat] += 1
            automatic = {entry["player"] for entry in played.record.get("automatic", ())}
            yield Hand(
                played.pk,
                counted[heat],
                heat,
                played.record["winner"],
                not proof.check(played.record),
                {player: chips for _, player, _, chips in wagers[played.pk]},
                {player: net for _, player, net, _ in wagers[played.pk] if player not in automatic},
            )
