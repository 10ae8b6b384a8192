"""Three weeks of a club on a moved clock, and its stream."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import FAULTS
from tests.support.chat_services import SLACK, ChatServices
from tests.support.chromium import LAPTOP, PHONE, phase
from tests.support.clubs import DAY, HOUR, MINUTE, utc
from tests.support.moved_clock import MovedSite
from tests.support.processes import wait_for

# Britain's clocks go forward before the third.
GAMES = [utc("2031-03-20T20:00"), utc("2031-03-27T20:00"), utc("2031-04-03T19:00")]


@pytest.fixture(scope="module")
def chat():
    with ChatServices() as mock:
        yield mock


@pytest.fixture(scope="module")
def server(tmp_path_factory, chat):
    with MovedSite(tmp_path_factory.mktemp("site"), CHAT_MOCK=chat.url) as site:
        site.move_to(GAMES[0] - 2 * DAY)
        running = site.serve()
        yield running
        assert "Traceback" not in running.log, running.log
        site.call("audit")


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def host_a_table(server, people, name, **changes):
    """One hand decides a game, and betting stays open until everyone is ready."""
    host = people.open("/host/", device=PHONE, timezone_id="Europe/London")
    host.fill("[name=nickname]", "Host")
    host.fill("[name=name]", name)
    press(host, "Make the table")
    host.wait_for_selector("#invitation img")
    path = re.search(r"/t/[\w-]+/", host.url)[0]
    invitation = host.request.get(f"/api/tables{path[2:]}invitation/").json()["link"]
    changes |= {"format": "", "tournament_rounds": 1, "step_seconds": 0.02, "betting_seconds": 3000}
    server.site.shell(f"from table.models import Table; Table.objects.filter(name={name!r}).update(**{changes})")
    return host, path, invitation


def play(*pages):
    for page, spot in zip(pages, ("player", "banker", "tie"), strict=True):
        phase(page, "betting")
        page.click(f"[data-spot={spot}]")
    for page in pages:
        page.click("[data-action=ready]")
    for page in pages:
        expect(page.locator("#next-game-note")).to_contain_text("Next game: ")


def test_three_weeks_of_a_club(server, people, chat):
    site = server.site
    host, path, invitation = host_a_table(server, people, "Thursday Club")
    host.keyboard.press("Escape")
    host.click("#host-toggle")
    press(host, "Make it a weekly club", "link")
    host.fill("[name=first_game]", "2031-03-20T20:00")
    host.select_option("[name=season]", "month")
    press(host, "Make it a club")
    expect(host.locator(".when")).to_have_text("Thursday 20:00")
    press(host, "Run the club", "link")
    host.fill("[name=address]", SLACK)
    press(host, "Connect")
    press(host, "Send a test")
    expect(host.locator(".posts")).to_contain_text("Sent.")
    host.close()  # and is not seen again

    ravi = people.open(invitation, "Ravi", PHONE, timezone_id="Asia/Kolkata")
    expect(ravi.locator(".when")).to_have_text("Friday 01:30")
    press(ravi, "I am coming")
    expect(ravi.locator(".coming summary")).to_contain_text("1 is coming")
    zoe, mei = (people.open(invitation, name, timezone_id="Europe/London") for name in ("Zoë", "Mei"))
    press(mei, "My lasting link", "link")
    press(mei, "Make my link")
    lasting = mei.input_value("#link")

    site.move_to(GAMES[0] - HOUR)
    wait_for(lambda: "plays soon" in chat.texts[-1], "the notice")
    site.move_to(GAMES[0] - 5 * MINUTE)
    wait_for(lambda: "is open" in chat.texts[-1], "the notice")
    for page in (ravi, zoe, mei):
        page.goto("/")
        page.click("#clubs .primary")
        expect(page.locator("#call-reason")).to_contain_text("It starts by itself")
    site.move_to(GAMES[0])
    play(ravi, zoe, mei)
    for page in (ravi, mei):
        page.goto(f"{path}club/")
    expect(mei.locator(".season-table li")).to_have_count(3)
    site.move_to(GAMES[0] + 10 * MINUTE)
    wait_for(lambda: "The season's leaders (March 2031)" in chat.texts[-1], "the result")

    site.move_to(GAMES[1] - 5 * MINUTE)  # only Zoë's tab, open since last week, is there
    expect(zoe.locator("#call-line")).to_have_text("The game is about to begin.")
    site.move_to(GAMES[1] + 10 * MINUTE)
    expect(zoe.locator("#call-line")).to_have_text("No game is on just now.")
    wait_for(lambda: "there is no game" in chat.texts[-1], "the notice")

    site.move_to(GAMES[2] - 5 * MINUTE)
    expect(zoe.locator("#call-reason")).to_contain_text("It starts by itself at 20:00")
    new_phone = people.open(lasting, device=PHONE, timezone_id="Europe/London")
    press(new_phone, "Carry on here")
    ravi.goto(path)
    expect(new_phone.locator("#balance")).to_have_text("1,000")
    site.move_to(GAMES[2])
    play(ravi, zoe, new_phone)

    mei.reload()
    expect(mei.locator("h2.season")).to_contain_text("April 2031 after 1 game")
    expect(mei.locator("h2:text('Champions') + ul")).to_contain_text("March 2031")
    press(mei, "My record", "link")
    expect(mei.locator(".stats dd").first).to_have_text("2")


def test_a_streamers_overlay(server, people):
    host, _, invitation = host_a_table(server, people, "Stream")
    fan = people.open(invitation, "Fan", PHONE)
    host.reload()
    host.click("#host-toggle")
    host.fill("[name=betting_seconds]", " 120 ")
    host.click("#host-terms button")
    host.click("[data-host=squeeze]")
    host.click("[data-tab=room]")
    host.click("[data-host=tv_address]")
    host.check("#tv-address [type=checkbox]")
    expect(host.locator("#tv-address [readonly]")).to_have_value(re.compile(r"/stream/\w+/\?overlay"))
    source = people.open(host.input_value("#tv-address [readonly]"), device=LAPTOP)
    host.keyboard.press("Escape")
    host.click("#start")
    expect(source.locator(".clock.centre span")).to_have_text(re.compile(r"^1[0-2]\d$"))
    backgrounds = "[document.documentElement, document.body].map((each) => getComputedStyle(each).background)"
    assert all(each.startswith("rgba(0, 0, 0, 0) none") for each in source.evaluate(backgrounds))
    phase(fan, "betting")
    fan.click("[data-spot=player]")
    for page in (fan, host):
        page.click("[data-action=ready]")
    host.wait_for_selector(".holdable")
    expect(source.locator("#call-line")).to_contain_text("Host")
    assert (source.locator(".card.up").count(), source.evaluate(FAULTS)) == (0, [])
    host.click("#turn-over")
    expect(source.locator(".card.up")).to_have_count(2)
    expect(source.locator("#leaders li", has_text="Fan")).to_contain_text("1,000")

    host.click("#host-toggle")
    host.click("[data-tab=room]")
    host.locator("[data-host=cloth]").last.click()  # a change to the table sends the standings anew, and a bet does not
    expect(source.locator("#leaders li bdi")).to_have_text(["Fan"])  # the host has made no bet
    host.click("[data-host=tv_address]")
    expect(source.locator("#connection")).to_have_text("This screen can no longer show the table.")
    expect(source.locator("bdi:visible")).to_have_count(0)
