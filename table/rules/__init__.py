"""The rules of baccarat. Pure: no Django, no clock, no randomness."""

from table.rules.cards import Card
from table.rules.coup import Coup, Hand, Winner, play_coup
from table.rules.roads import Roads, draw_roads

__all__ = ["Card", "Coup", "Hand", "Roads", "Winner", "draw_roads", "play_coup"]
