"""How a nickname looks, by Unicode's table of confusable characters (UTS #39)."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from table.services.common import text

# Everyday letters that the table merges with another of their own script, although its readers tell them apart.
_DISTINCT = "".join(
    (
        "σ",  # Greek
        "զռ",  # Armenian
        "ן",  # Hebrew
        "ثپںے",  # Arabic
        "ஈரஜ\u0bbe\u0bc8",  # Tamil
        "ഌങഠറ\u0d40\u0d42\u0d43",  # Malayalam
        "ฃดตมซฏทฦๅ",  # Thai
        "士囗壿胐胊脁脧膧鹃",  # Chinese
        *map(chr, range(0x11A8, 0x11C3)),  # Hangul's final consonants
    )
)


class Looks(NamedTuple):
    """Two names look alike if either of these is equal.

    One key could not do: Ian looks like lan, and lan is Lan in another case, yet Ian and Lan differ.
    """

    as_written: str
    in_any_case: str


@cache
def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways round. A prototype is the side that has more partners."""
    from confusable_homoglyphs.confusables import confusables_data

    def rank(glyphs: str) -> tuple[int, int, list[int]]:
        plain = glyphs.strip("\u200e")  # right-to-left characters come wrapped in this mark
        return len(confusables_data[glyphs]), len(plain), [-ord(character) for character in plain]

    pairs = ((glyphs, max(glyphs, partners[0]["c"], key=rank)) for glyphs, partners in confusables_data.items())
    found = {glyphs.strip("\u200e"): prototype.strip("\u200e") for glyphs, prototype in pairs}
    return {glyphs: prototype for glyphs, prototype in found.items() if len(glyphs) == 1 and glyphs not in _DISTINCT}


def _prototype(character: str) -> str:
    return _prototypes().get(character, character)


def _caseless_prototype(character: str) -> str:
    """ASCII stands for itself, and whatever looks like a capital I or like an m is one."""
    if character.isascii():
        return character
    prototype = _prototype(character)
    return "i" if prototype == "l" and character.isupper() else prototype.replace("rn", "m")


@lru_cache(maxsize=64)  # one join asks three times
def of(nickname: str) -> Looks:
    letters = unicodedata.normalize("NFKD", text.drawn(nickname))
    as_written, caseless = ("".join(map(replace, letters)) for replace in (_prototype, _caseless_prototype))
    caseless = unicodedata.normalize("NFD", caseless.casefold()).replace("i\u0307", "i")  # Turkish İ
    return Looks(*(" ".join(unicodedata.normalize("NFC", look).split()) for look in (as_written, caseless)))
