"""The filter of rude words as the operator has set it up."""

import re
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.services.common import db
from table.services.identity.rude_words import WordFilter

_BETWEEN_ENTRIES = re.compile(r"[\n\t,;，；、]")


@lru_cache(maxsize=2)
def _built(*lists: str) -> WordFilter:
    return WordFilter(*([entry.strip() for entry in _BETWEEN_ENTRIES.split(typed) if entry.strip()] for typed in lists))


def current() -> WordFilter:
    return _built(*next(iter(db.run("SELECT refused_words, allowed_words FROM table_houserules")), ()))


def check_name(name: str) -> None:
    if current().refuses(name):
        raise ValidationError(_("That name could offend someone. Try another."), code="rude")
