"""The host's panel on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import double_tap
from tests.support.chromium import PHONE, phase, ready
from tests.support.processes import wait_for


def in_shell(server, name, code):
    """`code` knows the table's row as `table`."""
    imports = (
        "from table.models import *; from table.services.common import db; "
        "from table.services.tables import invitations; from table.services.players import players"
    )
    server.site.shell(f"{imports}\nrows = Table.objects.filter(name={name!r}); table = rows.get()\n{code}")


def host_a_table(server, people, name, kind, *ticks):
    """The host's page, and the invitation. Betting stays open until everyone is ready."""
    host = people.open("/host/", device=PHONE)
    host.fill("[name=nickname]", f"{name} host")
    host.fill("[name=name]", name)
    host.click("#more summary")
    for box in (f"[name=format][value={kind}]", *ticks):
        host.check(box)
    people.link.delay = 0.2
    double_tap(host, host.get_by_role("button", name="Make the table"), gap_ms=20)
    people.link.delay = 0
    link = host.input_value("#invitation input")
    in_shell(server, name, "rows.update(betting_seconds=3000, step_seconds=0.05)")
    host.keyboard.press("Escape")
    return host, link


def choose(host, nickname):
    host.click("[data-tab=people]")
    host.fill("#member-search", nickname)
    host.locator("#members button", has_text=nickname).click()


def test_among_500_members_a_double_tap_pays_one_person_once_and_nothing_moves(server, people):
    host, _ = host_a_table(server, people, "Crowd", "open")
    crowd = "for n in range(500): invitations.enrol(table.pk, players.join(f'Zoë {n}'))"
    in_shell(server, "Crowd", f"with db.writing():\n {crowd}")
    host.click("#host-toggle")
    host.fill("#host-terms [name=minimum]", "2,000")
    host.fill("#announcement", "Half typed")
    host.click("[data-tab=room]")
    host.click("[data-swatch=blue]")
    expect(host.locator("[data-swatch=blue]")).to_have_attribute("aria-pressed", "true")
    host.click("[data-tab=people]")
    expect(host.locator("#member-count")).to_have_text("People: 501")
    assert host.locator("#host").bounding_box()["height"] <= 640
    host.fill("#member-search", " ZOE49")
    names = [f"Zoë {n}" for n in (49, *range(490, 500))]
    expect(host.locator("#members bdi")).to_have_text(names)

    double_tap(host, host.locator("#members button").nth(2))
    expect(host.locator("#member-summary bdi")).to_have_text("Zoë 491")
    people.link.stall()
    double_tap(host, host.locator("[data-host=top_up]"))
    expect(host.locator("#host-unanswered")).to_be_visible()
    host.click("[data-host=top_up]")
    people.link.mend()
    expect(host.locator("#member-summary")).to_contain_text("1,500")
    host.click("#member-back")
    host.locator("#members button").nth(1).click()
    double_tap(host, host.locator("[data-host=remove]"))
    expect(host.locator("#member-summary")).to_contain_text("Removed")
    host.click("#member-back")
    expect(host.locator("#members bdi")).to_have_text(names)
    members = host.request.get(host.url.replace("/t/", "/api/tables/") + "members/").json()["members"]
    assert len(members) == 500
    assert [(row["nickname"], row["chips"]) for row in members if row["chips"] != 100_000] == [("Zoë 491", 150_000)]

    host.click("[data-tab=evening]")
    expect(host.locator("#announcement")).to_have_value("Half typed")
    host.click("#host-terms button")
    expect(host.locator("#host-terms .problem")).to_have_text(
        "The minimum cannot be above the starting stack of 1,000."
    )
    host.click("[data-host=close]")
    expect(host.locator("#host-status")).to_have_text("The table is closed.")
    with host.expect_download() as download:
        host.get_by_role("link", name="Full log (CSV)").click()
    assert "top_up" in download.value.path().read_text()


