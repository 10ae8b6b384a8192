"""Template filters, available in every template."""

import msgspec
from django import template
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from table.rules.bets import chips_text
from table.services import clock

register = template.Library()

WORDS = {
    "player": _("Player"),
    "banker": _("Banker"),
    "tie": _("Tie"),
    "player_pair": _("Player Pair"),
    "banker_pair": _("Banker Pair"),
    "either_pair": _("Either Pair"),
    "perfect_pair": _("Perfect Pair"),
    "big": _("Big"),
    "small": _("Small"),
    "player_bonus": _("Player Bonus"),
    "banker_bonus": _("Banker Bonus"),
    "lucky_6": _("Lucky 6"),
    "dragon_7": _("Dragon 7"),
    "panda_8": _("Panda 8"),
    "cover": _("Cover"),
    "bank": _("Bank at risk"),
}
STYLE_NAMES = {"mini": _("Mini baccarat"), "big": _("Big baccarat"), "chemin": _("Chemin de Fer")}
_SUIT_SIGNS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


@register.filter
def chips(amount: int | None) -> str:
    return chips_text(amount or 0)


@register.filter
def signed_chips(amount: int) -> str:
    return ("+" if amount > 0 else "") + chips_text(amount).replace("-", "−")


@register.filter
def spot_name(spot: str) -> str:
    return str(WORDS.get(spot, spot))


@register.filter
def style_name(style: str) -> str:
    return str(STYLE_NAMES[style])


@register.filter
def stakes_text(stakes: dict[str, int]) -> str:
    return ", ".join(f"{spot_name(spot)}: {chips_text(amount)}" for spot, amount in stakes.items())


@register.filter
def card(text: str) -> str:
    rank, suit = text[0].replace("T", "10"), text[1]
    return format_html('<span class="card-text suit-{}">{}{}</span>', suit, rank, _SUIT_SIGNS[suit])


@register.filter
def moment(at: int) -> str:
    """In UTC, until the page's script turns it into the reader's own time."""
    when = clock.as_datetime(at)
    return format_html('<time datetime="{}">{} UTC</time>', when.isoformat(), f"{when:%Y-%m-%d %H:%M}")


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
