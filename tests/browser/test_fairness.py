"""The browser's own checks, against an honest server and against one that cheats."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, hand_opens
from tests.browser.steps import confirmed, table
from tests.support.chromium import CHEAP_TO_DRAW, LAN_NAME, People, bet, join, phase, ready
from tests.support.processes import ROOT, Site

CHEATS = {
    "card": "not the cards that the seeds draw",
    "house-seed": "does not match the commitment",
    "pledges": "list of pledges",
    "remaining": "cards left in the shoe",
    "discard": "Your seed was accepted, but is missing",
    "payout": "Your payout",
    "moved-stake": "Your payout",
    "late-cancel": "cancelled after the lock",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = [sys.executable, ROOT / "tests/browser/cheating_server.py"]
    with Site(tmp_path_factory.mktemp("site"), program, ALLOWED_HOSTS=f"127.0.0.1,{LAN_NAME}") as site:
        yield site.past_first_start().serve()


def test_on_plain_http_a_seed_is_pledged_kept_through_a_reload_and_revealed_only_after_the_lock(server, browser):
    people = People(browser, f"http://{LAN_NAME}:{server.port}", **CHEAP_TO_DRAW)
    path = table(server, "honest")
    page, watcher, traffic = people.open(), people.open(path), []

    def listen(socket):
        socket.on("framesent", lambda text: traffic.append(text))
        socket.on("framereceived", lambda text: traffic.append(text))

    page.on("websocket", listen)
    page.on("request", lambda request: traffic.append(f"{request.url} {request.post_data}"))
    page.goto(path)
    join(page, "Careful")
    assert page.evaluate("crypto.subtle") is None
    bet(page, "banker")
    expect(watcher.locator("[data-spot=banker] .crowd")).to_contain_text("25")
    page.reload()
    second = people.tab(page.context)
    second.goto(path)
    phase(second, "betting")
    ready(second)
    for tab, verdict in ((page, "own"), (second, "own"), (watcher, "verified")):
        expect(tab.locator("#proof-mark")).to_have_attribute("data-verdict", verdict)
    [entry] = page.evaluate("fetch('/api' + document.querySelector('#proof-mark').pathname).then(r => r.json())")[
        "pledges"
    ]
    locked = next(index for index, text in enumerate(traffic) if '"type":"locked"' in text)
    assert entry["seed"] not in json.dumps(traffic[: locked + 1])
    expect(page.locator("#seed-rate")).to_contain_text("0 of 1")
    assert people.errors == []
    people.close()


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheating_server_is_caught_loudly(server, people, cheat):
    page = people.open(table(server, cheat), f"Mark {cheat}")
    bet(page, "player")
    pledge_accepted(page)
    ready(page)
    alarm = page.locator(".pinned.failure")
    expect(alarm).to_contain_text(re.compile(CHEATS[cheat]))
    page.reload()
    alarm.get_by_role("button", name="Dismiss").click()
    expect(alarm).to_have_count(0)


def test_a_stake_that_is_moved_is_caught_without_a_pledge(server, people):
    page = people.open(table(server, "moved-unpledged"), "Unpledged")
    bet(page, "player")
    confirmed(page, "player", 25)
    ready(page)
    expect(page.locator(".pinned.failure")).to_contain_text("Your payout")


def test_a_stake_that_is_moved_is_caught_while_a_bet_is_unanswered(server, people):
    page = people.open()

    def lose_the_second_bet(browser_side):
        table_side = browser_side.connect_to_server()
        browser_side.on_message(lambda text: "banker_pair" in text or table_side.send(text))

    page.route_web_socket(re.compile("/ws/"), lose_the_second_bet)
    page.goto(table(server, "moved-unanswered"))
    join(page, "Unanswered")
    bet(page, "player")
    pledge_accepted(page)
    bet(page, "banker_pair")
    ready(page)
    expect(page.locator(".pinned.failure")).to_contain_text("Your payout")


@pytest.mark.parametrize(
    ("cheat", "bets", "words"),
    [
        ("small automatic bet", False, "not what the tournament's rules allow"),
        ("early forfeit", False, "not what the tournament's rules allow"),
        ("replaced bet", True, "an automatic one took its place"),
    ],
)
def test_a_dishonest_automatic_bet_is_caught(server, people, cheat, bets, words):
    with Party(server, 8, name=cheat) as party:
        party.guest(f"Idle {cheat}"[:20])
        page = party.phone(people, cheat)
        party.start()
        hand_opens(page, 8)
        if bets:
            bet(page, "player")
            confirmed(page, "player", 25)
        party.close_betting()
        expect(page.locator(".pinned.failure")).to_contain_text(words)


def test_a_bet_that_is_taken_back_unheard_makes_an_honest_automatic_one(server, patchy):
    with Party(server, 8) as party:
        party.guest("Two devices")
        party.guest("Company")
        page = party.phone_of(patchy, "Two devices")
        page.goto(party.path)
        party.start()
        first = party.next_hand()
        bet(page, "player")
        confirmed(page, "player", 25)
        patchy.link.drop()
        party.do("Two devices", "clear", round=first)
        party.close_betting()
        party.next_hand()
        patchy.link.mend()
        patchy.link.cut()
        expect(page.locator(".pinned.away")).to_contain_text("Banker")
        expect_only_the_quiet_mark(page, "missing", "Another device or a slow connection")


def test_a_reload_during_the_result_neither_repeats_nor_withdraws_the_alarm(server, people):
    page = people.open(table(server, "payout-lingers"), "Reloader")
    bet(page, "player")
    ready(page)
    expect(page.locator(".pinned.failure")).to_be_visible()
    page.reload()
    expect(page.locator("#proof-mark")).to_have_attribute("data-verdict", "failed")
    expect(page.locator(".pinned.failure")).to_have_count(1)


def pledge_accepted(page, hand=1):
    page.wait_for_function("(hand) => JSON.parse(localStorage.seeds ?? '[]')[hand - 1]?.accepted", arg=hand)


def expect_only_the_quiet_mark(page, verdict, reason="^Verified"):
    expect(page.locator("#proof-mark")).to_have_attribute("data-verdict", verdict)
    expect(page.locator("#proof-mark")).to_have_attribute("title", re.compile(reason))
    assert page.locator(".pinned.failure, .pinned.pattern").count() == 0


def test_stalls_at_the_lock_get_the_quiet_mark_however_many(server, patchy):
    page = patchy.open(table(server, "stalls"), "Stalled")
    for hand in (1, 2, 3):
        bet(page, "player")
        confirmed(page, "player", 25)
        pledge_accepted(page, hand)
        patchy.link.stall_at('"type":"locked"', 2.2)
        ready(page)
        expect(page.locator("#seed-rate")).to_contain_text(f"{hand} of {hand}")
    page.wait_for_function("() => JSON.parse(localStorage.reasons ?? '[]').length === 3")
    expect_only_the_quiet_mark(page, "missing", "a slow connection or a sleeping phone")
    page.click("#proof-mark")
    expect(page.locator("main")).to_contain_text("a slow connection or a sleeping phone")


def test_a_tab_suspended_across_the_lock_gets_the_quiet_mark(server, patchy):
    path = table(server, "asleep")
    page, other = patchy.open(path, "Asleep"), patchy.open(path, "Awake")
    bet(other, "banker")
    bet(page, "player")
    pledge_accepted(page)
    ready(page)
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    ready(other)
    expect_only_the_quiet_mark(other, "missing")
    debugger.send("Debugger.disable")
    expect_only_the_quiet_mark(page, "missing", "sleeping phone")


@pytest.mark.parametrize("altered", [False, True], ids=["sound", "altered"])
def test_a_record_that_could_not_be_fetched_is_checked_later_even_after_a_reload(server, patchy, altered):
    page = patchy.open(table(server, f"unfetched-{altered:d}"), f"Fetches {altered}")
    page.route("**/api/rounds/**", lambda route: route.abort())
    bet(page, "player")
    ready(page)
    expect_only_the_quiet_mark(page, re.compile("own|missing|verified"), "could not be fetched yet")
    if altered:
        page.route(
            "**/api/rounds/**", lambda route: route.fulfill(json=route.fetch().json() | {"house_seed": "e" * 64})
        )
        page.reload()
        expect(page.locator(".pinned.failure")).to_contain_text("does not match the commitment")
    else:
        page.unroute("**/api/rounds/**")
        expect_only_the_quiet_mark(page, re.compile("own|missing|verified"), "^Verified[^\\n]*$")


def test_an_ack_that_follows_the_lock_at_a_big_table_raises_no_alarm(server, people):
    page, held, delayed = people.open(), [], []

    def reorder(browser_side):
        def pass_on(text):
            frame = json.loads(text)
            if frame["type"] in ("ack", "you") and "tie" in frame["stakes"] and "locked" not in held:
                held.append(text)
                return
            browser_side.send(text)
            if frame["type"] == "locked":
                for late in held:
                    browser_side.send(late)
                delayed.extend(held)
                held[:] = ["locked"]

        browser_side.connect_to_server().on_message(pass_on)

    page.route_web_socket(re.compile("/ws/"), reorder)
    page.goto(table(server, "late-ack", "--style", "big"))
    join(page, "Last second")
    bet(page, "player_pair")
    pledge_accepted(page)
    bet(page, "tie")
    ready(page)
    expect_only_the_quiet_mark(page, re.compile("own|missing"))
    assert delayed


def test_seeds_called_late_on_a_quick_link_get_a_calm_notice_by_the_third(server, people):
    page = people.open(table(server, "calls-seeds-late"), "Slighted")
    notice = page.locator(".pinned.pattern")
    for hand in range(1, 11):  # on a busy machine the link is not always quick
        bet(page, "player")
        pledge_accepted(page, hand)
        ready(page)
        page.wait_for_function("(hand) => JSON.parse(localStorage.reasons ?? '[]').length === hand", arg=hand)
        if notice.count():
            break
    assert hand >= 3
    expect(notice).to_contain_text(re.compile("left out of 3 recent rounds.*overloaded server.*operator"))
    page.reload()
    notice.get_by_role("button", name="Dismiss").click()
    page.reload()
    phase(page, "betting")
    assert page.locator(".pinned.failure, .pinned.pattern").count() == 0


def test_of_the_alarms_that_the_first_release_stored_only_proof_comes_back(people):
    page = people.open("/join/")
    stored = [
        {"round": number, "flaws": flaws, "withOwnSeed": False, "missing": 0}
        for number, flaws in enumerate([["own_seed"], ["no_record"], ["own_seed", "cards"]], 1)
    ]
    page.evaluate("(text) => localStorage.setItem('failures:main', text)", json.dumps(stored))
    page.goto("/t/main/")
    expect(page.locator(".pinned.failure > div")).to_have_text(
        "Round 3 failed its check. The cards shown are not the cards that the seeds draw. See the round"
    )
