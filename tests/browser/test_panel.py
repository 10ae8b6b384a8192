"""The admin panel on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.clients import operator

PAGES = "table/table/ table/table/1/change/ table/player/1/change/ table/round/1/change/ table/action/ auth/user/"
A_WIDE_ROUND = """
from table.models import Round, Shoe
from table.services.players import players
who, stakes = players.join("W" * 24), {"banker": 500_000, "perfect_pair": 100_000}
shoe = Shoe.objects.create(id="a", table_id=1, serial=1, decks=8, burn={}, at=1)
record = {"winner": "tie", "player": ["Ts"] * 3, "banker": ["Th"] * 3, "house_seed": "f" * 64}
played = Round.objects.create(table_id=1, shoe=shoe, number=1, opened_at=1, ended_at=2, record=record, has_winner=True)
played.bets.create(player=who, stakes=stakes, at=1)
played.wagers.create(player=who, table_id=1, stakes=stakes, staked=600_000, returns=stakes, returned=3_100_050)
"""
# Whatever is off the side of the screen or smaller than a finger. A tick's label and a list's row are its target.
MISFITS = """() => [...document.querySelectorAll("main, a, button, input, select, summary")].filter((each) => {
  const target = each.closest("#result_list tr, .checkbox-row, label") ?? each;
  const { width, height, right } = target.getBoundingClientRect();
  return width && (Math.min(width, height) < 43.5 || right > 360 || document.body.scrollWidth > 360);
}).map((each) => each.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def cookies(server):
    return operator(server).jar


@pytest.fixture
def floor(patchy, cookies):
    page = patchy.carrying(cookies, PHONE)
    page.clock.install()
    page.goto("/admin/")
    expect(page.locator("#freshness")).to_have_text("Live")
    return page


@pytest.fixture
def wide_round(server):
    """It was never dealt, so it must be gone before the books are audited."""
    server.site.shell(A_WIDE_ROUND)
    yield
    server.site.shell("from table.models import *\nfor model in (Bet, Wager, Shoe): model.objects.all().delete()")


def test_pages_fit_a_phone_and_a_finger(floor, wide_round):
    floor.tap("summary")
    assert floor.evaluate(MISFITS) == []
    for path in PAGES.split():
        assert floor.goto(f"/admin/{path}").url.endswith(path)
        assert floor.evaluate(MISFITS) == [], path
    floor.goto("/admin/table/table/1/change/")
    floor.select_option("[name=style]", "chemin")
    assert [floor.input_value(f"[name={name}]") for name in ("decks", "turn_seconds")] == ["6", "15"]
    with floor.expect_navigation():  # Back must not restore the form with the marks of what it first showed
        floor.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")


def test_a_double_tap_pauses_once_and_a_refresh_moves_nothing(floor, server):
    card = floor.locator("[data-table=chemin]")
    button = card.locator("[data-key=run]").element_handle()
    floor.evaluate("scrollTo(0, 260)")
    floor.clock.pause_at(floor.evaluate("Date.now()") / 1000 + 2)
    place = button.bounding_box()
    floor.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    expect(card).to_contain_text("Resume")
    floor.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    button.focus()
    server.site.shell("from table.models import Table; Table.objects.filter(slug='main').update(status='closed')")
    floor.clock.resume()
    expect(floor.locator("[data-table=main]")).to_have_count(0)
    assert (button.inner_text(), button.evaluate("(each) => each === document.activeElement")) == ("Resume", True)
    assert button.bounding_box() == pytest.approx(place, abs=1)


def test_the_floor_is_never_stale_as_if_live(floor, patchy):
    badge = floor.locator("#freshness")

    def becomes(words, dealer, after_ms=2000):
        floor.clock.run_for(after_ms)
        expect(badge).to_contain_text(words)
        expect(floor.locator("[data-table=big] .health")).to_have_text(dealer)

    for fault, words in (
        (lambda route: route.abort(), "does not answer"),
        (lambda route: route.fulfill(status=500), "reports an error"),
    ):
        floor.route("**/admin/", fault)
        becomes(words, "unknown")
        floor.unroute("**/admin/")
        becomes("Live", "asleep")
    patchy.errors[:] = [error for error in patchy.errors if "status of 500" not in error]
    patchy.link.stall()
    becomes("does not answer", "unknown", 5000)
    patchy.link.mend()
    becomes("Live", "asleep")
    for event in (
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))",
    ):
        assert floor.evaluate(f"{event}, document.querySelector('#freshness').textContent") == "Checking…"
        becomes("Live", "asleep", 0)
    floor.context.clear_cookies()
    becomes("You are logged out", "unknown")
