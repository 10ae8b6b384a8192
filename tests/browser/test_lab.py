"""The lab: its systems by hand, its figures against exact ones, and its page."""

import re
from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest
from playwright.sync_api import expect

from table.rules.bets import CHIP
from tests.support.chromium import PHONE

# The published chances for eight decks.
BANKER, PLAYER, TIE = 0.458597, 0.446247, 0.095156
ENDINGS = {
    "P": {"winner": "player", "player": 200, "banker": 0},
    "B": {"winner": "banker", "player": 0, "banker": 195},
    "T": {"winner": "tie", "player": 100, "banker": 100},
}
ASKED = "/lab/?system=martingale&spot=player&unit=10&bankroll=1000&maximum=500&hands=100"
# A system, who won, the question's changes, and what each hand did to 100 chips. A unit is 1 chip, on Player.
BY_HAND = [
    ("flat", "PBBTP", {}, [1, -1, -1, 0, 1]),
    ("martingale", "BBTBPB", {}, [-1, -2, 0, -4, 8, -1]),
    ("martingale", "BBBBPP", {"maximum": 5}, [-1, -2, -4, -5, 5, 1]),
    ("martingale", "BBBBP", {"bankroll": 10}, [-1, -2, -4, -3]),
    ("paroli", "PPTPPPBP", {}, [1, 2, 0, 4, 1, 2, -4, 1]),
    ("1-3-2-6", "PPPPPPBB", {}, [1, 3, 2, 6, 1, 3, -2, -1]),
    ("fibonacci", "BBBBBPPPPB", {}, [-1, -1, -2, -3, -5, 8, 3, 1, 1, -1]),
    ("dalembert", "BBBPTPPPB", {}, [-1, -2, -3, 4, 0, 3, 2, 1, -1]),
    ("labouchere", "BBPPPPB", {}, [-4, -5, 6, 6, 3, 4, -2]),
    ("labouchere", "BBBPB", {"maximum": 4}, [-4, -4, -4, 4, -4]),
    ("flat", "BPPTPB", {"spot": "last"}, [0.95, -1, 1, 0, 1, -1]),
    ("martingale", "BPPPP", {"stop": 2}, [-1, 2, 1]),
    ("martingale", "BPPB", {"spot": "banker", "bankroll": 2}, [0.95, -1, -1]),  # 0.95 is left, which is ruin
]


def test_each_system_stakes_what_was_worked_out_by_hand(call):
    cases = []
    for system, winners, changes, _ in BY_HAND:
        amounts = {"unit": 1, "bankroll": 100, "maximum": 100, "stop": 0} | changes
        question = {"spot": amounts.pop("spot", "player"), "hands": len(winners)}
        question |= {name: chips * CHIP for name, chips in amounts.items()}
        cases.append([system, question, [ENDINGS[winner] for winner in winners], [question["bankroll"]]])
    paths = [evening["path"] for evening in call("lab/evenings.js", "play", cases)]
    assert [[(b - a) / CHIP for a, b in pairwise(path)] for path in paths] == [case[3] for case in BY_HAND]


def exactly(units_after, hands=100):
    """The chance of each final stack, in units, for the question in ASKED."""
    chances = {(100, 1): 1.0}
    for _ in range(hands):
        following = Counter()
        for (stack, units), chance in chances.items():
            stake = min(units, stack)
            following[stack, units] += chance * TIE
            following[stack + stake, units_after(units, True)] += chance * PLAYER
            following[stack - stake, units_after(units, False)] += chance * BANKER
        chances = following
    return [(stack, chance) for (stack, _), chance in chances.items()]


def figures(page, prefix=""):
    expect(page.locator("#answers")).to_have_attribute("aria-busy", "false")
    texts = {name: page.inner_text(f"[data-figure={prefix}{name}]") for name in ("ruin", "ahead", "average", "share")}
    return {name: float(text.strip("%").replace("−", "-").replace(",", "")) for name, text in texts.items()}


