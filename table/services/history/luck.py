"""What a wager was expected to lose, and how widely its result could vary. Both are for a fresh shoe."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from table.rules import chemin, odds
from table.rules.bets import FORFEIT, SPOTS, Paytable
from table.rules.shoe import full_shoe

# Played by the fixed rules, Chemin de Fer's two sides win and pay as these do.
_LIKE = {chemin.COVER: "player", chemin.BANK: "banker"}


class Prospects(NamedTuple):
    edges: Mapping[str, float]
    covariances: Mapping[tuple[str, str], float]

    def variance(self, stakes: Mapping[str, int]) -> float:
        """Stakes on both hands mostly cancel, so they cannot be taken one at a time."""
        risked = [(_LIKE.get(spot, spot), stake) for spot, stake in stakes.items() if spot != FORFEIT]
        return sum(a * b * self.covariances[one, other] for one, a in risked for other, b in risked)


@lru_cache(maxsize=64)
def prospects_on(decks: int, paytable: Paytable) -> Prospects:
    shoe = full_shoe(decks)
    edges = {spot: float(chances.edge) for spot, chances in odds.odds_for(shoe, SPOTS, paytable).items()}
    edges |= {spot: edges[like] for spot, like in _LIKE.items()} | {FORFEIT: 1.0}
    return Prospects(edges, odds.covariances(shoe, paytable))
