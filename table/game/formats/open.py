"""An open table: anyone bets for as long as they like."""

from table.game.formats.base import Format
from table.rules.bets import translatable


class Open(Format):
    title = translatable("Open table")
    description = translatable("Play for as long as you like, with refills.")
