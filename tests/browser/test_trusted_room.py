"""A host on a phone keeps a room of strangers in order."""

from playwright.sync_api import expect

from tests.browser.steps import double_tap
from tests.browser.test_host_panel import choose, host_a_table
from tests.support.chromium import LAPTOP, PHONE, bet, phase, ready


def test_a_rude_guest_a_lost_guest_and_a_false_start_in_one_game(server, people):
    host, link = host_a_table(server, people, "Company night", "party", "[name=not_playing]")
    tv = people.tab(host.context)
    tv.set_viewport_size(LAPTOP["viewport"])
    tv.goto(f"{host.url}tv/")
    eve, ann = (people.open(link, name, PHONE) for name in ("Eve", "Ann"))
    expect(ann.locator(".seat", has_text="Eve").locator(".worth")).not_to_be_empty()
    for page in (ann, host):  # who is not playing
        expect(page.locator(".seat", has_text="Host").locator(".worth")).to_be_empty()
    expect(ann.locator("#standing")).to_contain_text("2 here")

    pest = people.open(link, device=PHONE)
    pest.fill("[name=nickname]", "sh1thead")
    pest.keyboard.press("Enter")
    expect(pest.locator("#join-problem")).to_contain_text("could offend")
    pest.click("[data-suggests-name]")
    expect(pest.locator("[name=nickname]")).not_to_have_value("sh1thead")
    pest.fill("[name=nickname]", "Boss Stinks")
    pest.keyboard.press("Enter")
    expect(tv.locator("#gathering")).to_contain_text("Boss Stinks")
    pest.click("#side-toggle")
    pest.fill("#chat-form input", "this is shit")
    pest.keyboard.press("Enter")
    expect(ann.locator("#chat-lines")).to_contain_text("this is ****")

    host.click("#host-toggle")
    choose(host, "Boss Stinks")
    double_tap(host, host.locator("#member-controls [data-host=hide_name]"))
    expect(tv.locator("#gathering")).not_to_contain_text("Boss Stinks")
    expect(pest.locator("#pinned")).to_contain_text("The host has changed your name")
    host.click("#member-controls [data-host=remove]")
    expect(tv.locator("#gathering h2")).to_have_text("2 are in")
    expect(ann.locator("#chat-lines")).to_be_empty()
    expect(pest.locator("#doorstep")).to_contain_text("The host has removed you")
    host.get_by_role("button", name="Approve each new guest").click()
    expect(host.get_by_role("button", name="Approve each new guest")).to_be_hidden()
    host.click("[data-tab=evening]")
    host.fill("#announcement", "Prizes at ten")
    host.check("#pin-it")
    host.keyboard.press("Enter")
    expect(tv.locator("#news")).to_have_text("Prizes at ten")
    host.keyboard.press("Escape")

    again, bo = (people.open(link, device=PHONE) for _ in range(2))
    for page, name in ((again, "Boss Reeks"), (bo, "Bo")):
        page.fill("[name=nickname]", name)
        page.keyboard.press("Enter")
        expect(page.locator("#doorstep")).to_contain_text("Waiting for the host")
    expect(host.locator("#pinned")).to_contain_text("At the door: 2")
    host.get_by_role("button", name="See who").click()
    host.get_by_role("button", name="Turn Boss Reeks away").click()
    expect(host.locator("#waiting li")).to_have_count(1)
    host.click("#waiting [data-host=admit]")
    expect(bo.locator("#pinned")).to_contain_text("Prizes at ten")
    expect(tv.locator("#gathering ul li .who")).to_have_text(["Eve", "Ann", "Bo"])

    host.click("[data-tab=evening]")
    host.click("#host-controls [data-host=start]")
    bet(eve, "banker", 100)
    host.click("[data-host=restart]")
    expect(eve.locator("#balance")).to_have_text("1,000")
    host.click("#next-game summary")
    host.fill("#next-game [name=tournament_rounds]", "8")
    host.keyboard.press("Enter")
    expect(tv.locator("#billing")).to_contain_text("8 hands")
    host.click("#host-controls [data-host=start]")
    host.keyboard.press("Escape")

    phase(eve, "betting")
    eve.context.close()
    eve = people.open(link, device=PHONE)
    eve.fill("[name=nickname]", "eve")
    eve.keyboard.press("Enter")
    eve.get_by_role("button", name="Ask the host for my place").click()
    expect(eve.locator(".number")).to_be_visible()
    expect(host.locator("#pinned")).to_contain_text(f"number {eve.inner_text('.number')}")
    host.locator("#pinned").get_by_role("button", name="Give it back").click()
    for page, chips in ((eve, 100), (ann, 25)):
        bet(page, "banker", chips)
    host.click("#host-toggle")
    host.click("[data-host=finish]")
    expect(ann.locator("#call-line")).to_contain_text("Final hand")
    bo.click("[data-opens=menu]")
    bo.click("#withdraw")
    expect(bo.locator("#come-back")).to_have_text("Play the next game")
    ready(eve, ann)
    expect(tv.locator("#podium .who")).to_have_count(2)
    assert sorted(tv.locator("#podium .who").all_inner_texts()) == ["Ann", "Eve"]

    host.keyboard.press("Escape")
    host.click("#host-toggle")
    host.click("[data-tab=door]")
    host.click("#removed summary")
    double_tap(host, host.locator("#removed li", has_text="Boss Reeks").get_by_role("button", name="Let back in"))
    expect(again.locator("#next-game-note")).to_be_visible()
    expect(host.locator("#removed li")).to_have_count(1)
    people.errors[:] = [error for error in people.errors if "status of 400" not in error]  # the rude name's refusal


def test_an_open_page_follows_a_change_of_format_and_a_newcomer_joins_after_the_end(server, people):
    host, link = host_a_table(server, people, "Changing", "open")
    guest = people.open(link, "Guest", PHONE)
    guest.evaluate("window.samePage = true")
    host.click("#host-toggle")
    host.click("#next-game summary")
    host.select_option("#next-game [name=format]", "party")
    host.locator("#next-game form button").click()
    host.click("[data-host=finish]")
    host.keyboard.press("Escape")
    bet(guest, "player")
    ready(guest, host)
    expect(guest.locator("#own-result")).to_have_text("You won!")
    newcomer = people.open(link, device=PHONE)
    expect(newcomer.locator("#join-note")).to_contain_text("play in the next one")
    newcomer.fill("[name=nickname]", "Guest")
    newcomer.keyboard.press("Enter")
    expect(newcomer.locator("#ask-for-place")).to_be_visible()
    newcomer.fill("[name=nickname]", "Newcomer")
    newcomer.keyboard.press("Enter")
    expect(newcomer.locator("#next-game-note")).to_be_visible()

    host.click("#play-again")
    host.click("#start")
    for page in (guest, newcomer):
        bet(page, "banker")
        expect(page.locator("#standing")).to_contain_text("14 hands left")
    assert guest.evaluate("window.samePage")
    people.errors[:] = [error for error in people.errors if "status of 400" not in error]  # the name that was taken
