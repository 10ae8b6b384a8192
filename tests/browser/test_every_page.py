"""Every page in every language, at 320 px: no id twice, no words missing or cut, and nothing in the console."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.test_layout import ILLEGIBLE
from tests.browser.test_party_screens import SMALL_PHONE
from tests.support.chromium import CHEAP_TO_DRAW, People, bet, ready
from tests.support.clients import operator
from tests.support.languages import in_every_language

FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ids = all("[id]").map(({ id }) => id);
  const worded = "h1, h2, h3, button, a, label, summary, #words, body:not([data-act=waiting]) #call-line";
  const wordless = all(worded).filter(
    (each) => each.getClientRects().length && !each.textContent.trim() && !each.matches("[aria-label], [title]"));
  const references = ["for", "aria-labelledby", "aria-controls"].flatMap(
    (name) => all(`[${name}]`).flatMap((each) => each.getAttribute(name).split(" ")));
  return [
    ...(document.documentElement.scrollWidth > screen.width ? ["it scrolls sideways"] : []),
    ...ids.filter((id, at) => ids.indexOf(id) < at).map((id) => `#${id} is repeated`),
    ...references.filter((id) => !ids.includes(id)).map((id) => `#${id} is missing`),
    ...wordless.map((each) => `no words in ${each.outerHTML.slice(0, 80)}`),
    ...(document.body.innerText.match(/\\bundefined\\b|\\bNaN\\b|\\{\\w+\\}/g) ?? []).map((text) => `${text} is shown`),
  ];
}"""
CROWDED = """(place) => { place.textContent = place.textContent.replace(/\\d/g, "112") }"""
DRAWN = "body:not(.room, [data-slug]), [data-connection=open]:not([data-loading])"
VISITOR = "/ /how-to-play/ /leaderboard/ /join/ /sign-in/ /code/ /host/ /tv/ /t/chemin/ /t/main/tv/ /school/"
LAB = "/lab/?compare=flat&hands=1 /lab/?system=none&unit=x&hands=0&seed=x"
LEARNER = "/learn/ /school/#total /school/#pays /school/#coup /school/#test"
PLAYER = "/ /history/ /account/ /practice/"
PANEL = (
    "table/club/ table/table/ table/table/add/ table/table/1/change/ table/player/ table/player/1/change/ table/round/"
    " table/action/ auth/user/ auth/user/add/ password_change/"
)


def faults_here(page):
    return page.evaluate(FAULTS) + page.evaluate(ILLEGIBLE)


def faults_of(page, paths, drawn=DRAWN):
    found = {}
    for path in paths:
        page.goto(path)
        page.wait_for_selector(drawn, state="attached")
        found[path] = faults_here(page)
    return {path: faults for path, faults in found.items() if faults}


@pytest.fixture(scope="module")
def party(server):
    with Party(server, 6) as made:
        yield made


@pytest.fixture(scope="module")
def regular(browser, server, party):
    """The cookies of someone who has played a round and been invited, and that round's table and records."""
    people, path = People(browser, server.url, **CHEAP_TO_DRAW), f"/t/{server.site.table('swept', betting=3000)}/"
    page = people.open(path, "Regular", SMALL_PHONE)
    bet(page, "player")
    ready(page)
    records = [page.get_attribute(link, "href") for link in ("#proof-mark[href]", "#shoe-link")]
    page.goto(party.invitation)
    cookies = page.context.cookies()
    assert people.errors == []
    people.close()
    return cookies, [path, *records]


