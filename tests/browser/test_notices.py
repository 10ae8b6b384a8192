"""What is laid over the table must leave the game in view. The frames are a stand-in's; the page is the real one."""

from playwright.sync_api import expect

from tests.browser.test_layout import sit
from tests.browser.test_tv import switch_on
from tests.support.chromium import PHONE, drag_by_touch
from tests.support.stand_in import ROUND, person
from tests.support.stand_in_tv import STAGES, guest

OVERLAPS = """([above, below]) => {
  const seen = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.getClientRects().length && getComputedStyle(each).visibility === "visible");
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const name = (each) => each.id || each.getAttribute("class") || each.textContent;
  return seen(above).flatMap((top) => seen(below)
    .filter((under) => under !== top && meet(top.getBoundingClientRect(), under.getBoundingClientRect()))
    .map((under) => `${name(top)} covers ${name(under)}`));
}"""
NOTICES = "#notices, #toast p"
THE_GAME = ".call, .clock, .card, .label, .holdable, #turn-over, .tray, .bar, #round-number"
LONG = "The pizza is here, and there is a vegetarian one in the kitchen. " * 4


def test_notices_cover_neither_the_game_nor_each_other_and_move_nothing(people):
    table = sit(people, "Noticed", PHONE)
    page = table.page
    for width, height in ((320, 568), (390, 844), (568, 320), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        for moment, style in (("betting", "mini"), ("squeeze", "big"), ("dealing", "chemin")):
            table.show(moment, 9, style=style)
            before = page.locator("#spots").bounding_box()
            table.tell({"type": "announcement", "text": LONG}, {"type": "topped_up", **person(1), "amount": 50_000})
            expect(page.locator(NOTICES)).to_have_count(2)
            assert page.evaluate(OVERLAPS, [NOTICES, f"{NOTICES}, {THE_GAME}"]) == [], (width, moment)
            assert page.evaluate(OVERLAPS, ["#round-number", ".call, .clock, .card"]) == [], (width, moment)
            assert page.locator("#spots").bounding_box() == before
            expect(page.locator("#round-number")).to_have_text(f"Round #{ROUND}")


def test_notices_take_turns_and_can_be_read_in_full(people):
    table = sit(people, "Reader", PHONE)
    page = table.page
    table.show("betting", 2)
    table.tell({"type": "recovery", **person(0), "used": False}, {"type": "announcement", "text": LONG})
    expect(page.locator(".pinned:visible")).to_contain_text("The pizza")
    expect(page.locator("#more-notices")).to_have_text("+1")
    page.tap("#more-notices")
    expect(page.locator("#all-notices .pinned:visible")).to_have_count(2)
    page.get_by_role("button", name="Dismiss").first.tap()
    page.keyboard.press("Escape")
    expect(page.locator("#notices .pinned")).to_contain_text("made a link")
    page.get_by_role("button", name="Dismiss").tap()
    expect(page.locator("#road-strip")).to_be_visible()


def test_a_card_that_is_pulled_too_far_stays_in_its_place_and_then_lies_flat(people):
    table = sit(people, "Squeezer", PHONE)
    page = table.page
    table.show("squeeze", 2, style="big")
    card = page.locator(".holdable").first
    card.hover()
    box = card.bounding_box()
    x, bottom = box["x"] + box["width"] / 2, box["y"] + box["height"] - 3
    drag_by_touch(page, (x, bottom), (x, bottom - 1.7 * box["height"]))
    expect(page.locator(".holdable.opened")).to_have_count(1)
    *_, furthest, last = [frame for frame in table.sent if frame["type"] == "bend"]
    table.tell(furthest)
    slot = page.locator(".banker .slot").first
    crease = slot.locator(".flap").evaluate("flap => flap.transform.baseVal[0].matrix.f / 2")
    assert round(crease) >= 70  # the middle of a card 140 long
    table.tell(last)
    expect(slot.locator(".flap")).to_have_attribute("display", "none")


def test_what_is_at_stake_leaves_the_tvs_clock_in_view_while_a_host_deals(people):
    tv = switch_on(people)
    STAGES["turned-up"](tv)
    turn = {"options": ["deal"], "ends_at": tv.pattern["now"] + 60_000, "span_ms": 60_000, "hand": None, "number": 1}
    tv.step("turn", round=ROUND, **guest(0), **turn)
    expect(tv.page.locator(".plaque:visible, .clock:visible")).to_have_count(3)
    assert tv.page.evaluate(OVERLAPS, [".plaque", ".clock, .call"]) == []


def test_a_batch_of_entries_is_one_notice(people):
    tv = switch_on(people)
    STAGES["first-hand"](tv)
    entries = [guest(number) | {"chips": 98_000, "how": "rebuy"} for number in range(20)]
    tv.step("tournament", entry=entries[0], entries=entries, entered=38)
    expect(tv.page.locator("#news")).to_have_text("Mei and 37 others come in with new chips.")
