"""The school's questions against the server's own rules, and the order in which it sets them."""

import json
from collections import Counter
from itertools import product

import pytest

from table.rules.bets import CHIP, Commission, Paytable, Showdown, returned
from table.rules.cards import DECK, parse_cards, total
from table.rules.coup import Coup, Hand, banker_draws, has_natural, next_hand, play_coup, third_value
from tests.support.processes import ROOT

BASE = "http://modules.test/"
CELLS = {f"{row}-{third}" for row, third in product(range(8), ("none", *range(10)))}
NOTHING_KNOWN = {"runs": {}, "missed": [], "best": None}


@pytest.fixture(scope="module")
def page(browser):
    """These modules need no server, so the browser is handed them from the disk."""
    context = browser.new_context()
    context.route(
        "**/*.js", lambda route: route.fulfill(path=ROOT / "static/js" / route.request.url.removeprefix(BASE))
    )
    context.route(BASE, lambda route: route.fulfill(content_type="text/html", body='<html lang="en">'))
    tab = context.new_page()
    tab.goto(BASE)
    yield tab
    context.close()


def hands_of(question):
    return parse_cards(question["hands"]["player"]), parse_cards(question["hands"]["banker"])


def finished(question):
    coup = Coup(*hands_of(question))
    assert play_coup(coup.cards) == coup
    return coup


def cell_of(player, banker):
    return f"{total(banker[:2])}-{'none' if third_value(player) is None else third_value(player)}"


def every_case(page, drill, times=1):
    script = """([url, drill, times]) => import(url).then(({ DRILLS: { [drill]: { cases, set } } }) => JSON.stringify(
      Object.keys(cases).flatMap((name) => Array.from({ length: times }, () => [name, set(name)]))))"""
    found = json.loads(page.evaluate(script, [BASE + "school/drills.js", drill, times]))
    for question in (question for _, questions in found for question in questions):
        values = [option["value"] for option in question["options"]]
        assert values.count(question["answer"]) == 1
        assert len(set(values)) == len(values)
        assert question["rule"]
        assert "undefined" not in question["rule"] + question["prompt"]
    return found


def test_totals_draws_and_winners_agree_with_the_rules_in_every_case(page):
    counted = set()
    for _, (question,) in every_case(page, "total"):
        cards, _ = hands_of(question)
        assert question["answer"] == str(total(cards))
        counted.add(tuple(card.value for card in cards))
    assert len(counted) == 10**2 + 10**3

    starts = set()
    for _, (question,) in every_case(page, "player"):
        player, banker = hands_of(question)
        assert (question["answer"] == "draws") == (next_hand(player, banker) is Hand.PLAYER)
        starts.add((total(player), total(banker)))
    assert len(starts) == 100

    cells = set()
    for name, (question,) in every_case(page, "banker", 5):
        player, banker = hands_of(question)
        assert not has_natural(player, banker)
        assert (next_hand(player[:2], banker) is Hand.PLAYER) == (len(player) == 3)
        assert (question["answer"] == "draws") == banker_draws(total(banker), third_value(player))
        assert name == question["cell"] == cell_of(player, banker)
        cells.add(name)
    assert cells == CELLS

    endings = set()
    for _, (question,) in every_case(page, "winner"):
        coup = finished(question)
        assert question["answer"] == coup.winner
        endings.add((coup.player_total, coup.banker_total))
    assert len(endings) == 100


