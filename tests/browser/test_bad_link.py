"""The page tells the truth on a link that is slow, stalled or dead."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import RECORD, commands_of, confirmed, stop_the_clock, table
from tests.support.chromium import CHEAP_TO_DRAW, People, bet, join, phase, ready
from tests.support.link import DOWN, UP
from tests.support.processes import wait_for


@pytest.fixture
def well_connected(browser, server):
    crowd = People(browser, server.url, **CHEAP_TO_DRAW)
    yield crowd
    crowd.close()


def with_a_clock(people, path, nickname=None):
    page = people.open()
    page.clock.install()
    page.goto(path)
    if nickname:
        join(page, nickname)
    phase(page, "betting")
    return page


@pytest.mark.parametrize("reloads", [False, True], ids=["stays", "reloads"])
def test_a_lost_clear_shows_as_unconfirmed_and_is_then_reported(server, patchy, well_connected, reloads):
    path = table(server, f"lost-clear-{reloads:d}")
    page, other = with_a_clock(patchy, path, f"Lost {reloads}"), well_connected.open(path, f"Sound {reloads}")
    bet(other, "banker")
    bet(page, "player", 100)
    ready(page)
    expect(page.locator("[data-action=ready].pressed")).to_be_visible()
    expect(page.locator(".mine.unconfirmed")).to_have_count(0)
    confirmed(page, "player", 100)
    stop_the_clock(page)
    patchy.link.drop()
    page.click("[data-action=clear]")
    expect(page.locator("[data-spot=player] .mine.leaving")).to_be_visible()
    page.clock.run_for(1500)
    expect(page.locator("#connection")).to_have_text("Not confirmed yet: Clear. Your 100 may still be staked.")
    ready(other)
    expect(other.locator("#proof-mark")).to_be_visible()
    if reloads:
        page.goto("about:blank")
        patchy.link.cut()
    patchy.link.mend()
    page.clock.resume()
    if reloads:
        page.goto(path)
    else:
        page.clock.run_for(4000)
    expect(page.locator(".pinned.lost")).to_contain_text(
        "Did not reach the table in time: Clear. Your bet stayed on the table."
    )
    expect(page.locator(".pinned.away")).to_contain_text("While you were away")
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator(".pinned.failure")).to_have_count(0)


def test_after_a_reload_a_lost_bet_is_placed_once_and_a_lost_line_of_chat_is_reported(server, patchy):
    path = table(server, "reload")
    page = patchy.open(path, "Reloads")
    phase(page, "betting")
    patchy.link.drop()
    bet(page, "tie", 5)
    expect(page.locator("[data-spot=tie] .mine.unconfirmed")).to_be_visible()
    page.fill("#chat-form input", "Anyone?")
    page.keyboard.press("Enter")
    patchy.link.cut()
    page.goto("about:blank")
    patchy.link.cut()
    patchy.link.mend()
    page.goto(path)
    confirmed(page, "tie", 5)
    expect(page.locator(".pinned.lost")).to_contain_text("May not have reached the table: “Anyone?”.")
    page.reload()
    expect(page.locator("#balance")).to_have_text("995")
    expect(page.locator(".pinned.lost")).to_have_count(0)


def test_undo_then_double_at_a_round_trip_of_800_ms(server, people):
    page = people.open(table(server, "far"), "Far")
    phase(page, "betting")
    people.link.delay = 0.4
    for key in "2p4pud":
        page.keyboard.press(key)
    assert page.inner_text("#balance") == "990"
    expect(page.locator(".mine.unconfirmed")).to_have_count(0)
    confirmed(page, "player", 10)

    # A page that did not see the bets placed cannot tell what Undo will leave, so Double waits for the answer.
    people.link.delay = 0
    page.reload()
    expect(page.locator("[data-action=double]")).to_be_enabled()
    people.link.stall()
    page.keyboard.press("u")
    expect(page.locator("[data-action=double]")).to_be_disabled()
    people.link.mend()
    expect(page.locator("#balance")).to_have_text("995")
    expect(page.locator("[data-action=double]")).to_be_enabled()


def test_bets_whose_acks_were_lost_are_never_counted_twice(server, patchy, well_connected):
    path = table(server, "lost-ack")
    page, watcher = patchy.open(path, "Once"), well_connected.open(path)
    phase(page, "betting")
    page.evaluate(RECORD, "#balance")
    patchy.link.drop(DOWN)
    bet(page, "player", 5)
    bet(page, "player", 5)
    confirmed(watcher, "player", 10)
    patchy.link.mend()
    patchy.link.cut()
    confirmed(page, "player", 10)
    expect(page.locator(".mine.unconfirmed")).to_have_count(0)
    assert page.evaluate("texts") == ["1,000", "995", "990"]


def dials_of(page):
    dials = []
    page.on("websocket", lambda socket: dials.append(socket))
    return dials


def test_a_retry_that_hangs_is_given_up_as_soon_as_the_server_answers_and_no_sooner(patchy):
    page = with_a_clock(patchy, "/t/main/")
    stop_the_clock(page)
    dials = dials_of(page)
    patchy.link.drop()
    patchy.link.cut()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    page.clock.run_for(15_000)
    page.wait_for_timeout(300)
    assert len(dials) == 1  # for all that the page can tell, it is in a busy server's backlog
    patchy.link.mend()
    page.clock.run_for(1000)
    page.wait_for_selector("[data-connection=open]")


def test_a_socket_in_the_servers_queue_is_left_to_wait(people):
    page, accepted = people.open(), []
    page.clock.install()
    page.route_web_socket(re.compile("/ws/"), lambda socket: accepted.append(socket))
    page.goto("/t/main/")
    wait_for(lambda: page.wait_for_timeout(1) or accepted, "the socket")
    for _ in range(10):
        page.clock.run_for(2000)
        page.wait_for_timeout(30)
    assert len(accepted) == 1


def test_a_late_turn_over_does_not_turn_the_next_hand(server, people):
    page = people.open()
    sent = commands_of(page)
    page.goto(path := table(server, "late-turn", "--style", "big", turn=300))
    join(page, "Slow hands")
    bet(page, "player")
    bet(page, "banker")
    ready(page)
    direct = people.tab(page.context)
    direct.goto(server.url + path)
    for tab in (page, direct):
        tab.wait_for_selector(".holdable")
    people.link.stall(UP)
    for tab in (page, direct):
        tab.keyboard.press("s")
    expect(page.locator(".player .card.up")).to_have_count(2)
    expect(page.locator(".holdable:not(.opened)")).to_have_count(2)
    expect(page.locator("#connection")).to_contain_text("Not confirmed yet: Turn over.")
    people.link.mend()
    expect(page.locator(".pinned.lost")).to_contain_text("Did not reach the table in time: Turn over.")
    assert [type(command["turn"]) for command in sent if command["type"] == "show"] == [int]


def test_a_lone_player_who_comes_back_is_told_how_the_round_ended(server, people):
    path = table(server, "lone", step=0.3)
    page = people.open(path, "Lone")
    bet(page, "tie", 5)
    ready(page)
    page.wait_for_selector("[data-phase=locked], [data-phase=dealing]")
    page.goto("/history/")
    wait_for(lambda: page.reload() and "Tie" in page.inner_text("main"), "the round to end")
    page.goto(path)
    phase(page, "betting")
    expect(page.locator(".pinned.away")).to_contain_text(re.compile("While you were away: You (lose 5|win 40)"))
