"""Tidies what people type: nicknames, table names and chat.

Unicode's normalisation is quadratic in a run of combining marks, and holds the interpreter meanwhile, so nothing here
gives it a long run.
"""

import re
import unicodedata
from itertools import groupby, islice

NICKNAME_CHARACTERS = 24
# As typed, with room for the spaces and marks that tidying drops.
MOST_TYPED = 2000
MOST_TYPED_NAME = 200

# Joiners shape emoji and several scripts, and tag characters spell flags; other format characters only hide or reorder.
_KEPT_FORMAT = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_DRAWS_NOTHING = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\ufffc"
    "\U0001d159\U000e0000-\U000e0fff]"
)
# Letters whose stroke Unicode does not count as an accent, and katakana as hiragana.
_SEARCHED_AS = str.maketrans("đðøłı", "ddoli") | {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}
_VOICING_MARKS = "\u3099\u309a"
_EAST_ASIAN = "[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff]"
_OPTIONAL_SPACE = re.compile(f"(?<={_EAST_ASIAN}) +(?={_EAST_ASIAN})")
_MOST_STACKED_MARKS = 5
_MOST_NORMALISED_MARKS = 30  # Unicode's own bound for "stream-safe" text


def _without_long_runs(text: str) -> str:
    runs = groupby(text, lambda character: unicodedata.category(character).startswith("M"))
    return "".join("".join(islice(run, _MOST_NORMALISED_MARKS if marks else None)) for marks, run in runs)


def tidy(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept, stacked = [], 0
    for character in unicodedata.normalize("NFC", _without_long_runs(" ".join(text.split()))):
        category = unicodedata.category(character)
        stacked = stacked + 1 if category.startswith("M") else 0
        hidden = category in ("Cc", "Cf", "Cs") and not _KEPT_FORMAT.match(character)
        if not hidden and stacked <= _MOST_STACKED_MARKS:
            kept.append(character)
    return " ".join("".join(kept).split())


def is_visible(text: str) -> bool:
    # Emoji newer than Python's tables are unassigned there, yet visible.
    return any(
        unicodedata.category(character)[0] in "LNPS" or "\U0001f000" <= character <= "\U0001faff"
        for character in _DRAWS_NOTHING.sub("", text)
    )


def drawn(nickname: str) -> str:
    return _DRAWS_NOTHING.sub("", tidy(nickname))[:MOST_TYPED_NAME]


def fold(nickname: str) -> str:
    """Nicknames that fold to the same text count as the same."""
    plain = unicodedata.normalize("NFKC", drawn(nickname))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def unaccented(words: str) -> str:
    """In lower case, so that "zoe" finds Zoë, and she is listed under Z.

    Likewise "duc" finds Đức, さとう finds サトウ and 山田太郎 finds 山田 太郎. But 이 is not part of 임, nor こ of ご.
    """
    if words.isascii():
        return words.lower()
    letters = unicodedata.normalize("NFKD", words.casefold()).translate(_SEARCHED_AS)
    bare = "".join(each for each in letters if each in _VOICING_MARKS or not unicodedata.combining(each))
    return _OPTIONAL_SPACE.sub("", unicodedata.normalize("NFC", bare))


def whole_number(typed: str, *, groups_by_points: bool = False) -> int | None:
    """Reads 1000, "1,000", "1 000" and other scripts' digits. None for anything ambiguous: 1,5, 0,001 or 10².

    So is 1.000, unless that is how its writer groups digits.
    """
    if len(typed) > MOST_TYPED_NAME or any(character.isdigit() != character.isdecimal() for character in typed):
        return None
    plain = unicodedata.normalize("NFKC", typed).strip()
    if groups_by_points and "," not in plain:
        plain = plain.replace(".", ",")
    grouped = re.fullmatch(r"\d{1,3}([, '_\u066c]\d{3}){1,4}", plain) and int(plain[0])
    return int(re.sub(r"\D", "", plain)) if grouped or re.fullmatch(r"\d{1,15}", plain) else None


def hundredths(typed: str) -> int | None:
    """Reads whatever `whole_number` does, and 23.75 or 23,75."""
    whole, part = typed, ""
    if found := re.fullmatch(r"(.*)[.,．，](\d{1,2})\s*", typed[: MOST_TYPED_NAME + 1]):
        whole, part = found[1].strip() or "0", found[2]
    number = whole_number(whole)
    return None if number is None else number * 100 + int(part or 0) * 10 ** (2 - len(part))