def test_the_figures_agree_with_an_exact_calculation_within_their_sampling_error(people):
    page = people.open(f"{ASKED}&compare=paroli")
    systems = {
        "": lambda units, won: 1 if won else min(2 * units, 50),
        "other-": lambda units, won: 2 * units if won and units < 4 else 1,
    }
    for prefix, units_after in systems.items():
        ends, shown = exactly(units_after), figures(page, prefix)
        for name, counts in (("ruin", lambda stack: stack == 0), ("ahead", lambda stack: stack > 100)):
            chance = sum(chance for stack, chance in ends if counts(stack))
            assert shown[name] == pytest.approx(100 * chance, abs=3 * sqrt(chance * (1 - chance)) + 0.05)
        mean = sum(10 * (stack - 100) * chance for stack, chance in ends)
        deviation = sqrt(sum((10 * (stack - 100) - mean) ** 2 * chance for stack, chance in ends))
        assert shown["average"] == pytest.approx(mean, abs=3 * deviation / 100 + 0.5)

    page.goto("/lab/?system=flat&spot=banker&unit=1&bankroll=5000&hands=1000")  # ten million hands
    assert figures(page)["share"] == pytest.approx(-1.058, abs=3 * 93 / sqrt(10**7) + 0.005)
    expect(page.locator("#answers")).to_contain_text("the house keeps 1.06% of these bets")
    rows = page.locator(".streaks tbody tr")
    expect(rows).to_have_count(14)
    for _, _, banker, _, _, times in (row.split() for row in rows.all_inner_texts()):
        error = 50 / sqrt(int(times.replace(",", "")))
        assert float(banker.strip("%")) == pytest.approx(100 * BANKER / (BANKER + PLAYER), abs=3.5 * error + 0.05)


def test_a_trial_that_misses_the_rare_great_loss_says_so_and_its_margin_still_holds(people):
    page = people.open("/lab/?system=martingale&unit=1&bankroll=1000000&maximum=1000000&hands=20&stop=1")
    share = figures(page)["share"]
    margin = float(re.search(r"within ([\d.]+)%", page.inner_text("#answers"))[1])
    assert 0 < share < margin - 1.24
    expect(page.locator("#answers .message")).to_contain_text("that is chance")


def test_a_shoe_has_about_81_hands_and_streaks_are_counted_within_it_across_ties(call):
    script = """async (base) => {
      const { dealers } = await import(`${base}lab/shoes.js`);
      const { countFollowers } = await import(`${base}lab/streaks.js`);
      const nextShoe = dealers({ decks: 8, commission: "commission" })(7);
      const shoe = "banker banker tie banker player player banker".split(" ").map((winner) => ({ winner }));
      const counting = countFollowers(() => shoe, 2);
      counting.next(), counting.next();
      return [Array.from({ length: 1000 }, nextShoe).flat().length / 1000, counting.next().value];
    }"""
    hands, followers = call.page.evaluate(script, call.base)
    assert 80.5 < hands < 82
    goes_on, none = {"banker": 2, "player": 0}, {"banker": 0, "player": 0}
    assert followers["banker"][:4] == [goes_on, goes_on, {"banker": 0, "player": 2}, none]
    assert followers["player"][:3] == [{"banker": 0, "player": 2}, goes_on, none]


def test_the_address_holds_the_question_however_it_was_typed_and_a_bad_one_names_its_cause(people):
    page = people.open(ASKED, device=PHONE)
    page.select_option("#system", "dalembert")
    page.fill("#bankroll", " 2,000 ")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("D'Alembert: In ")
    answer = figures(page)
    for address in (page.url, "/lab/?system=+D’Alembert&spot=PLAYER&bankroll=２０００"):
        page.goto(address)
        assert figures(page) == answer
    page.click("#other-shoes")
    assert (figures(page) != answer, "seed=" in page.url) == (True, True)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    page.goto("/lab/?system=<b>&unit=600&bankroll=1000001&hands=1001&stop=1.5")
    expect(page.locator("#question .error:visible")).to_have_text(
        [
            "The address asks for “<b>”, which is not one of these.",
            "At most 1,000,000.",
            "At least one unit: 600.",
            "Enter a whole number from 1 to 1,000.",
            "Chips are whole, with no decimals. Write a thousand as 1000 or 1,000.",
        ]
    )
    expect(page.locator("[data-figure]")).to_have_count(0)
