"""The word filter, against the lists in tests/data/words, which are model-written and model-labelled."""

import random
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.services.identity import word_lists
from table.services.identity.rude_words import WordFilter

LISTS = Path(__file__).parents[2] / "data" / "words"


def listed(name):
    return (LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def decomposed(typed):
    return unicodedata.normalize("NFD", typed)


def without_accents(typed):
    """As on a keyboard that has none. Půta stays, since nothing else tells it from the Spanish word."""
    bare = re.sub("[\u0300-\u0309\u030b-\u036f]", "", decomposed(typed))
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("Đ", "D")


@pytest.fixture(scope="module")
def words():
    return WordFilter()


def test_real_names_get_in(words):
    assert [name for name in listed("real_names") if words.refuses(name)] == []


def test_rude_names_are_refused(words):
    assert [name for name in listed("rude_names") if not words.refuses(name)] == []


@pytest.mark.parametrize("spelling", [str, str.upper, decomposed, without_accents])
def test_names_and_chat_in_other_languages_are_left_alone(words, spelling):
    names, lines = (map(spelling, listed(f"{each}_other_languages")) for each in ("real_names", "ordinary_lines"))
    assert [name for name in names if words.refuses(name)] == []
    assert [line for line in lines if words.mask(line) != line] == []


def test_rude_names_in_other_languages_are_refused(words):
    assert [name for name in listed("rude_names_other_languages") if not words.refuses(name)] == []


def test_every_word_of_the_other_languages_is_found(words):
    listed_words = word_lists.WHOLE_WORDS | word_lists.WORD_STARTS | word_lists.ANYWHERE
    assert [word for word in listed_words if words.mask(f"({word})").strip("(* )")] == []


def test_the_held_out_figures_get_no_worse(words):
    assert sum(map(words.refuses, listed("held_out_real_names"))) == 0
    assert sum(map(words.refuses, listed("held_out_rude_names"))) >= 91


def test_ordinary_chat_is_unchanged(words):
    lines = listed("ordinary_lines")
    assert [words.mask(line) for line in lines] == lines


def test_only_the_rude_words_of_a_line_are_masked(words):
    masked = dict(line.split(" -> ") for line in listed("rude_lines"))
    assert {line: words.mask(line) for line in masked} == masked


def test_no_stake_is_masked(words):
    lines = [f"a {stake} bet, {stake}k on tie, P{stake}" for stake in (*range(2000), 7175, 8008, 80085, 5318008)]
    assert [line for line in lines if words.mask(line) != line] == []


@pytest.mark.parametrize(
    ("added", "name"),
    [
        ("Muppet", "MUPP3T"),
        ("muppet", "bigmuppet99"),
        ("muppet", "m u p p e t"),
        ("Cabrón", "cabron"),
        ("card  shark", "CardShark"),
        ("сука", "СУКА"),
        ("笨蛋", "你是笨蛋吗"),
        ("笨蛋", "笨 蛋"),
        ("चूतिया", "तू चूतिया है"),
        ("Coon", "coon"),
        ("Uranus", "Uranus"),
        ("🖕", "hi🖕"),
        ("666", "Table 666"),
    ],
)
def test_an_added_word_is_refused_and_masked(words, added, name):
    assert not words.refuses(name)
    assert WordFilter(added=[added]).refuses(name)
    assert "*" in WordFilter(added=[added]).mask(name)


@pytest.mark.parametrize(("added", "name"), [("ann", "Joanna"), ("xxx", "Mr X"), ("1", "Table 100"), ("***", "a * b")])
def test_an_added_word_catches_nothing_else(added, name):
    assert not WordFilter(added=[added]).refuses(name)


@pytest.mark.parametrize(
    "name", ["Dick Head", "Nazi", "KKK", "1488", "Fucking", "Muppet", "笨蛋", "傻逼", "Puta", "lồn", "시발"]
)
def test_an_allowed_word_wins(name):
    added = ["muppet", "笨蛋"]
    assert WordFilter(added).refuses(name)
    words = WordFilter(added, allowed=[name.upper()])
    assert not words.refuses(name)
    assert words.mask(f"{name} is shit") == f"{name} is ****"


def test_allowing_a_word_does_not_allow_a_longer_rude_one():
    assert WordFilter(allowed=["ass"]).refuses("asshole")


ODD = st.text(st.sampled_from("asfuck 15*!$.\u200d\u0301\ud800\x00\x1c\nİß傻逼肏\ufdfa"), max_size=12) | st.text(
    max_size=12
)


@given(added=st.lists(ODD, max_size=3), allowed=st.lists(ODD, max_size=3), parts=st.lists(ODD, max_size=3))
def test_any_text_is_accepted_and_masking_only_writes_asterisks(added, allowed, parts):
    words, line = WordFilter(added, allowed), " ".join([*parts, *added])
    words.refuses(line)
    assert all(shown in (typed, "*") for typed, shown in zip(line, words.mask(line), strict=True))


@pytest.mark.parametrize("code", ["FVCK23", "2FCK9Z", "7KKK2M", "X5H1TX", "QA55QQ", "N1GGER", "D1CK77", "S1V-T22"])
def test_a_rude_code_is_noticed(words, code):
    assert words.is_spelt_by(code)


def test_a_code_may_not_spell_an_added_word():
    assert not WordFilter().is_spelt_by("MVPPET")
    assert WordFilter(added=["Muppet"]).is_spelt_by("MVPPET")


def test_few_random_codes_are_rejected():
    words, draw = WordFilter(added=["1", "a"]), random.Random(9)
    codes = ["".join(draw.choices("0123456789ABCDEFGHJKMNPQRSTVWXYZ", k=6)) for _ in range(10_000)]
    assert 50 < sum(map(words.is_spelt_by, codes)) < 200
