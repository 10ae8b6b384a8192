"""Reloads, returns, and changes to an account while its page is open."""

from playwright.sync_api import expect

from tests.browser import steps
from tests.support.chromium import PHONE, bet, phase
from tests.support.stand_in import ROUND, StandIn, person

BAN = """from table.models import Player; from table.services.players import moderation
moderation.set_banned("op", Player.objects.get(nickname="Forgiven"), {})"""


def test_a_result_that_was_seen_is_not_reported_when_a_sleeping_table_shows_it_again(people):
    table = StandIn(people.joined("Watchful", PHONE), "/t/main/")
    lost = {"round": ROUND, "stakes": {"player": 2500}, "returns": {"player": 0}, "staked": 2500, "returned": 0}
    table.show("result", 1)
    table.tell({"type": "settled", "balance": 97_500, "version": 99, **lost})
    expect(table.page.locator("#outcome")).to_contain_text("You lose 25")
    table.snapshot["you"]["last"] = lost
    table.snapshot["round"]["terms"]["step_ms"] = 600_000  # so that the second showing is always a brief one
    table.page.reload()
    expect(table.page.locator("#outcome")).to_contain_text("You lose 25")
    table.tell(table.snapshot | {"round": None})
    expect(table.page.locator("#outcome")).to_be_empty()
    assert table.page.locator(".pinned.away").count() == 0


def test_a_reload_keeps_the_lessons_hand(people):
    page = people.open("/learn/")
    while "Hand 2" not in page.wait_for_selector("main:has(#answers button:enabled) #tally").inner_text():
        page.locator("#answers button").first.dispatch_event("click")
    page.reload()
    expect(page.locator("#tally")).to_have_text("Hand 2 of 3")
    page.goto("/learn/")
    expect(page.locator("#tally")).to_have_text("Hand 1 of 3")


def test_a_lifted_ban_reaches_the_open_page_with_no_reload(server, people):
    page = people.open(steps.table(server, "mercy"), "Forgiven")
    me = page.locator("[name=drawn_for]").first.input_value()
    assert me != "0"
    server.site.shell(BAN.format(True))
    expect(page.locator("#pinned")).to_contain_text("has banned you")
    page.evaluate("window.samePage = true")
    server.site.shell(BAN.format(False))
    expect(page.locator(".pinned")).to_have_count(0)
    bet(page, "banker")
    steps.confirmed(page, "banker", 25)
    assert page.evaluate("window.samePage")
    expect(page.locator("[name=drawn_for]").first).to_have_value(me)


def test_an_unanswered_bet_is_never_sent_again_as_another_player(people):
    table = StandIn(people.joined("Replaced"), "/t/main/")
    table.show("betting", 1, you=table.pattern["you"] | person(0))
    bet(table.page, "banker")
    assert [frame["type"] for frame in table.heard("bet", "pledge", count=2)] == ["bet", "pledge"]
    table.sent.clear()
    table.snapshot["you"] |= person(1)
    with table.page.expect_navigation():
        table.socket.close()
    phase(table.page, "betting")
    table.tell()
    assert table.sent == []
