"""The table styles by name."""

from table.game.big import Big
from table.game.chemin import Chemin
from table.game.mini import Mini
from table.game.style import Style

STYLES: dict[str, Style] = {"mini": Mini(), "big": Big(), "chemin": Chemin()}
