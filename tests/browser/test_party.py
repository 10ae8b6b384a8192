"""A party tournament and computer players on a phone, against the real server."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.party import Party, hand_opens
from tests.browser.steps import RECORD, commands_of, confirmed, double_tap
from tests.support.chromium import PHONE, bet, join, ready
from tests.support.link import UP


def all_in(page, spot):
    page.keyboard.press("a")
    page.click(f"[data-spot={spot}]")
    expect(page.locator("#balance")).to_have_text("0")
    ready(page)


def test_bets_follow_the_partys_rules_and_are_sealed_until_the_lock(server, people):
    with Party(server, 4, step=0.15) as party:
        rival, page = party.guest("Rival"), party.phone(people, "Ruled")
        toast, mine = page.locator("#toast"), page.locator("[data-spot=player] .mine .chip")
        expect(page.locator(".for-waiting")).to_contain_text("You are in, with 1,000 chips.")
        party.start()
        party.do(rival, "bet", round=(first := party.next_hand()), stakes={"banker": 33_300})
        expect(page.locator("#standing")).to_have_text("2 still in 4 hands left 20 minimum")
        expect(page.locator("#table-details")).to_have_text("20 and up")
        expect(page.locator(".seat", has_text="Rival")).to_contain_text("Bet in")
        expect(page.locator(".bets-in")).to_have_text("Bets in: 1To come: 1")
        assert not re.search(r"333|667", page.inner_text("body"))
        expect(page.locator("[data-action=ready]")).to_be_disabled()

        bet(page, "tie", 20)
        expect(toast).to_have_text("First bet at least 20 on Player or Banker.")
        double_tap(page, page.locator("[data-spot=player]"), gap_ms=0)
        expect(mine).to_have_text("40")
        page.click("[data-spot=banker]")
        expect(toast).to_contain_text("Bet on Player or Banker, not both.")
        bet(page, "tie", 100)
        expect(toast).to_have_text("Tie and side bets stop at 20 in this hand.")
        page.click("[data-action=double]")
        confirmed(page, "player", 80)
        confirmed(page, "tie", 20)
        page.click("[data-action=undo]")
        confirmed(page, "player", 40)

        page.evaluate(RECORD, "[data-spot=banker]")
        party.do(rival, "ready", round=first)
        ready(page)
        hand_opens(page, 3)
        assert any("R333" in text for text in page.evaluate("texts"))
        page.click("[data-action=repeat]")
        confirmed(page, "player", 50)
        confirmed(page, "tie", 20)


def test_missed_hands_are_told_and_warned_of_and_raise_no_alarm_on_a_slow_link(server, patchy):
    with Party(server, 16) as party:
        party.guest("Idler")
        page = party.phone(patchy, "Absent")
        page.evaluate(RECORD, "#toast")
        party.start()
        hand_opens(page, 16)
        patchy.link.stall(UP)
        bet(page, "player")
        party.close_betting()
        hand_opens(page, 15)
        patchy.link.mend()
        patchy.link.stall_at('"type":"locked"', 0.8)
        expect(page.locator(".pinned.forfeit")).to_have_count(0)
        party.close_betting()
        expect(page.locator(".pinned.forfeit")).to_contain_text("Bet now, or you forfeit 20.")
        party.close_betting()
        hand_opens(page, 13)
        bet(page, "player")
        expect(page.locator(".pinned.forfeit")).to_have_count(0)
        told = page.evaluate("texts")
        assert told.count("You did not bet, so 20 went on Banker for you.") >= 1
        assert "You did not bet, so you forfeit 20." in told

        rows = list(csv.reader(page.request.get("/history.csv").text().lstrip("\ufeff").splitlines()))
        assert rows[0][8:] == ["player hand", "banker hand", "winner", "automatic", "rounded off"]
        assert [(row[3], row[11]) for row in rows[1:]] == [("banker", "yes"), ("banker", "yes"), ("forfeit", "yes")]
        expect(page.locator("#proof-mark")).to_have_attribute("href", f"/rounds/{rows[3][1]}/")
        assert page.locator(".pinned.failure").count() == 0
        page.goto("/history/")
        expect(page.locator("tbody tr")).to_contain_text(["Forfeit: 20", "Automatic bet", "Automatic bet"])
        page.click("tbody a")
        expect(page.locator("#verdict")).to_contain_text("they hold")
        expect(page.locator(".seat .forfeit")).to_have_count(2)
        page.locator("#position").fill("0")
        expect(page.locator(".seat .play")).to_have_text(["Bet in"] * 2)


def test_a_broke_player_is_told_and_rebuys_once_and_a_latecomer_backs_the_winner(server, people):
    with Party(server, 100, rebuys=True) as party:
        pages = {"player": party.phone(people, "Blue"), "banker": party.phone(people, "Red")}
        party.start()
        late = people.open(party.invitation, device=PHONE)
        expect(late.get_by_text("Pick a nickname to watch")).to_be_visible()
        join(late, "Tardy")
        expect(late.locator(".for-late .note")).to_contain_text("You are not in this game.")

        def play_until_one_is_broke():
            while True:
                for spot, page in pages.items():
                    hand_opens(page, 100 - party.played)
                    all_in(page, spot)
                party.next_hand()
                if broke := [row["nickname"] for row in party.rows() if row.get("out")]:
                    return broke[0]

        party.next_hand()
        name = play_until_one_is_broke()
        loser = pages["player" if name == "Blue" else "banker"]
        winner, winners_name = (pages["banker"], "Red") if name == "Blue" else (pages["player"], "Blue")
        expect(loser.locator(".for-late .note")).to_contain_text("You are out of chips: 2nd of 2.")
        sent = commands_of(loser)
        loser.reload()
        late.evaluate(RECORD, "#toast")
        double_tap(loser, loser.get_by_role("button", name="Take a rebuy"))
        expect(loser.locator("#balance")).to_have_text("1,000")
        assert [command["type"] for command in sent if "id" in command] == ["refill"]
        late.wait_for_function("texts.some((text) => text.includes('rebuys, and is back with 1,000.'))")

        late.locator(".tray").get_by_role("button", name=f"Back {winners_name}").tap()
        expect(late.locator(".for-late .note")).to_contain_text("You are backing")
        assert [row["backers"] for row in party.rows() if row["nickname"] == winners_name] == [1]
        [gone] = [row["player"] for row in party.rows() if row["nickname"] == name]
        party.do(party.host, "host", action="remove", player=gone)
        party.close_betting()
        expect(winner.locator("#podium[open] #own-result")).to_have_text("You won!")
        expect(late.locator("#podium[open] #own-result")).to_have_text("You backed the winner!")
        links = late.eval_on_selector_all("#podium a:visible", "links => links.map((link) => link.href)")
        assert [winners_name in late.request.get(link).text() for link in links] == [True, True]


def test_a_practice_table_opens_on_the_felt_and_its_computers_are_marked_and_explained(people):
    page = people.open("/practice/", device=PHONE)
    page.select_option("[name=game]", "party")
    join(page, "Solo")
    expect(page.locator(".seat .avatar.computer")).to_have_count(5)
    assert page.locator("dialog[open]").count() == 0
    page.locator(".seat").get_by_role("button", name="Steady Bot: Computer").tap()
    expect(page.locator("#tip")).to_contain_text("Bets the same on Banker, every hand.")
    page.click("#standing")
    expect(page.locator("#all-standings .computer-mark")).to_have_count(5)
    page.locator("#all-standings").get_by_role("button", name="Double Bot: Computer").focus()
    expect(page.locator("#all-standings #tip")).to_contain_text("doubles its stake")
    page.keyboard.press("Escape")
    page.click("#others")
    expect(page.locator("#people .computer-mark")).to_have_count(5)
    page.locator("#everyone").get_by_role("button", name="Invite people").click()
    expect(page.locator("#invitation input")).to_have_value(re.compile("/i/"))


def test_a_host_who_sits_out_is_told_so_and_can_still_deal(server, people):
    with Party(server, 4) as party:
        party.guest("Dealt one")
        party.guest("Dealt two")
        party.do(party.host, "host", action="step_on")
        page = party.phone_of(people, party.host)
        page.goto(party.path)
        party.start()
        expect(page.locator(".for-late .note")).to_contain_text("You are hosting, not playing.")
        party.next_hand()
        party.close_betting()
        page.get_by_role("button", name="Deal the next card").click()
        expect(page.locator("#scene .card")).not_to_have_count(0)
