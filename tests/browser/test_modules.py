"""The browser's own modules, run in Chromium against Python's answers."""

import hashlib
import json
import random
from itertools import product

import pytest

from table import protocol
from table.game.styles import STYLES
from table.game.terms import Terms
from table.rules import Card, Coup, proof
from table.rules.bets import FORFEIT, SIDE_SPOTS, SPOTS, Commission, Showdown
from table.rules.cards import DECK, parse_cards
from table.services.play import snapshots
from table.services.play.transactions import lock_table
from table.services.tables import controls
from tests.support import view
from tests.support.figures import FAIRNESS
from tests.support.records import alterations, make_record


def test_sha256_at_every_padding_length(call):
    texts = ["a" * length for length in (*range(130), 5000)]
    assert call("fair/sha256.js", "sha256", [[text] for text in texts]) == [
        hashlib.sha256(t.encode()).hexdigest() for t in texts
    ]


@pytest.mark.parametrize("v", FAIRNESS)
def test_the_draw_matches_the_reference(call, v):
    assert call("fair/scheme.js", "commitmentOf", [[v["shoe"], v["number"], v["house_seed"]]]) == [v["commitment"]]
    assert call("fair/scheme.js", "keyOf", [[v["commitment"], v["house_seed"], v["pledges"]]]) == [v["key"]]
    assert call("fair/scheme.js", "draw", [[v["key"], v["remaining"], 6]]) == [v["first_six_draws"]]


def test_both_verifiers_agree_on_sound_and_altered_records(call):
    dice = random.Random(1)
    records = [make_record(seed, seed % 4, seed % 2, [dice.randint(0, 8) for _ in DECK]) for seed in range(200)]
    assert call("fair/proof.js", "checkRecord", [[record] for record in records]) == [[]] * 200
    altered = [record for seed in range(5) for _, record, _ in alterations(make_record(seed))]
    for record, bound in product(records, (True, False)):  # at Chemin de Fer, some of these choices are legal
        player, banker = record["player"], record["banker"][:2]
        coup = Coup(parse_cards(player), parse_cards(banker))
        stood = {"banker": banker, "cards": [str(card) for card in coup.cards], "winner": coup.winner.value}
        altered.append(record | stood | {"style": "chemin", "terms": {"bound_banker": bound}})
    expected = [[flaw.code for flaw in proof.check(record)] for record in altered]
    assert all(expected[:125])
    assert {tuple(codes) for codes in expected[125:]} == {(), ("hands",)}
    assert call("fair/proof.js", "checkRecord", [[record] for record in altered]) == expected


def test_both_checks_agree_on_automatic_stakes(call):
    allowed = [{"banker": 2000}, {"forfeit": 2000}, {"banker": 100}]
    forbidden = [
        {"banker": 2100},
        {"player": 2000},
        {"banker": 150},
        {"banker": 0},
        {},
        {"banker": 100, "forfeit": 100},
    ]
    lists = [[{"player": 1, "stakes": stakes}] for stakes in (*allowed, *forbidden, {"banker": "100"}, [])]
    lists += [lists[0] * 2, [{"stakes": {}}], None]
    terms = ({"compulsory": True, "minimum": 2000}, {"minimum": 2000}, {"compulsory": True, "minimum": "2000"})
    records = [make_record(1) | {"terms": kind, "automatic": listed} for kind, listed in product(terms, lists)]
    expected = [[flaw.code for flaw in proof.check(record)] for record in records]
    assert expected[:9] == [[]] * 3 + [["automatic"]] * 6
    assert call("fair/proof.js", "checkRecord", [[record] for record in records]) == expected


def test_a_bet_is_fitted_to_a_partys_rules(call):
    terms = {"minimum": 5000, "side_maximum": 5000}
    cases = [
        ({"player": 500}, {}, 100_000, {"player": 5000}),
        ({"player": 500}, {"player": 5000}, 95_000, {"player": 500}),
        ({"banker": 100}, {}, 3000, {"banker": 3000}),
        ({"banker": 20_000, "tie": 2000}, {}, 3000, {"banker": 3000}),
        ({"banker": 5000, "tie": 4000}, {"banker": 5000, "tie": 4000}, 50_000, {"banker": 5000, "tie": 1000}),
        ({"banker": 5000, "tie": 5000}, {"banker": 5000, "tie": 5000}, 50_000, {"banker": 5000}),
    ]
    arguments = [[wanted, {"stakes": stakes, "balance": balance}, terms] for wanted, stakes, balance, _ in cases]
    assert call("party/rules.js", "fitted", arguments) == [fitted for *_, fitted in cases]
    ordinals = call("game/words.js", "ordinal", [[place] for place in (1, 2, 3, 11, 12, 21, 113)])
    assert ordinals == ["1st", "2nd", "3rd", "11th", "12th", "21st", "113th"]


