"""What the table shows of its people, their chips and the cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.support.chromium import PHONE, bet, phase
from tests.support.stand_in import ROUND, StandIn, crowd_frames, person

HEBREW = "שרה"
# Notes what the page asks of the device, which has one voice of its own and one that is not.
DEVICE = """window.asked = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "remote", lang: "en-GB", default: true, localService: false },
  { name: "local", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => asked.push([voice.name, text]);
navigator.vibrate = () => asked.push("vibrate");
navigator.wakeLock.request = async (what) => asked.includes(what) || asked.push(what);"""
LEFT_EDGES = """([selector, words]) => words.map((word) => {
  const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(word));
  const [range, node] = [new Range(), walker.currentNode];
  range.setStart(node, node.data.indexOf(word));
  range.setEnd(node, node.data.indexOf(word) + word.length);
  return range.getBoundingClientRect().x;
})"""


@pytest.fixture
def table(people, request):
    page = people.open("/join/", request.node.name[-24:], PHONE)
    page.add_init_script(DEVICE)
    return StandIn(page, "/t/main/")


def step(table, kind, **fields):
    table.snapshot["seq"] += 1
    table.tell({"type": kind, "seq": table.snapshot["seq"], "round": ROUND, **fields})


def rail(page):
    return page.eval_on_selector_all(".seat", "seats => seats.map(seat => seat.querySelector('bdi')?.textContent)")


@pytest.mark.motion
def test_friends_see_each_others_colour_chips_tick_and_words_and_keep_their_seats(server, people):
    path = steps.table(server, "friends")
    ann, bo, cy = (people.open(path, nickname, PHONE) for nickname in ("Ann", "Bo", "Cy"))
    seat = ann.locator(".seat", has_text="Cy")
    expect(seat.locator(".worth")).to_have_text("1,000")
    cy.click("[data-opens=menu]")
    swatch = cy.locator("#colours [aria-pressed=false]").first
    colour = swatch.get_attribute("data-colour")
    swatch.click()
    cy.keyboard.press("Escape")
    bet(cy, "banker", 100)
    cy.click("[data-action=ready]")
    expect(seat.get_by_text("Ready")).to_be_visible()
    for avatar in (seat.locator(".avatar"), ann.locator("[data-spot=banker] .avatar")):
        expect(avatar).to_have_attribute("data-colour", colour)
    cy.click("#side-toggle")
    cy.fill("#chat-form input", "paint!")
    cy.keyboard.press("Enter")
    expect(ann.locator(".bubble")).to_have_text("Cy paint!")
    assert ann.locator(".bubble").evaluate("b => b.style.left") == seat.evaluate("seat => seat.style.left")
    assert rail(ann)[:3] == ["Ann", "Bo", "Cy"]
    bo.goto("/")
    expect(ann.locator(".seat:not(.empty)")).to_have_count(2)
    assert rail(ann)[:3] == ["Ann", None, "Cy"]


def test_a_crowd_is_a_pile_with_a_count_and_one_tap_lists_everyone(table):
    page, everyone = table.page, [person(number) | {"stakes": {}} for number in range(1000)]
    table.show("betting", 1000)
    tie = table.snapshot["stakes"]["totals"]["tie"]
    expect(page.locator("[data-spot=tie] .count")).to_have_text(f"+{tie['bettors'] - 1}")
    expect(page.locator("#others b")).to_have_text("+994")

    def answer(route):
        after = int(route.request.url.split("=")[1])
        route.fulfill(json={"people": everyone[after : after + 500], "next": None if after else 500})

    page.route(re.compile("/people/"), answer)
    page.click("#others")
    page.click("#load-people")
    expect(page.locator("#everyone li:not([hidden])")).to_have_count(1000)
    expect(page.locator("#load-people")).to_be_hidden()


def test_a_result_pays_beside_the_stake_and_tells_what_each_person_won(table):
    table.show("result", 4, side_bets=[])
    paid = table.page.locator("[data-spot=banker] .wager.paid", has_text="+33.25")
    expect(paid.locator(".chip-stack")).to_have_count(2)
    expect(table.page.locator("[data-spot=player] .wager.lost")).to_have_count(2)
    expect(table.page.locator(".seat .play")).to_have_text(["−131", "+1,073", "−675", "+33.25"])


def test_a_natural_a_tie_and_a_long_odds_win_each_have_their_moment(table):
    for changes, words in (
        ({}, "Dragon 7 40:1"),
        ({"side_bets": ["big"]}, ""),
        ({"hands": {"player": ["9h", "Kd"], "banker": ["2c", "3c"]}, "winner": "player"}, "Natural 9"),
        ({"hands": {"player": ["7h", "Kd"], "banker": ["4c", "3c"]}, "winner": "tie"}, "Tie 7 = 7"),
    ):
        table.show("betting", 1)
        table.show("result", 1, **changes)
        expect(table.page.locator("#moment")).to_have_text(words)


def test_an_unconfirmed_stake_and_an_unconfirmed_clear_look_it(table):
    page = table.page
    table.show("betting", 1, side_bets=[])
    stake = page.locator("[data-spot=tie] .mine")
    sure = stake.locator(".tag").evaluate("tag => getComputedStyle(tag).backgroundColor")
    bet(page, "tie", 5)
    expect(stake).to_have_text("M30not confirmed yet")
    expect(stake.locator(".tag")).not_to_have_css("background-color", sure)
    [sent] = table.heard("bet")
    held = {"stakes": {"tie": 3000}, "balance": 0, "version": 99, "ready": False}
    table.tell({"type": "ack", "id": sent["id"], "round": ROUND, **held})
    expect(stake).to_have_text("M30")
    page.keyboard.press("c")
    expect(stake).to_have_class(re.compile("unconfirmed leaving"))
    expect(stake.locator(".chip")).to_have_text("30")


def test_the_side_bets_do_not_stay_over_the_cards_after_a_reconnect(table):
    table.show("betting", 13)
    table.page.click(".more")
    expect(table.page.locator("[data-spot=dragon_7]")).to_be_visible()
    table.show("dealing", 13)  # a snapshot, with no `locked` step before it
    expect(table.page.locator("[data-spot=dragon_7]")).to_be_hidden()


def test_a_hebrew_name_keeps_its_place_before_an_amount_and_is_not_translated(table):
    table.show("dealing", 13, style="chemin", call={"code": "covers", "nickname": HEBREW, "amount": 5000})
    table.tell({"type": "chat", "line": 1, **person(9), "text": "50 on Player"})
    table.page.click("#side-toggle")
    for selector in ("#call-line", "#chat-lines"):
        name, amount = table.page.evaluate(LEFT_EDGES, [selector, [HEBREW, "50"]])
        assert name < amount
        expect(table.page.locator(f"{selector} bdi[translate=no]")).to_have_text(HEBREW)


def test_a_time_out_is_called_one_and_the_seat_is_marked(table):
    table.show("betting", 3, style="chemin")
    circle = table.snapshot["circle"]
    circle["seats"][1]["warning"] = "timeouts"
    step(table, "choice", circle=circle, call={"code": "passes", "nickname": "Kofi", "timed_out": True})
    expect(table.page.locator(".call")).to_have_text("Kofi ran out of time. That counts as a pass.")
    expect(table.page.locator(".seat", has_text="Kofi").get_by_label("About to lose the seat")).to_be_visible()


def test_the_voice_is_local_and_off_at_first_and_a_phone_stays_awake_and_buzzes(table):
    page = table.page
    table.show("betting", 1)
    step(table, "locked", pledges=[], call={"code": "no_more_bets"})
    assert page.evaluate("asked") == ["screen"]
    page.click("[data-opens=menu]")
    page.click("#voice")
    turn = {"options": ["show"], "ends_at": 0, "span_ms": 1000, "hand": "player", "number": 1}
    step(table, "turn", **person(1), **turn, call={"code": "squeeze", "nickname": "Kofi", "hand": "player"})
    step(table, "turn", **person(0), **turn)
    spoken = [["local", "No more bets."], ["local", "Kofi holds the Player cards."]]
    assert page.evaluate("asked") == ["screen", *spoken, "vibrate"]


def test_only_transform_and_opacity_are_animated_and_reduced_motion_stills_them(table):
    spy = """() => { window.moved = new Set(); const animate = Element.prototype.animate;
      Element.prototype.animate = function (frames, timing) {
        Object.keys(frames).forEach((property) => moved.add(property));
        return animate.call(this, frames, timing); }; }"""
    for motion, expected in (("no-preference", ["opacity", "transform"]), ("reduce", [])):
        table.page.emulate_media(reduced_motion=motion)
        table.page.evaluate(spy)
        table.show("betting", 1)
        table.tell(*crowd_frames(13, [], ROUND).values())
        step(table, "locked", pledges=[])
        for hand, index, card in (("player", 0, "9h"), ("banker", 0, "2c"), ("player", 1, "Kd"), ("banker", 1, "3c")):
            step(table, "card", hand=hand, index=index, card=card)
        phase(table.page, "dealing")
        assert table.page.evaluate("[...moved].sort()") == expected
