"""Names to suggest, in the language that is active. Each catalog has its own words, which need not be translations."""

import secrets
from collections.abc import Callable

from django.utils.translation import gettext as _

TRIES = 20


def _any_of(words: str) -> str:
    return secrets.choice(words.split())


def suggest(is_free: Callable[[str], bool]) -> str:
    """After a few that are taken it adds a number, so even a full room has names left."""
    qualities = _(
        "Amber Bold Brave Bright Calm Clever Cosmic Daring Eager Gentle Golden Happy Jolly Kind Lively Lucky Merry "
        "Nimble Noble Quick Silver Sunny Velvet Witty"
    )
    animals = _(
        "Badger Crane Deer Dolphin Dragon Falcon Finch Fox Gecko Heron Koala Lark Lynx Otter Owl Panda Penguin "
        "Puffin Rabbit Robin Seal Swan Tiger Whale"
    )
    for attempt in range(TRIES):
        name = _("%(quality)s %(animal)s") % {"quality": _any_of(qualities), "animal": _any_of(animals)}
        name += f" {2 + secrets.randbelow(10 ** (attempt // 4) - 2)}" if attempt >= 4 else ""
        if is_free(name):
            break
    return name
