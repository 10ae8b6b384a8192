"""Finds cards in any text: a frame, a page or a download."""

import html
import re
from collections import Counter

_SUITS = dict(zip("♣♦♥♠cdhs", "cdhscdhs", strict=True))
_CARD = re.compile(r"(?<![0-9A-Za-z])(10|[A2-9TJQK])([cdhs](?![0-9A-Za-z])|\s?[♣♦♥♠])")


def cards_in(text):
    """Prose has look-alikes such as "As" and "5s", so compare with the same text from before the cards were drawn."""
    found = _CARD.findall(html.unescape(text))
    return Counter(rank.replace("10", "T") + _SUITS[suit[-1]] for rank, suit in found)