def test_both_paytables_agree(call):
    dice, cases, expected = random.Random(2), [], []
    few = [Card.parse(text) for text in ("As", "As", "3h", "4d", "4c", "6c", "9h", "Kd")]
    for number in range(1500):
        record = make_record(number, 0, 0, [few.count(card) * 8 if number % 2 else 8 for card in DECK])
        # Every third round has no odds of its own, like those of the first release.
        odds = {spot: tuple(dice.randint(1, 9000) for _ in SPOTS[spot].odds) for spot in SIDE_SPOTS if number % 3}
        paytable = {"commission": dice.choice(list(Commission)), "tie_pays": dice.choice([8, 9]), "odds": odds}
        terms = Terms(**paytable, whole_chips=number % 5 == 0)
        shown = Showdown.of(Coup(parse_cards(record["player"]), parse_cards(record["banker"])))
        for spot in (*SPOTS, *([FORFEIT] if terms.whole_chips else ["cover", "bank"])):
            stake = dice.randint(1, 5000) * (100 if spot in SPOTS else 1)
            cases.append([spot, stake, record["player"], record["banker"], terms])
            expected.append(
                STYLES["chemin" if spot in ("cover", "bank") else "mini"].returned(terms, shown, spot, stake)
            )
    assert call("game/rules.js", "returned", cases) == expected


REPLAY = """async ([url, history]) => {
  const { reduce } = await import(url);
  const moments = JSON.parse(history);
  return JSON.stringify(moments.slice(1).map(({ frames }, i) => [moments[i].snapshot, ...frames].reduce(reduce, null)));
}"""


@pytest.fixture
def history(request, casino):
    """Snapshots of a table in play, with the steps between each and the next."""
    dice, players = random.Random(3), casino.join("Ann", "Bo", "Cy")
    table = casino.table(style=request.param, decks=2, side_bets=list(SIDE_SPOTS))
    table.present, moments, seq = set(players), [], 0
    for number in range(450):
        play, player = table.state.live_play, dice.choice(players)
        if play and play.turn and dice.random() < 0.8:
            holder = next(player for player in players if player.pk == play.turn.person.id)
            table.ask(holder, dice.choice(play.turn.options), amount=1000)
        elif dice.random() < 0.15:
            table.ask(player, dice.choice(["sit"] * 4 + ["leave"]))
        elif play and dice.random() < 0.3:
            table.ask(player, "bet", stakes={dice.choice(["player", "banker"]): 100})
        elif play and play.phase == "betting" and number % 9 == 0:
            with lock_table(table.pk) as transaction:
                controls.cancel_round(transaction, "test")
                controls.configure(transaction, "test", maximum=1000 + number)
        else:
            casino.time.now = max(casino.time.now, table.state.due)
            table.look()
        public, missed, _ = snapshots.admit(table.pk, [], seq)
        moments.append({"snapshot": public | {"you": None}, "frames": [step.frame for step in missed]})
        seq = public["seq"]
    assert view.roads(table.state.shoe) == moments[-1]["snapshot"]["roads"]
    return protocol.encode(moments).decode()


@pytest.mark.parametrize("history", STYLES, indirect=True)
def test_a_snapshot_and_the_steps_after_it_make_the_next_snapshot(history, call):
    moments = json.loads(history)
    assert {"betting", "card", "result", "cancelled", "shoe", "table"} <= {
        f["type"] for m in moments for f in m["frames"]
    }
    for moment, reduced in zip(
        moments[1:], json.loads(call.page.evaluate(REPLAY, [call.base + "client/store.js", history])), strict=True
    ):
        assert reduced == {name: value for name, value in moment["snapshot"].items() if name not in ("type", "now")} | {
            "peek": None
        }


def test_an_older_balance_or_snapshot_never_replaces_a_newer_one(call):
    you = {"player": 1, "balance": 1000, "version": 1, "stakes": {}, "ready": False}
    snapshot = {"type": "snapshot", "seq": 1, "round": {"id": 7}, "you": you}
    ack = {"type": "ack", "round": 7, "balance": 800, "version": 3, "stakes": {"tie": 200}, "ready": False}
    frames = [ack, ack | {"balance": 900, "version": 2, "stakes": {"tie": 100}}, snapshot]
    history = json.dumps([{"snapshot": snapshot}, {"frames": frames}])
    [state] = json.loads(call.page.evaluate(REPLAY, [call.base + "client/store.js", history]))
    assert (state["you"]["balance"], state["you"]["stakes"]) == (800, {"tie": 200})


WITNESS = """async ([base, frames]) => {
  localStorage.clear();
  const { Witness } = await import(base + "fair/witness.js");
  const { reduce } = await import(base + "client/store.js");
  const flaws = [];
  const witness = new Witness({ slug: "x", expected: { stakes: {} } }, (verdict) => flaws.push(...verdict.flaws));
  let state = null;
  for (const frame of frames) witness.observe((state = reduce(state, frame)), frame);
  await new Promise((done) => setTimeout(done));
  return flaws;
}"""