def test_a_lost_guest_comes_back_by_the_hosts_link_and_goes_on_as_a_cohost(server, people):
    host, link = host_a_table(server, people, "Lost", "party", "[name=not_playing]")
    old = people.open(link, "Wanderer", PHONE)
    old.dblclick("#side-toggle")  # the second must not shut it again
    for text in ("rude", "kind"):
        old.fill("#chat-form input", text)
        old.keyboard.press("Enter")
    host.click("#side-toggle")
    expect(host.locator("#chat-lines .delete")).to_have_count(2)
    double_tap(host, host.locator("#chat-lines .delete").first)
    expect(old.locator("#chat-lines p")).to_have_text(["Wanderer kind"])
    host.click("#side-close")

    host.click("#start")
    expect(host.locator("#toast")).to_contain_text("at least two players")
    host.click("#host-toggle")
    choose(host, "Wanderer")
    host.click("[data-host=recovery_link]")
    host.wait_for_function("() => document.querySelector('#member-link img').naturalWidth > 0")
    expect(old.locator(".pinned")).to_contain_text("The host made a link to your place.")
    new = people.open(host.input_value("#member-link input"), device=PHONE)
    people.link.delay = 0.2
    double_tap(new, new.get_by_role("button", name="Carry on here"), gap_ms=20)
    people.link.delay = 0
    expect(new.locator("#balance")).to_have_text("1,000")
    expect(old.locator("#doorstep")).to_contain_text("Your place has moved")

    new.click("[data-opens=menu]")
    new.get_by_role("button", name="Share this table").click()
    expect(new.locator("#invitation")).to_have_text("Ask the host for the current invitation.")
    expect(new.locator("#copy-link")).to_be_hidden()
    new.keyboard.press("Escape")
    host.click("[data-host=cohost]")
    expect(new.locator(".pinned")).to_contain_text("You are now a co-host.")
    new.click("#host-toggle")
    expect(new.locator("[data-host=close]")).to_be_hidden()
    new.fill("#announcement", "Five minutes")
    new.keyboard.press("Enter")
    expect(host.locator(".pinned")).to_contain_text("Five minutes")
    new.click("[data-tab=people]")
    new.click("[data-host=add_computer]")
    expect(new.locator("#members li")).to_contain_text(["Not playing", "Co-host", "Computer"])
    new.keyboard.press("Escape")
    new.click("[data-opens=menu]")
    new.get_by_role("button", name="Carry on in another browser").click()
    assert "/back/" in new.input_value("#link")


def test_a_player_starts_without_the_host_and_a_latecomer_is_made_host_and_deals(server, people):
    host, link = host_a_table(server, people, "Away", "party")
    guest, url = people.open(link, "Patient", PHONE), host.url
    host.goto("/code/")
    expect(guest.locator("#start")).to_be_hidden()
    everyone = url.replace("/t/", "/api/tables/") + "people/"
    wait_for(lambda: len(guest.request.get(everyone).json()["people"]) == 1, "the host to have left")
    in_shell(server, "Away", "rows.update(hosts_away_since=1)")
    guest.click("#start")
    phase(guest, "betting")

    host.goto(url)
    expect(host.locator("#host-toggle")).to_be_visible()
    late = people.open(link, device=PHONE)
    expect(late.locator(".for-watching")).not_to_contain_text("chips", use_inner_text=True)
    late.fill("[name=nickname]", "Latecomer")
    late.keyboard.press("Enter")
    host.get_by_role("button", name="See who").click()
    host.click("[data-tab=evening]")
    host.click("[data-host=step_on]")
    host.click("[data-host=pause]")
    expect(host.locator("[data-host=resume]")).to_be_visible()
    choose(host, "Latecomer")
    expect(host.locator("#member-controls button").first).to_have_text("Let in")
    host.click("[data-host=hand_over]")
    expect(late.locator(".pinned")).to_contain_text("You are now the host.")
    expect(host.locator("#host-toggle")).to_be_hidden()
    expect(late.locator("#start")).to_be_hidden()  # the round in play comes first

    def play_a_hand():
        for page in (host, guest):
            phase(page, "betting")
            page.click("[data-spot=banker]")
        ready(host, guest)

    play_a_hand()
    expect(late.locator("#start")).to_have_text("Resume")
    late.locator("#start").hover()
    felt = late.locator(".felt").bounding_box()
    assert late.locator("#start").bounding_box()["y"] >= felt["y"] + felt["height"]
    late.click("#start")
    play_a_hand()
    late.locator("#choices").get_by_role("button", name="Deal").click()

    late.click("#host-toggle")
    expect(late.locator("[data-host=sit_out]")).to_be_disabled()
    late.click("[data-tab=people]")
    late.click("#member-filter")
    expect(late.locator("#members bdi")).to_have_text(["Latecomer"])
    late.click("#members button")
    late.click("[data-host=admit]")
    expect(late.locator("#balance")).to_have_text("960")