def test_payouts_agree_with_the_rules_for_every_bet_and_commission(page):
    rates = set()
    for name, (question,) in every_case(page, "pays"):
        spot, commission, _, chips = name.split("-")
        stake = int(chips) * CHIP
        net = returned(spot, stake, Showdown.of(finished(question)), Paytable(Commission(commission))) - stake
        assert int(question["answer"]) == net
        assert f"{chips} on {spot.title()}" in question["prompt"]
        rates.add((spot, commission, net * 100 // stake))
    assert {(commission, rate) for spot, commission, rate in rates if spot == "banker" and rate > 0} == {
        ("commission", 95),
        ("no_commission", 100),
        ("no_commission", 50),
        ("ez", 100),
    }


def test_a_whole_coup_is_called_card_by_card_as_the_rules_deal_it(page):
    cells = set()
    for _, (*cards, result) in every_case(page, "coup", 3):
        coup = finished(result)
        assert result["answer"] == coup.winner
        assert [sum(map(len, hands_of(question))) for question in cards] == list(range(len(coup.cards) + 1))
        assert [question["answer"] for question in cards] == [next_hand(*hands_of(q)) or "nobody" for q in cards]
        cell = "natural" if has_natural(coup.player, coup.banker) else cell_of(coup.player, coup.banker)
        assert cell in [question.get("cell") for question in cards]
        cells.add(cell)
    assert cells == CELLS | {"natural"}


def chance_of_each_cell():
    """Among the coups in which Banker's rule applies, with each card dealt from a whole deck."""
    chances, suit = Counter(), DECK[:13]
    by_total = {total(pair): pair for pair in product(suit, suit)}
    ways = Counter(total(pair) for pair in product(suit, suit))
    for player, banker, third in product(by_total.values(), by_total.values(), suit):
        if not has_natural(player, banker):
            drawn = (*player, third) if next_hand(player, banker) is Hand.PLAYER else player
            chances[cell_of(drawn, banker)] += ways[total(player)] * ways[total(banker)]
    return {cell: count / chances.total() for cell, count in chances.items()}


def drawn_cases(page, known, count, **wishes):
    script = """([url, known, count, wishes]) => import(url).then(({ nextCase }) =>
      Array.from({ length: count }, (_, at) => {
        const random = Math.random;
        Math.random = () => (at + 0.5) / count;
        const name = nextCase(known, "banker", wishes);
        Math.random = random;
        return name;
      }))"""
    return Counter(page.evaluate(script, [BASE + "school/progress.js", known, count, wishes]))


def test_the_hard_cells_come_up_more_often_than_chance_and_gaps_can_be_asked_alone(page):
    chance, all_known = chance_of_each_cell(), NOTHING_KNOWN | {"runs": dict.fromkeys(CELLS, 2)}
    for known in (NOTHING_KNOWN, all_known):
        drawn = drawn_cases(page, known, 1000)
        assert set(drawn) == CELLS
        for hard in (["3-8"], ["6-none"], [f"{row}-0" for row in range(8)]):
            assert sum(drawn[cell] for cell in hard) / 1000 > 1.25 * sum(chance[cell] for cell in hard), hard
    all_known["runs"] |= {"4-1": 1, "5-4": 0}
    assert set(drawn_cases(page, all_known, 20, gapsOnly=True)) == {"4-1", "5-4"}


def test_a_missed_case_is_back_after_three_others_until_it_is_answered_rightly(page):
    script = """([url, answers]) => import(url).then(({ nextCase, noteCase, progress }) => [
      ...answers.map((right) => {
        const name = nextCase(progress(), "winner");
        noteCase("winner", name, right);
        return name;
      }),
      progress().missed,
    ])"""
    page.evaluate("localStorage.clear()")
    answers = [False, True, True, True] * 2 + [True]
    *asked, missed = page.evaluate(script, [BASE + "school/progress.js", answers])
    assert [at for at, name in enumerate(asked) if name == asked[0]] == [0, 4, 8]
    assert missed == []


def test_damaged_progress_is_dropped(page):
    damaged = '{"runs": {"3-8": "x"}, "missed": [null, {"drill": "gone"}, {"drill": "pays", "name": "x"}], "best": "9"}'
    for stored in ("{", "7", '"text"', '{"missed": 3}', damaged):
        page.evaluate("(text) => localStorage.setItem('school', text)", stored)
        assert page.evaluate("import('/school/progress.js').then((m) => m.progress())") == NOTHING_KNOWN


def test_the_lessons_hands_follow_the_rules_and_show_each_of_them(page):
    hands = page.evaluate("(url) => import(url).then((m) => m.SET_HANDS)", BASE + "school/set-hands.js")
    coups = [finished({"hands": dealt}) for dealt in hands]
    assert [(len(coup.player), len(coup.banker), coup.winner) for coup in coups] == [
        (2, 2, "banker"),
        (2, 3, "player"),
        (3, 3, "tie"),
    ]
    assert has_natural(coups[0].player, coups[0].banker)
    assert cell_of(coups[2].player, coups[2].banker) == "6-7"
