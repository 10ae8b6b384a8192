"""Picking an amount, being short of chips, and the seats' buttons."""

import re

import pytest
from babel.numbers import parse_decimal
from playwright.sync_api import expect

from table.rules.bets import SIDE_SPOTS
from tests.browser.steps import RECORD, commands_of, confirmed, double_tap, set_chips, table
from tests.support.chromium import PHONE, join, phase, ready

SIZES = [(320, 568), (375, 553), (568, 320), (820, 1180), (1366, 768), (2560, 1440)]
# Whatever in the tray or the outcome leaves the dock, or does not fit its own box.
SPILLS = """() => {
  const dock = document.querySelector(".dock").getBoundingClientRect();
  return [...document.querySelectorAll("#outcome *, .tray :is(p, button, a, input)")].filter((element) => {
    const box = element.getBoundingClientRect();
    const outside = [dock.left - box.left, box.right - dock.right, dock.top - box.top, box.bottom - dock.bottom];
    const overfull = !element.closest("#chips") && element.scrollWidth > element.clientWidth + 1;
    return box.width && (Math.max(...outside) > 1 || overfull);
  }).map((element) => element.textContent);
}"""


def expect_it_to_fit_every_screen(page):
    before = page.viewport_size
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SPILLS) == [], (width, height)
    page.set_viewport_size(before)


def control(server, slug, action):
    server.site.shell(
        "from table.models import Table\n"
        "from table.services.tables import controls\n"
        "from table.services.play import transactions\n"
        f"with transactions.lock_table(Table.objects.get(slug={slug!r}).pk) as held: controls.{action}",
    )


def test_a_typed_amount_all_in_and_a_rack_that_grows_with_the_stack(server, people):
    page = people.open(table(server, "amounts"), "High roller", PHONE)
    phase(page, "betting")
    expect_it_to_fit_every_screen(page)
    double_tap(page, page.locator("#other-amount"))
    for typed, problem in (("0,001", "no decimals"), ("6000", "The maximum is 5,000."), ("1001", "not have enough")):
        page.fill("#amount input", typed)
        page.keyboard.press("Enter")
        expect(page.locator("#amount-problem")).to_contain_text(problem)
    page.fill("#amount input", "١٣٠")
    double_tap(page, page.get_by_role("button", name="Use this amount"))
    expect(page.locator("#balance")).to_have_text("1,000")
    page.click("[data-spot=banker]")
    confirmed(page, "banker", 130)
    page.keyboard.press("a")
    page.dispatch_event("body", "keydown", {"key": "з", "code": "KeyP"})
    confirmed(page, "player", 870)
    expect(page.locator("#balance")).to_have_text("0")
    page.click("[data-action=clear]")
    expect(page.locator(".mine.leaving")).to_have_count(0)
    set_chips(server, "High roller", 10_000_000)
    expect(page.locator("#chips [data-amount]")).to_have_text(["1", "25", "100", "500", "1K", "5K"])
    for key in "at":
        page.keyboard.press(key)
    expect(page.locator("#toast")).to_have_text("The maximum is 1,000.")
    expect(page.locator("#balance")).to_have_text("99,000")


def test_someone_below_the_minimum_is_told_and_offered_a_table_or_a_refill(server, people):
    page = people.open(device=PHONE)
    sent = commands_of(page)
    page.goto(table(server, "dear", "--minimum", 1000))
    join(page, "Short")
    set_chips(server, "Short", 97_500)
    panel = page.locator(".for-broke")
    expect(panel).to_contain_text("You have 975, and this table's minimum is 1,000.")
    expect(panel.get_by_role("link")).to_have_attribute("href", re.compile("^/t/(?!dear|chemin)"))
    expect_it_to_fit_every_screen(page)
    control(server, "dear", "configure(held, 'test', minimum=25)")
    expect(panel).to_contain_text("The minimum drops to 25 next round.")
    control(server, "dear", "cancel_round(held, 'test')")
    expect(page.locator("#chips [data-amount]").first).to_have_text("25")
    expect(panel).to_be_hidden()
    set_chips(server, "Short", 57)
    expect(panel).to_contain_text("You have 0.57, and this table's minimum is 25.")
    double_tap(page, panel.get_by_role("button", name="Take a refill"))
    expect(page.locator("#balance")).to_have_text("1,000")
    assert [command["type"] for command in sent if "id" in command] == ["refill"]


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN", "es"])
def test_the_outcome_of_fourteen_bets_is_whole_on_every_screen(server, people, locale):
    def number_in(text):
        return float(parse_decimal(text.replace("−", "-"), locale[:2]))

    slug = f"fourteen-{locale.lower()}"
    page = people.open(table(server, slug, "--side-bets", "all"), slug, locale=locale, reduced_motion="reduce")
    phase(page, "betting")
    for spot in ("player", "banker", "tie", *SIDE_SPOTS):
        page.dispatch_event(f"[data-spot={spot}]", "click")
    expect(page.locator("#balance")).to_have_text("650")
    people.link.stall_at('"type":"betting"', 600)
    ready(page)
    items = page.locator("#outcome .items")
    expect(items).to_be_visible()
    nets = [number_in(text) for text in re.findall(r"[+−][\d,.]+", items.inner_text())]
    assert 1000 + sum(nets) == pytest.approx(number_in(page.inner_text("#balance")))
    expect_it_to_fit_every_screen(page)


def test_double_taps_keep_the_seat_and_a_broke_player_can_pass_refill_or_leave(server, people):
    path = table(server, "oval", "--style", "chemin", "--minimum", 10, turn=600)
    banker, punter = people.open(path, "Ann", PHONE), people.open(path, "Bo", PHONE)
    for page in (banker, punter):
        double_tap(page, page.get_by_role("button", name="Take a seat"))
    leave = banker.locator("#leave-seat").bounding_box()
    expect(banker.get_by_role("button", name="Be the banker")).to_be_visible()
    expect_it_to_fit_every_screen(banker)
    double_tap(banker, banker.get_by_role("button", name="Be the banker"))
    expect(punter.locator("[data-choice=banco]")).to_be_visible()
    expect_it_to_fit_every_screen(punter)
    assert banker.locator("#leave-seat").bounding_box() == leave
    set_chips(server, "Bo", 0)
    expect(punter.locator("#choices button")).to_have_text(["Take a refill", "Pass", "Leave the seat"])
    punter.get_by_role("button", name="Take a refill").click()
    double_tap(punter, punter.locator("[data-choice=banco]"))
    expect(punter.locator("#balance")).not_to_have_text("1,000")
    for page in (banker, punter):
        expect(page.locator("#leave-seat")).to_be_visible()
        expect(page.locator("#toast")).to_be_empty()
    punter.click("#leave-seat")
    expect(punter.get_by_role("button", name="Take a seat")).to_be_visible()


def test_a_seat_is_lost_only_after_a_warning_and_with_a_reason(server, people):
    path = table(server, "dozing", "--style", "chemin", turn=0.3)
    page, other = people.open(path, "Dozy"), people.open(path, "Sleepy")
    page.evaluate(RECORD, "#choices .note")
    for sitter in (page, other):
        sitter.get_by_role("button", name="Take a seat").click()
    note = page.locator("#choices .note")
    expect(note).to_have_text("You lost your seat: your time ran out too often.")
    assert page.evaluate("texts")[-2] == "One more time-out and you lose your seat."
    expect_it_to_fit_every_screen(page)
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
