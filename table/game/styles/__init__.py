"""The table styles by name."""

from table.game.styles.base import Style
from table.game.styles.big import Big
from table.game.styles.chemin import Chemin
from table.game.styles.mini import Mini

STYLES: dict[str, Style] = {"mini": Mini(), "big": Big(), "chemin": Chemin()}
