"""Commands that are refused for their rate, or outlive their page or their round. The frames are a stand-in's."""

import re

from playwright.sync_api import expect

from tests.browser.test_layout import sit
from tests.support.stand_in import ROUND


def open_felt(people, nickname):
    table = sit(people, nickname)
    last = {"round": 1, "stakes": {"banker": 500}, "returns": {"banker": 0}, "staked": 500, "returned": 0}
    table.show("betting", 1, side_bets=[], you=table.pattern["you"] | {"last": last})
    return table


def test_a_bet_that_is_refused_for_its_rate_never_follows_a_later_clear(people):
    table = open_felt(people, "Hasty")
    table.page.keyboard.press("p")
    table.page.keyboard.press("c")
    bet, clear = table.heard("bet", "clear", count=2)
    position = {"balance": 100_000, "version": 9, "round": ROUND, "stakes": {}, "ready": False}
    table.tell({"type": "refused", "id": bet["id"], "code": "rate_limited"})
    table.page.keyboard.press("b")
    table.tell({"type": "ack", "id": clear["id"], **position})
    assert [command.get("stakes") for command in table.heard("bet", "clear", count=3)] == [
        {"player": 2500},
        None,
        {"banker": 2500},
    ]
    expect(table.page.locator("[data-spot=player] .mine")).to_be_empty()


def test_a_bet_that_is_resent_after_a_reload_cannot_be_repeated_until_it_is_answered(people):
    table = open_felt(people, "Reloaded")
    table.page.click("[data-action=repeat]")
    table.heard("bet", "clear", count=1)
    table.page.reload()
    first, again = table.heard("bet", "clear", count=2)
    assert first == again
    expect(table.page.locator("#connection")).to_contain_text("Not confirmed yet: 5 on Banker.")
    expect(table.page.locator("[data-action=repeat]")).to_be_disabled()


def test_all_in_ends_with_its_round_even_if_the_lock_is_never_seen(people):
    table = open_felt(people, "Bold")
    table.page.keyboard.press("a")
    expect(table.page.locator("#other-amount")).to_have_text("All in")
    table.tell(table.snapshot | {"round": table.snapshot["round"] | {"id": ROUND + 1}})
    table.page.keyboard.press("p")
    assert table.heard("bet", "clear", count=1)[0]["stakes"] == {"player": 2500}


def test_a_part_of_the_page_that_cannot_be_fetched_is_reported(patchy):
    table = open_felt(patchy, "Cut short")
    table.page.route(re.compile("table/squeeze.js"), lambda route: route.abort())
    table.show("betting", 1, style="big")
    expect(table.page.locator(".pinned.lost")).to_contain_text("could not be loaded")
