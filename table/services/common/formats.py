"""Numbers, months, lists and sentences in the active language. The browser's are in static/js/lib/formats.js."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import cache

from babel import Locale, dates, lists, numbers
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from table.rules.bets import CHIP, Tiers


@cache
def _parsed(language: str) -> Locale:
    return Locale.parse(language, sep="-")


def _locale() -> Locale:
    return _parsed(get_language() or settings.LANGUAGE_CODE)


def number_text(number: float) -> str:
    return numbers.format_decimal(number, locale=_locale())


def chips_text(amount: int) -> str:
    """1,047.50 or 25."""
    return numbers.format_decimal(Decimal(amount) / CHIP, "#,##0.00" if amount % CHIP else None, _locale())


def odds_text(tiers: Tiers) -> str:
    """As the felt prints them: one figure, or the lowest and the highest."""
    return "–".join(number_text(odds / CHIP) for odds in sorted({min(tiers), max(tiers)})) + ":1"


def percent(share: float) -> str:
    pattern = _locale().percent_formats[None].pattern.replace("0", "0.00")
    return numbers.format_percent(share, pattern, _locale())


def ordinal(place: int) -> str:
    forms = {"one": _("%(place)sst"), "two": _("%(place)snd"), "few": _("%(place)srd")}
    return forms.get(_locale().ordinal_form(place), _("%(place)sth")) % {"place": number_text(place)}


def in_sentence(items: Iterable[str]) -> str:
    return lists.format_list(list(items), locale=_locale())


def sentences(said: Iterable[str]) -> str:
    """A full-width stop brings its own space."""
    return "".join(each if each.endswith(("。", "！", "？")) else f"{each} " for each in said).rstrip()


def months(first: date, last: date) -> str:
    """One month with its year, or a run of them."""
    return dates.format_interval(first, last, "yMMMM", locale=_locale())


def groups_by_points() -> bool:
    """Whether a thousand is 1.000."""
    return numbers.get_group_symbol(_locale()) == "."
