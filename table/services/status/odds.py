"""The odds panel's figures, reckoned once for each state of a shoe."""

import threading
from functools import lru_cache

from table.game import frames
from table.models import Table
from table.rules.bets import Paytable
from table.rules.odds import odds_for
from table.rules.shoe import full_shoe

_one_reckoning = threading.Lock()


@lru_cache(maxsize=512)
def _reckon(remaining: tuple[int, ...], spots: tuple[str, ...], paytable: Paytable) -> dict[str, frames.SpotOdds]:
    return {
        spot: frames.SpotOdds(float(found.win), float(found.push), float(found.edge), str(found.edge))
        for spot, found in odds_for(remaining, spots, paytable).items()
    }


def of(table: Table) -> frames.Odds | None:
    """For the cards that were left when the current round opened, which every viewer already knows.

    None where the players bank each other.
    """
    played = table.public_state().round
    terms = played.terms if played else table.public_terms()
    if not terms.traits.house_banked:
        return None
    remaining = played.remaining if played else full_shoe(terms.decks)
    with _one_reckoning:  # so that a room asking at once waits for one answer
        spots = _reckon(tuple(remaining), terms.spots, terms.paytable)
    return frames.Odds(played.id if played else None, sum(remaining), spots)


def at(table: int) -> frames.Odds | None:
    return of(Table.objects.get(pk=table))
