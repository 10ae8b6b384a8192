"""Finds obscene and hateful words in names, chat and random codes.

profanex finds every listed word, even inside another word. This module judges each find by what surrounds it, because
refusing a real name is a worse error than missing a rude one. That is for English and the operator's words. One
pattern finds those of the other languages, in the text as it was typed.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from profanex import Filter, FilterConfig
from profanex.lexicon import load_effective_lexicon

from table.services.identity import look_alikes, word_lists

_ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\U00020000-\U0003ffff]")
_LONGEST_EXPANSION = 3  # of one typed character; a few ligatures hold a whole sentence

# These three read `_Text.kinds`.
_WORD = re.compile(r"A+(?!a)|A?a+|0+|.")
_SPELT_OUT = re.compile(r"(?<![^ ])[aA$] {1,3}(?:[aA0$] {1,3}(?=[aA$])|[aA$] {1,3})+[aA$0](?![aA0])")
_WITH_INITIAL = re.compile(r". .*|.* .|Aa+A")

# profanex reads a stretched letter as a single one, which loses the words that have it double. And once the spaces are
# gone, it would read the ! of "hi Naz! how" as an i.
_SURPLUS = re.compile(r"(?<=ss)s+|(?<=gg)g+|(?<=zz)z+|(?<=boo)o+|!(?!\w)")
_STAND_INS = (("l", "1"), ("g", "9"), ("g", "6"), ("u", "v"), ("u", "*"), ("i", "*"), ("o", "*"), (" ", ""))
_BEFORE = re.compile(f"(?:{'|'.join(sorted(word_lists.BEFORE))}){{0,4}}")
_AFTER = re.compile(f"[sz]?(?:(?:{'|'.join(sorted(word_lists.AFTER))})s?){{0,3}}")
_CODE_LETTERS = str.maketrans("0123456789lv", "oizeasgtbgiu", " -")

_HAN = "\u3005\u3400-\u9fff"
_HANGUL = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3"
# Each script's letters, and what else carries on one of its words: 聞きちがい is a single word.
_SCRIPTS = (
    ("a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff", "\u0300-\u036f"),
    (_HAN, ""),
    ("\u3041-\u309f", f"\u30a0-\u30ff{_HAN}"),
    ("\u30a0-\u30ff", "\u3099\u309a"),
    (_HANGUL, ""),
)


class _Text(NamedTuple):
    """Text without its disguises, and two facts about each of its characters."""

    letters: str
    kinds: str  # A capital, a other letter, 0 digit, $ symbol used as a letter, x unspaced script, space for the rest
    typed_at: list[int]

    def without(self, places: Collection[int]) -> "_Text":
        if not places:
            return self
        kept = [place for place in range(len(self.letters)) if place not in places]
        letters, kinds = ("".join([column[place] for place in kept]) for column in (self.letters, self.kinds))
        return _Text(letters, kinds, [self.typed_at[place] for place in kept])


@lru_cache(maxsize=4096)
def _plain_character(typed: str) -> tuple[str, str]:
    if unicodedata.category(typed) in ("Cf", "Cs") or not (typed.isspace() or look_alikes.of(typed).as_written):
        return "", ""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", typed)).casefold()[:_LONGEST_EXPANSION]
    if not letters.isascii():
        # Cyrillic к and т pass for Latin only as capitals.
        looks = (_ACCENT.sub("", look_alikes.of(case).in_any_case) for case in (letters, letters.upper()))
        letters = next((look for look in looks if look.isascii() and look.isalpha()), letters)
    if _UNSPACED.match(typed):
        kind = "x"
    elif letters.isalpha() or unicodedata.category(typed).startswith("M"):
        kind = "A" if typed.isupper() else "a"
    else:
        kind = "0" if letters.isdigit() else "$" if letters in ("$", "@", "!") else " "
    return letters, kind * len(letters)


def _plain(typed: str) -> _Text:
    parts = [_plain_character(character) for character in typed]
    typed_at = [place for place, (letters, _) in enumerate(parts) for _ in letters]
    text = _Text("".join([letters for letters, _ in parts]), "".join([kinds for _, kinds in parts]), typed_at)
    # Joined up, "c l a s s" is judged as one word.
    runs = _SPELT_OUT.finditer(text.kinds)
    return text.without({place for run in runs for place in range(*run.span()) if text.kinds[place] == " "})


def _finder(words: Iterable[str], *, whole: bool = False) -> Filter:
    return Filter(
        FilterConfig(banned=sorted(words), allowlist=(), word_boundaries=whole, normalize_repeated_chars=True)
    )


def _found(finder: Filter, letters: str) -> list[tuple[int, int, str]]:
    # profanex shortens the listed words too, and would take a lone x for xxx.
    return [
        (match.start, match.end, match.term) for match in finder.find(letters) if len(match.text) >= len(match.term)
    ]


def _spellings(words: Collection[str]) -> set[str]:
    return {*words, *(word.replace(letter, stand_in) for word in words for letter, stand_in in _STAND_INS)}


def _operators_words(typed: Collection[str]) -> set[str]:
    words = {" ".join(_plain(word).letters.split()) for word in typed} - {""}
    return words | {word.replace(" ", "") for word in words}


def _as_in_codes(words: Iterable[str]) -> set[str]:
    return {word.translate(_CODE_LETTERS) for word in words}


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "|".join("[ _.-]?".join(map(re.escape, word.split())) for word in longest_first)


def _other_languages() -> re.Pattern[str]:
    """A harmless word is matched too, outside the group, so that no rude one can begin inside it."""
    rude = [_any_of(word_lists.ANYWHERE), f"(?<![{_HANGUL}])(?:{_any_of(word_lists.WORD_STARTS)})"]
    for letters, others in _SCRIPTS:
        words = _any_of(filter(re.compile(f"[{letters}]$").search, word_lists.WHOLE_WORDS))
        rude.append(f"(?<![{letters}{others}])(?:{words})(?![{letters}{others}])")
    listed = word_lists.HARMLESS | word_lists.ANYWHERE | word_lists.WORD_STARTS | word_lists.WHOLE_WORDS
    initials = "".join(sorted({word[0] for word in listed}))  # which rule out most places at a glance
    return re.compile(f"(?=[{initials}])(?:{_any_of(word_lists.HARMLESS)}|({'|'.join(rude)}))", re.IGNORECASE)


class _BuiltIn(NamedTuple):
    rude: Filter
    innocent: list[Filter]
    other_languages: re.Pattern[str]
    strong: set[str]
    in_codes: set[str]


@cache
def _built_in() -> _BuiltIn:
    library = {entry.term for entry in load_effective_lexicon(FilterConfig()).banned}
    words = (library - word_lists.DROPPED) | word_lists.ALSO_NAMES | word_lists.STRONG | word_lists.WEAK
    spellings, stems = _spellings(words) | _operators_words(word_lists.PHRASES), _spellings(word_lists.STRONG)
    # profanex reports only the longest word at a place, so a word that holds a strong one must be strong too.
    holds_stem = re.compile("|".join(map(re.escape, stems))).search
    in_codes = _as_in_codes(library | words | word_lists.IN_CODES)
    strong = set(filter(holds_stem, spellings))
    innocent = [_finder(word_lists.INNOCENT), _finder(word_lists.IN_GOOD_COMPANY, whole=True)]
    return _BuiltIn(_finder(spellings), innocent, _other_languages(), strong, in_codes)


def _is_rude(word: str, found: str, kinds: str, stands_alone: bool, names: Collection[str]) -> bool:
    if kinds.count("0") * 2 > len(kinds.replace(" ", "")) and found not in ("a55", word):
        return False  # 455, 45s and P155 are numbers
    if word in names and not kinds.strip("aA "):
        return False  # Dick is somebody's name, but d1ck is not
    divided = kinds.count(" ") > len(re.findall(r"[^\w$@!]", word))
    if word in _built_in().strong:
        return stands_alone or not divided
    if word.isascii() and word.isalpha() and _WITH_INITIAL.fullmatch(kinds):
        return False  # Anu S.
    too_short = word.isascii() and len(word) < 5 and word not in word_lists.SHORT_YET_DIVISIBLE
    return stands_alone and not (divided and too_short)


def _rude_spans(
    text: _Text, finder: Filter, excused: Iterable[Filter], names: Collection[str]
) -> Iterator[tuple[int, int]]:
    """The first and last typed character of each word that holds a rude one."""
    gaps = {place for place, kind in enumerate(text.kinds) if kind == " " and text.letters[place] not in ",;:?"}
    gaps.update(place for surplus in _SURPLUS.finditer(text.letters) for place in range(*surplus.span()))
    kept = [place for place in range(len(text.letters)) if place not in gaps]
    joined = _found(finder, "".join([text.letters[place] for place in kept]))
    finds = {*_found(finder, text.letters), *((kept[start], kept[end - 1] + 1, word) for start, end, word in joined)}
    if not finds:
        return
    edges = [0, *(word.end() for word in _WORD.finditer(text.kinds))]
    excuses = [span for excuse in excused for span in _found(excuse, text.letters)]
    excuse_ends = {place: end for start, end, _ in sorted(excuses, key=lambda s: s[1]) for place in range(start, end)}
    for start, end, word in finds:
        if excuse_ends.get(start, 0) >= end:
            continue
        first, last = edges[bisect_right(edges, start) - 1], edges[bisect_left(edges, end)]
        after = text.letters[end:last].lstrip(text.letters[end - 1] if word[-2:] == word[-1] * 2 else "")
        stands_alone = bool(_BEFORE.fullmatch(text.letters, first, start) and _AFTER.fullmatch(after))
        if _is_rude(word, text.letters[start:end], text.kinds[start:end], stands_alone, names):
            yield text.typed_at[first], text.typed_at[last - 1]


class WordFilter:
    """The built-in words, with those that the operator has added and allowed."""

    def __init__(self, added: Collection[str] = (), allowed: Collection[str] = ()) -> None:
        added_words, allowed_words = _operators_words(added), _operators_words(allowed)
        self._allowed = [_finder(allowed_words)] if allowed_words else []
        self._added = [_finder(added_words)] if added_words else []
        self._built_in = _built_in()
        self._added_in_codes = _as_in_codes(added_words)

    def _spans_as_typed(self, typed: str, text: _Text) -> Iterator[tuple[int, int]]:
        finds = [(find.start(), find.end() - 1) for find in self._built_in.other_languages.finditer(typed) if find[1]]
        excuses = [span for excuse in self._allowed for span in _found(excuse, text.letters)] if finds else []
        for first, last in finds:
            if not any(text.typed_at[start] <= first and last <= text.typed_at[end - 1] for start, end, _ in excuses):
                yield first, last

    def _spans(self, typed: str, text: _Text) -> Iterator[tuple[int, int]]:
        yield from self._spans_as_typed(typed, text)
        yield from _rude_spans(
            text, self._built_in.rude, [*self._built_in.innocent, *self._allowed], word_lists.ALSO_NAMES
        )
        for added in self._added:  # our own exceptions must not overrule the operator
            yield from _rude_spans(text, added, self._allowed, names=())

    def refuses(self, name: str) -> bool:
        text = _plain(name)
        excuses = [span for excuse in self._allowed for span in _found(excuse, text.letters)]
        for sign in re.finditer(word_lists.SIGNS_IN_NAMES, text.letters):
            if not any(start <= sign.start() and sign.end() <= end for start, end, _ in excuses):
                return True
        return any(self._spans(name, text))

    def mask(self, line: str) -> str:
        rude = {place for first, last in set(self._spans(line, _plain(line))) for place in range(first, last + 1)}
        return "".join(["*" if place in rude and not typed.isspace() else typed for place, typed in enumerate(line)])

    def is_spelt_by(self, code: str) -> bool:
        """Ignores allowed words, which are somebody's name, and words under three letters, which fill many codes."""
        letters = code.lower().translate(_CODE_LETTERS)
        parts = {letters[start:end] for start in range(len(letters)) for end in range(start + 3, len(letters) + 1)}
        return bool(parts & self._built_in.in_codes or parts & self._added_in_codes)
