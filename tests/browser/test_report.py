"""A report on a phone, and on paper."""

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.test_every_page import FAULTS
from tests.support.processes import wait_for


def test_a_report_fits_a_phone_and_prints_without_its_navigation(server, people):
    with Party(server, 4) as party:
        ann, bo = party.guest("Ann"), party.guest("W" * 20)
        party.start()
        hand = party.next_hand()
        party.do(party.host, "host", action="finish")
        for guest, spot in ((ann, "player"), (bo, "banker")):
            party.do(guest, "bet", round=hand, stakes={spot: 10_000})
        for guest in (ann, bo):
            party.do(guest, "ready", round=hand)
        page = party.phone_of(people, ann)
        wait_for(lambda: page.request.get(f"{party.path}results/1/").ok, "the game's end")
    page.goto(f"{party.path}results/")
    expect(page.locator("#own")).to_contain_text("Your game")
    assert page.evaluate(FAULTS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.evaluate("() => { window.print = () => { window.printed = true } }")
    page.click("#print")
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("nav:visible, button:visible, footer:visible")).to_have_count(0)
    expect(page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".race .plot")).to_be_visible()
