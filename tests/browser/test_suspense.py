"""Suspense at the table, and the words on its marks and bets."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE, join, phase
from tests.support.stand_in import ROUND, StandIn, circle_of, person, shown

# Notes the pitch of every tone, with no need for a speaker.
EARS = """window.heard = [];
window.OscillatorNode = class extends OscillatorNode {
  constructor(context, options) { super(context, options); heard.push(options.frequency); }
};"""
NATURAL = {"player": ["9h", "Kd"], "banker": ["2c", "3c"]}


@pytest.fixture
def table(people, request):
    page = people.open("/join/", request.node.name[-24:], PHONE)
    page.add_init_script(EARS)
    return StandIn(page, "/t/main/")


def test_the_breath_is_held_only_for_a_last_card_that_can_give_a_close_hand_either_way(call):
    def state(player, banker, down=None):
        cards = shown({"player": player.split(), "banker": banker.split()})
        round_ = {"phase": "dealing", "cards": cards, "face_down": down or [], "terms": {"style": "mini"}}
        if down:
            round_["terms"] = {"style": "chemin"}
        return {"round": round_, "circle": down and circle_of(2) | {"stage": "showdown"}}

    cases = [
        (state("Th Ad 5c", "Ks 5h"), "banker"),
        (state("Th 5d", "Ks 7h"), "player"),  # Banker will stand
        (state("Th 5d", "Ks 5h"), None),  # Banker may draw after it
        (state("Th Ad 7c", "Ks 2h"), None),  # not close
        (state("Th 5d 5c", "Ks Ah"), None),  # Player's 0 cannot win
        (state("Th Ad 5c", "Ks 5h 2d"), None),
        (state("Th 5d", "Ks"), None),
        (state("4h", "Ks 6h", [{"hand": "player", "index": 1}]), "player"),
        (state("", "Ks Ah 9c", [{"hand": "player", "index": at} for at in (0, 1)]), None),
    ]
    assert call("game/suspense.js", "decidingHand", [[case] for case, _ in cases]) == [hand for _, hand in cases]


def test_a_bank_counts_as_its_holders_chips(call):
    def state(phase, bank):
        you = {"player": 1, "balance": 0, "stakes": {"bank": 40_000}}
        return [{"round": {"phase": phase}, "circle": {"banker": 1, "bank": bank}, "you": you}]

    assert call("game/people.js", "chipsInHand", [state("locked", 100_000), state("result", 138_000)]) == [
        60_000,
        138_000,
    ]


def test_an_all_in_a_long_streak_and_a_last_hand_are_called(table):
    line, you = table.page.locator("#call-line"), table.pattern["you"] | person(0)
    table.show("betting", 3)
    betting = table.snapshot
    table.tell(betting | {"round": betting["round"] | {"last_hand": True}})
    expect(line).to_have_text("Last hand of the shoe. Place your bets.")

    locked = betting | {"round": betting["round"] | {"phase": "locked"}, "call": {"code": "no_more_bets"}}
    bold = [person(1) | {"chips": 50_050, "stakes": {"banker": 50_000}}]
    for changes, words in (
        ({}, "No more bets."),
        ({"stakes": betting["stakes"] | {"bettors": bold}}, "Kofi is all in on Banker!"),
        ({"you": you | {"stakes": {"tie": 100}, "balance": 0, "version": 99}}, "You are all in!"),
    ):
        table.tell(locked | changes)
        expect(line).to_have_text(words)
    expect(table.page.locator(".seat.you .play")).to_have_text("All in")

    for winners, words in (("pbbtbb", ""), ("pbbtbbbb", " 6 in a row!")):
        beads = [
            [0, at % 6, {"p": "player", "b": "banker", "t": "tie"}[w], False, False] for at, w in enumerate(winners)
        ]
        table.show("result", 1, roads=betting["roads"] | {"beads": beads})
        expect(line).to_have_text(f"Banker wins, 7 over 5.{words}")


def settle(table, staked, returned, balance):
    """The viewer backed Player if `returned`, and Player has a natural. Gives the tones that the result made."""
    spot, version = "player" if returned else "banker", table.snapshot["you"]["version"] + 2
    you = table.snapshot["you"] | person(0) | {"stakes": {spot: staked}, "last": None, "version": version}
    table.show("betting", 1, you=you)
    table.show("result", 1, hands=NATURAL, winner="player", side_bets=[], you=you)
    table.page.evaluate("heard.length = 0")
    amounts = {"staked": staked, "returned": returned, "balance": balance, "version": version + 1}
    table.tell({"type": "settled", "round": ROUND, "stakes": {spot: staked}, "returns": {spot: returned}, **amounts})
    return table.page.evaluate("heard")


@pytest.mark.motion
def test_sound_and_sparks_grow_with_the_share_of_the_stack_and_a_loss_gets_neither_a_rise_nor_a_spark(table):
    page = table.page
    page.keyboard.press("Shift")  # browsers wait for that
    page.wait_for_timeout(100)
    tunes, sparks = [], []
    for staked in (2500, 20_000, 100_000):
        tunes.append(len(settle(table, staked, 2 * staked, 100_000 + staked)))
        sparks.append(page.locator("#fortune .spark").count() > 0)
    assert (tunes, sparks[0], sparks[2]) == ([2, 4, 9], False, True)
    expect(page.locator("#fortune p")).to_have_text("+1,000 Your chips grow by 100%")

    assert settle(table, 2500, 0, 104_300) == []
    expect(page.locator("#fortune")).to_be_empty()
    tune = settle(table, 106_800, 0, 0)
    assert (len(tune), tune == sorted(tune, reverse=True), page.locator(".spark").count()) == (4, True, 0)
    expect(page.locator("#fortune.loss p")).to_have_text("−1,068 That was all of your chips")
    expect(page.locator("#moment.plain")).to_have_text("Natural 9")


def test_with_reduced_motion_and_no_sound_the_words_remain_and_nothing_else(table):
    page = table.page
    page.keyboard.press("Shift")
    page.keyboard.press("m")
    table.show("dealing", 1, hands={"player": ["Th", "Ad", "5c"], "banker": ["Ks", "5h"]})
    expect(page.locator("#breath")).to_have_text("One card decides it")
    assert page.evaluate("document.getAnimations().length") == 0
    assert settle(table, 100_000, 200_000, 200_000) == []
    expect(page.locator("#fortune")).to_contain_text("Your chips grow by 100%")
    expect(page.locator("#breath")).to_be_empty()
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_side_bet_says_what_wins_it_others_stakes_show_and_players_cards_read_in_order(table):
    page = table.page
    table.show("betting", 4, side_bets=["big", "panda_8", "lucky_6"])
    page.tap("[data-spot=panda_8] .name", force=True)
    expect(page.locator("#tip")).to_have_text("Panda 8 Player wins with a three-card 8.")
    page.tap("[data-spot=tie]")
    assert [list(command["stakes"]) for command in table.heard("bet")] == [["tie"]]
    page.tap("[data-spot=panda_8] .name", force=True)
    assert list(table.heard("bet", count=2)[1]["stakes"]) == ["panda_8"]
    page.focus("[data-spot=lucky_6]")
    expect(page.locator("#tip")).to_contain_text("with two cards or three: 12:1 and 20:1.")
    expect(page.locator("[data-spot=panda_8] .wager:not(.mine) b:visible")).to_have_text("10")
    table.show("dealing", 1, hands={"player": ["Th", "Ad", "7c"], "banker": ["Ks", "5h", "2d"]})
    for hand in ("player", "banker"):
        edges = [slot.bounding_box()["x"] for slot in page.locator(f".hand.{hand} .slot").all()]
        assert edges == sorted(edges)


def test_computers_have_faces_and_names_that_fit_and_host_controls_wait_for_a_friend(people):
    page = people.open("/practice/", device=PHONE)
    page.select_option("[name=game]", "party")
    join(page, "Lone")
    phase(page, "betting")
    faces = page.eval_on_selector_all(
        ".seat .avatar.computer", "all => all.map(a => getComputedStyle(a).backgroundImage)"
    )
    assert len(set(faces)) == 5
    cut_short = "all => all.filter(who => who.scrollWidth > who.clientWidth).map(who => who.textContent)"
    assert page.eval_on_selector_all(".avatar.computer + .plate .who", cut_short) == []
    slug = page.get_attribute("body", "data-slug")
    expect(page.locator("#host-toggle")).to_be_hidden()
    invitation = page.request.get(f"/api/tables/{slug}/invitation/").json()["link"]
    people.open(invitation[invitation.index("/i/") :], "Friend", LAPTOP)
    expect(page.locator("#host-toggle")).to_be_visible()
