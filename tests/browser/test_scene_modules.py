"""The scene's pure parts, called in a browser."""

import itertools

from table.rules.bets import CHIP


def guest(player, stake=0, latest=False):
    return {"player": player, "stakes": {"player": stake} if stake else {}, "latest": latest}


def seated(call, *moments):
    """Plays (guests, is everyone, round, now) through four places, and gives who sat where after each."""
    script = """async ([url, moments]) => {
      const { reseat } = await import(url);
      let places = Array(4).fill(null);
      return moments.map(([guests, isEveryone, round, now]) =>
        (places = reseat(places, guests, { isEveryone, round, now })).map((sitter) => sitter?.guest.player ?? null));
    }"""
    return call.page.evaluate(script, [call.base + "scene/seating.js", [list(moment) for moment in moments]])


def test_seats_stay_put_and_a_crowd_gives_them_to_its_biggest_and_latest_bettors(call):
    three = [guest(1), guest(2), guest(3)]
    assert seated(call, (three, True, 1, 0), ([guest(3, 9), guest(1)], True, 1, 1), (three[::-1], True, 2, 2)) == [
        [1, 2, 3, None],
        [1, None, 3, None],
        [1, 2, 3, None],
    ]
    small = [guest(player, 10) for player in (1, 2, 3, 4)]
    crowd = [*small, guest(5, 900), guest(6, 800), guest(7, 20), guest(8, 1, latest=True)]
    moments = (small, False, 1, 0), (crowd, False, 1, 100), (crowd, False, 1, 5000), ([], False, 2, 9000)
    assert seated(call, *moments, ([], False, 3, 9900)) == [
        [1, 2, 3, 4],
        [1, 2, 3, 4],  # too soon
        [1, 8, 6, 5],
        [1, 8, 6, 5],  # not named, but not known to have left
        [None] * 4,
    ]


def test_a_computer_gives_its_seat_to_a_friend_who_has_not_bet_yet(call):
    computers = [guest(player, 50) | {"computer": True} for player in (1, 2, 3, 4)]
    assert seated(call, (computers, True, 1, 0), ([*computers, guest(5)], True, 1, 1))[1] == [1, 2, 3, 5]


def test_stacks_keep_their_places_and_the_rest_merge_into_one_pile(call):
    ann, bo, cy = ({"owner": {"player": player}, "amount": player * 100} for player in (1, 2, 3))
    cases = [
        ([None, ann, None], [bo, ann], {"amount": 300, "bettors": 2}),
        ([bo, ann, cy], [cy, ann, bo], {"amount": 5000, "bettors": 40}),
    ]
    assert call("scene/bets/wagers.js", "arrange", cases) == [[bo, ann, None], [cy, ann, {"amount": 4600, "count": 38}]]


def test_a_stack_is_made_of_real_denominations(call):
    values = [1, 5, 25, 100, 500, 1000, 5000]
    stacks = call("art/chips.js", "changeFor", [[chips * CHIP] for chips in (1, 130, 1130, 5675)])
    expected = [[1], [100, 25, 5], [1000, 100, 25, 5], [5000, 500, 100, 25, 25, 25]]
    assert [[values[rung] for rung in stack] for stack in stacks] == expected


def test_an_avatar_is_a_whole_grapheme(call):
    initials = {"🇧🇷 Zé": "🇧🇷", "👩🏽‍🚀 Jo": "👩🏽‍🚀", "e\u0301va": "E\u0301", "小龙": "小", "किरण": "कि", "1️⃣st": "1️⃣"}
    script = "([url, names]) => import(url).then(({ avatar }) => names.map((name) => avatar(name).textContent))"
    assert call.page.evaluate(script, [call.base + "scene/avatar.js", list(initials)]) == list(initials.values())


def test_no_two_pips_touch(call):
    script = """([url, cards]) => import(url).then(({ cardSvg, face }) => cards.map((card) => {
      const drawn = document.body.appendChild(cardSvg(face(card)));
      return [...drawn.querySelectorAll("path")].map((pip) => pip.getBoundingClientRect().toJSON());
    }))"""
    cards = [rank + suit for rank in "23456789T" for suit in "cdhs"]
    for card, pips in zip(cards, call.page.evaluate(script, [call.base + "art/cards.js", cards]), strict=True):
        assert len(pips) == "..23456789T".index(card[0]) + 2  # and one in each index
        for a, b in itertools.combinations(pips, 2):
            assert (
                a["right"] < b["left"] or b["right"] < a["left"] or a["bottom"] < b["top"] or b["bottom"] < a["top"]
            ), card


def test_side_bets_show_the_rounds_own_odds(call):
    terms = {"commission": "commission", "tie_pays": 8}
    cases = [("lucky_6", terms), ("big", terms), ("lucky_6", terms | {"odds": {"lucky_6": [1500, 2500]}})]
    assert call("game/words.js", "paysText", cases) == ["12–20:1", "0.54:1", "15–25:1"]