@in_every_language
def test_every_page_of_the_site(people, party, regular, language):
    page = people.open(device=SMALL_PHONE, locale=language)
    assert faults_of(page, VISITOR.split()) == {}
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert faults_of(page, LAB.split(), "#answers > *") == {}
    assert faults_of(page, LEARNER.split(), "#answers button") == {}

    cookies, own_pages = regular
    page.context.add_cookies(cookies)
    assert faults_of(page, [*own_pages, *PLAYER.split(), party.path]) == {}
    page.close()

    host = party.phone_of(people, party.host, SMALL_PHONE, locale=language)
    assert faults_of(host, [f"{party.path}tv/", f"{party.path}results/", party.path]) == {}
    host.click("#host-toggle")
    for pane in ("evening", "people", "door", "room"):
        host.click(f"[data-tab={pane}]")
        assert faults_here(host) == []
    club = party.make_club()
    assert faults_of(host, [club + page for page in ("", "manage/", "games/", "members/", "link/")]) == {}


@pytest.fixture(scope="module")
def evenings(server):
    """In teams: one is held in its first break, and one is over."""
    choices = {"format": "evening", "minutes": 30, "teams": "Sales, Research and Development", "team_rule": "dealt"}
    with Party(server, "", **choices) as held, Party(server, "", **choices) as over:
        spots = {held: {"Ann": "player", "Maximiliana": "banker"}, over: {"Bo": "player", "Wolfgang Amadeus": "banker"}}
        for evening, guests in spots.items():
            for guest in guests:
                evening.guest(guest)
            evening.start()
        for _, evening in product(range(8), spots):
            evening.play(evening.next_hand(), spots[evening])
        held.until("break")
        held.do(held.host, "host", action="pause")
        over.until("break")
        for action in ("finish", "skip_break"):
            over.do(over.host, "host", action=action)
        final_hand = over.next_hand()
        over.do(over.host, "host", action="finish")
        over.play(final_hand, spots[over])
        over.until("over")
        held.do(held.host, "host", action="tv_address")
        yield held, over


@in_every_language
def test_every_page_of_an_evening(server, people, evenings, language):
    held, over = evenings
    guest = held.phone_of(people, "Ann", SMALL_PHONE, locale=language)
    guest.goto(held.path)
    guest.locator("#pinned").evaluate("(news) => { news.style.display = 'none' }")  # of a hand that they missed
    guest.locator("#heat-card h2").evaluate(CROWDED)
    assert faults_here(guest) == []
    place, card, room = (guest.locator(each).bounding_box() for each in ("#heat-card h2", "#heat-card", "#interval"))
    assert (place["height"] < 60, card["y"] >= room["y"]) == (True, True)  # one line, and clear of the top bar
    assert faults_of(guest, [f"{held.path}place/"]) == {}
    guest.close()
    assert faults_of(over.phone_of(people, "Bo", SMALL_PHONE, locale=language), [f"{over.path}results/"]) == {}

    host = held.phone_of(people, held.host, SMALL_PHONE, locale=language)
    assert faults_of(host, [f"{held.path}pictures/", f"{held.path}guests/"]) == {}
    host.fill("#pasted", f"Name,Team\nZoë {language},Sales\nZoë {language},Sales\n{'W' * 30},")
    host.click("#list-source .primary")
    host.wait_for_selector("[data-stores]")
    assert faults_here(host) == []
    with host.expect_navigation():
        host.click("[data-stores]")
    listed = f"Member.objects.values_list('player', 'card').get(nickname='Zoë {language}')"
    player, card = server.site.shell(f"print(*{listed})").split()
    assert faults_of(host, [f"{held.path}guests/{page}" for page in ("", "cards/", f"{player}/")]) == {}

    address = host.request.get(f"/api/tables/{held.slug}/tv-address/").json()["address"]
    stranger = people.open(device=SMALL_PHONE, locale=language)
    assert faults_of(stranger, [f"/card/{card}/"]) == {}
    held.do(held.host, "host", action="language", text=language)
    assert faults_of(stranger, [f"{address}?overlay"], "#leaders li") == {}


def test_the_admin_panel_which_is_in_english_only(server, people):
    page = people.open("/join/", "Listed", locale="zh-CN")
    assert faults_of(page, ["/admin/login/"]) == {}
    page = people.carrying(operator(server).jar, locale="zh-CN")
    assert faults_of(page, [f"/admin/{path}" for path in ("", *PANEL.split())], ".menu") == {}
