"""The tables that every site starts with are named in the reader's language, until an operator renames them."""

from django.utils.translation import gettext

from table.models import Table
from table.rules.bets import translatable

_DEFAULT_NAMES = (translatable("Main table"), translatable("Squeeze salon"), translatable("Chemin de Fer"))


def translated(name: str, *, private: bool) -> str:
    return gettext(name) if name in _DEFAULT_NAMES and not private else name


def shown(table: Table) -> str:
    return translated(table.name, private=table.is_private)
