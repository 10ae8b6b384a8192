"""Scripts and styles ask for a format's traits, so that a new format needs no change in them."""

import re

import pytest

from table.game.formats.registry import FORMATS
from tests.support.processes import ROOT

NAME = "|".join(FORMATS)
# A round's record has a `format` too, which is a number, and Intl's formatters have a method of that name.
ASKS_FOR_A_FORMAT = re.compile(
    rf"""
      \.format\b(?!\(|\ ===\ \d)                                  # reads the name
    | \bformat\b[^=(){{}}\n]*\}}\ =                               # takes it out of an object
    | \bformat\s*[!=]==?\s*["'`] | ["'`]\s*[!=]==?\s*format\b     # compares it
    | \[data-format\b | \[data-(?:{NAME})\] | \[value=["']?(?:{NAME})\b  # selects by it
    | \btournament_rounds\s*(?:&&|\|\||\?|[<>!=]=*\s*[01]\b)      # infers it from the number of hands
    | (?:!|if\ \(|Boolean\()[\w.]*\btournament_rounds\b
    """,
    re.VERBOSE,
)


def test_no_script_or_style_asks_for_a_formats_name():
    files = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("static/css/**/*.css")]
    assert files
    assert [
        f"{path.relative_to(ROOT)}: {match[0]}"
        for path in files
        for match in ASKS_FOR_A_FORMAT.finditer(path.read_text("utf-8"))
    ] == []


@pytest.mark.parametrize(
    "source",
    [
        'table.format === "party"',
        'form.format.value !== "open"',
        "switch (state.table.format) {",
        "const { format, status } = table;",
        '({ format }) => format === "rounds"',
        ".room[data-party] {",
        '[data-format="party"] .bar {',
        "table.tournament_rounds > 0",
        "if (state.table.tournament_rounds) return;",
        "!table.tournament_rounds",
    ],
)
def test_the_search_finds(source):
    assert ASKS_FOR_A_FORMAT.search(source)