@pytest.mark.parametrize(("number", "copies", "flaws"), [(6, 8, []), (6, 7, ["remaining"]), (7, 7, ["remaining"])])
def test_the_cards_left_are_followed_through_a_cancelled_round_and_a_skipped_number(call, number, copies, flaws):
    terms, crowd = {"decks": 8}, {"players": 0, "spectators": 999}
    frames = [{"type": "snapshot", "seq": 0, "round": None, "you": None, "present": crowd}]
    for place, (counted, each) in enumerate([(5, 8), (number, copies)]):
        opening = {"round": place + 1, "shoe": "a", "number": counted, "remaining": [each] * 52, "terms": terms}
        frames += [
            {"type": "betting", "seq": 2 * place + 1, **opening},
            {"type": "cancelled", "seq": 2 * place + 2, "round": place + 1},
        ]
    assert call.page.evaluate(WITNESS, [call.base, frames]) == flaws


AMOUNTS = {
    1000: [
        "1000",
        " 1,000 ",
        "1 000",
        "1\u202f000",
        "1'000",
        "1,000.00",
        "١٠٠٠",
        "١٬٠٠٠",
        "۱۰۰۰",
        "१०००",
        "１，０００",
    ],
    100_000: ["1,00,000", "\u200f100000", "𝟷𝟶𝟶𝟶𝟶𝟶"],
    7: ["007", "๗"],
}
NOT_AMOUNTS = {
    "no decimals": ["0,001", "1,5", "1.000", "2.50", "10,00", "٠٫٥"],
    "in digits": ["", " ", "ten", "-5", "1e3", ","],
    "at least 1": ["0", "٠٠"],
    "too large": ["1" + "0" * 9, "9" * 100_000],
}


def test_amounts_are_read_in_any_script_or_refused_with_the_cause(call):
    for amount, texts in AMOUNTS.items():
        assert call("game/money.js", "readChips", [[text] for text in texts]) == [amount * 100] * len(texts)
    for cause, texts in NOT_AMOUNTS.items():
        assert call("game/money.js", "readChips", [[text] for text in texts]) == [None] * len(texts)
        problems = call("game/money.js", "amountProblem", [[text] for text in texts])
        assert [problem for problem in problems if cause not in problem] == []
    amounts = [[357], [99_999], [104_750], [199_999_900]]
    assert call("game/money.js", "shortChips", amounts) == ["3.57", "999", "1,047", "1.99M"]


KEYS = {
    "p": [("p", "KeyP"), ("P", "KeyP"), ("з", "KeyP"), ("π", "KeyP"), ("p", "KeyR")],  # the last is Dvorak
    "b": [("и", "KeyB"), ("لا", "KeyB"), ("b", "KeyN")],
    "a": [("a", "KeyQ"), ("ф", "KeyA")],  # AZERTY, Russian
    "2": [("2", "Digit2"), ("é", "Digit2"), ("2", "Numpad2")],
    "?": [("?", "Digit7"), ("?", "KeyM")],
    "": [("è", "KeyT"), (",", "KeyM"), ("Enter", "Enter")],  # BÉPO, AZERTY
}


def test_keys_are_read_by_their_letter_on_latin_layouts_and_by_their_place_on_others(call):
    for meant, presses in KEYS.items():
        events = [[{"key": key, "code": code}] for key, code in presses]
        assert call("table/keyboard.js", "shortcutOf", events) == [meant] * len(presses)


def test_the_rack_follows_the_limits_and_the_stack(call):
    racks = {
        (1, 5000, 1000): [1, 5, 25, 100, 500, 1000],
        (1, 5000, 3): [1, 5, 25, 100, 500, 1000],
        (1, 5000, 100_000): [1, 25, 100, 500, 1000, 5000],
        (1, 10**6, 100_000): [1, 500, 1000, 5000, 25_000, 100_000],
        (30, 600, 100_000): [30, 100, 500],
        (10, 10, 1000): [10],
    }
    cases = [[{"minimum": least * 100, "maximum": most * 100}, stack * 100] for least, most, stack in racks]
    assert call("tray/rack.js", "rackFor", cases) == [[chip * 100 for chip in rack] for rack in racks.values()]


def test_an_idle_player_is_warned_and_then_told_why_the_seat_went(call):
    seated = {"seats": [{"player": 1, "leaving": False, "warning": "idle"}], "waiting": [], "unseated": []}
    unseated = {"seats": [None], "waiting": [], "unseated": [{"player": 1, "reason": "idle"}]}
    states = [[{"circle": circle, "you": {"player": 1}}] for circle in (seated, unseated)]
    before, after = call("tray/seat.js", "placeOf", states)
    assert ("People are waiting" in before["warning"], before["loss"]) == (True, "")
    assert ("you were not betting" in after["loss"], after["warning"]) == (True, "")
