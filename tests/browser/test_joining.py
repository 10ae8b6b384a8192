"""Joining from the table's own page."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import confirmed, double_tap, table
from tests.support.chromium import PHONE, bet, join, phase
from tests.support.link import DOWN


def test_a_double_tap_on_a_slow_link_seats_a_guest_with_one_page_load(server, people):
    page, asked = people.open(device=PHONE), []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path.rpartition("/")[2] or request.url))
    page.goto(table(server, "door"))
    phase(page, "betting")
    people.link.delay = 0.2
    page.fill("[name=nickname]", " Zoë ")
    double_tap(page, page.get_by_role("button", name="Join and play"), gap_ms=250)
    expect(page.locator("#balance")).to_have_text("1,000")
    people.link.delay = 0
    assert sorted(set(asked) - {"people.svg", "icon.svg"}) == sorted(
        [page.url, f"{people.url}/join/", "old-browser.js", "table.js", "table.css"]
    )
    assert asked.count(page.url) == asked.count(f"{people.url}/join/") == 1
    bet(page, "player")
    confirmed(page, "player", 25)
    page.click("[data-opens=menu]")
    expect(page.locator("#menu h2")).to_have_text("Zoë")
    expect(page.locator("#menu nav a:visible").last).to_have_text("Account")
    page.get_by_role("button", name="Carry on in another browser").click()
    expect(page.locator("input[readonly]")).to_be_visible()


def test_a_taken_name_and_a_lost_reply_are_told_and_the_next_tap_gets_in(server, patchy):
    path = table(server, "refusals")
    patchy.open(path, "Tom").close()
    page = patchy.open(path, device=PHONE)
    phase(page, "betting")
    page.fill("[name=nickname]", "tom")
    page.keyboard.press("Enter")
    expect(page.locator("#join-problem")).to_contain_text("That nickname is taken.")
    page.get_by_role("button", name="Is that you?").click()
    expect(page.locator("#way-back")).to_contain_text("type your old name there")
    page.keyboard.press("Escape")
    patchy.errors[:] = [error for error in patchy.errors if "status of 400" not in error]

    page.clock.install()
    patchy.link.drop(DOWN)
    page.fill("[name=nickname]", "Tom B")
    page.keyboard.press("Enter")
    while server.site.shell("print(Player.objects.filter(nickname='Tom B').count())") != "1":
        page.wait_for_timeout(50)
    page.clock.fast_forward(8000)
    expect(page.locator("#join-problem")).to_contain_text("The table did not answer.")
    patchy.link.mend()
    patchy.link.cut()
    join(page, "Tom B")
    expect(page.locator("#balance")).to_have_text("1,000")
