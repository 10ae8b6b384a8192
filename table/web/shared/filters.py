"""Template filters, available in every template."""

import msgspec
from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from table.rules import bets, chemin
from table.services.common import clock, formats, table_names
from table.services.common.formats import chips_text
from table.web.shared import links

register = template.Library()
register.filter("table_name", table_names.shown)
register.filter("number", formats.number_text)
register.filter("ordinal", formats.ordinal)

SPOT_NAMES = (
    {spot: bets.SPOTS[spot].name for spot in bets.SPOTS} | chemin.SPOT_NAMES | {bets.FORFEIT: bets.FORFEIT_NAME}
)
WORDS = {spot: _(name) for spot, name in SPOT_NAMES.items()}
STYLE_NAMES = {"mini": _("Mini baccarat"), "big": _("Big baccarat"), "chemin": _("Chemin de Fer")}
_SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


@register.filter
def chips(amount: int | None) -> str:
    return chips_text(amount or 0)


@register.filter
def plural_count(amount: int | None) -> int:
    """To choose a plural by, which a fraction takes."""
    whole, hundredths = divmod(amount or 0, bets.CHIP)
    return 0 if hundredths else whole


@register.filter
def signed_chips(amount: int) -> str:
    return ("+" if amount > 0 else "") + chips_text(amount).replace("-", "−")


@register.filter
def spot_name(spot: str) -> str:
    return str(WORDS.get(spot, spot))


@register.filter
def odds_text(side_bet: str) -> str:
    return formats.odds_text(bets.SPOTS[side_bet].odds)


@register.filter
def wins_when(side_bet: str) -> str:
    spot = bets.SPOTS[side_bet]
    return str(_(spot.wins_when)).format(tiers=formats.in_sentence(formats.odds_text((odds,)) for odds in spot.odds))


@register.filter
def style_name(style: str) -> str:
    return str(STYLE_NAMES[style])


@register.filter
def stakes_text(stakes: dict[str, int]) -> str:
    return " · ".join(f"{spot_name(spot)}: {chips_text(amount)}" for spot, amount in stakes.items())


@register.filter
def card(text: str) -> str:
    rank, suit = text[0].replace("T", "10"), text[1]
    return format_html('<span class="card-text suit-{}">{}{}</span>', suit, rank, _SUIT_SIGNS[suit])


@register.filter
def moment(at: int, style: str = "") -> str:
    """In UTC, until the page's script turns it into the reader's own time. js/lib/times.js has the styles."""
    when = clock.as_datetime(at)
    styled = format_html(' data-style="{}"', style) if style else ""
    return format_html('<time datetime="{}"{}>{} UTC</time>', when.isoformat(), styled, f"{when:%Y-%m-%d %H:%M}")


@register.filter
def preview_picture(request: HttpRequest) -> str:
    """Chat apps need its whole address."""
    return links.shareable(request, static("img/preview.png"))


@register.filter
def address_to_type(request: HttpRequest, path: str) -> str:
    return links.shareable(request, path).partition("://")[2]


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
