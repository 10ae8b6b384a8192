"""How the table styles differ. Shared code, scripts and styles ask these, and never compare a style's name."""

from typing import NamedTuple


class Traits(NamedTuple):
    seated: bool = False  # people take a limited number of seats, and act in turn
    house_banked: bool = True  # anyone may bet on the felt, against the house
    squeezed: bool = False  # cards go face down to a holder
    players_choose: bool = False  # a holder, not the drawing table alone, decides on a third card


TRAITS = {
    "mini": Traits(),
    "big": Traits(squeezed=True),
    "chemin": Traits(seated=True, house_banked=False, squeezed=True, players_choose=True),
}
