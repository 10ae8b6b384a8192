"""Tables that nobody named are named in the reader's language: practice tables, and those that a site starts with."""

from django.utils.translation import gettext

from table.models import Table
from table.rules.bets import translatable

PRACTICE_NAMES = {
    "mini": translatable("Mini baccarat"),
    "big": translatable("Big baccarat"),
    "chemin": translatable("Chemin de Fer"),
    "party": translatable("Party tournament"),
}
DEFAULT_NAMES = (translatable("Main table"), translatable("Squeeze salon"), *PRACTICE_NAMES.values())


def translated(name: str, *, is_hosted: bool) -> str:
    return gettext(name) if name in DEFAULT_NAMES and not is_hosted else name


def shown(table: Table) -> str:
    return translated(table.name, is_hosted=table.is_private and not table.practice)
