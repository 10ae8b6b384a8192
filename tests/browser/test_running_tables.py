import csv
import re

from playwright.sync_api import expect

from tests.support.chromium import PHONE, bet, join, phase, ready


def test_a_host_runs_a_three_round_tournament_whose_podium_matches_the_ledger(server, people):
    host = people.open("/host/", device=PHONE)
    host.click("#more summary")
    host.check("[name=format][value=rounds]")
    for name, text in (
        ("nickname", "Host"),
        ("name", "Friday"),
        ("starting_stack", "2,000"),
        ("tournament_rounds", "3"),
    ):
        host.fill(f"[name={name}]", text)
    host.select_option("[name=pace]", "speed")
    host.get_by_role("button", name="Make the table").click()
    by_link = people.open(host.input_value("#invitation input"), "=Link", PHONE)
    by_code = people.open("/")
    by_code.fill("[name=code]", f" {host.inner_text('.code b').lower()} ")
    with by_code.expect_navigation():
        by_code.keyboard.press("Enter")
    join(by_code, "小码")
    server.site.shell("Table.objects.filter(name='Friday').update(betting_seconds=3000, step_seconds=0.1)")
    host.click("#invite [data-closes]")
    host.click("#start")
    for played in range(3):
        for page, spot, chips in ((host, "player", 5), (by_link, "banker", 100), (by_code, "player", 25)):
            expect(page.locator("#table-details")).to_contain_text(f"{played} of 3")
            bet(page, spot, chips)
        ready(host, by_link, by_code)
    host.wait_for_selector("#podium[open] .step")
    ledger = server.site.shell(
        "for a in Account.objects.filter(house__kind='private_house', kind='player').order_by('-balance', 'pk'):"
        " print(a, a.balance)"
    )
    ledger = [(name, int(balance) / 100) for name, balance in map(str.split, ledger.splitlines())]
    own_first = sorted(ledger, key=lambda entry: (-entry[1], entry[0] != "小码"))  # of those who share a step
    expect(by_code.locator("#podium bdi")).to_have_text([name for name, _ in own_first])
    assert f"{ledger[0][1]:,.0f} chips" in by_code.inner_text(".step-1")
    with host.expect_download() as download:
        host.click("#podium a[href$=csv]")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["nickname"].lstrip("'"), float(row["chips"])) for row in rows] == ledger
    log = list(csv.DictReader(host.request.get(host.url + "log.csv").text().splitlines()))
    assert [
        (name, sum(float(row["chips"]) for row in log if row["nickname"].lstrip("'") == name)) for name, _ in ledger
    ] == ledger

    host.click("#play-again")
    expect(by_link.locator("#balance")).to_have_text("2,000")
    expect(by_link.locator("#podium")).to_be_hidden()
    host.click("#host-toggle")
    host.click("[data-tab=people]")
    host.locator("#members button", has_text="=Link").click()
    host.click("[data-host=remove]")
    expect(by_link.locator("#doorstep")).to_contain_text("The host has removed you")


def test_an_admin_pauses_a_table_and_grants_chips_and_the_players_page_follows(server, people):
    player = people.open(f"/t/{server.site.table('floor', betting=3000)}/", "Ann", PHONE)
    admin = people.open(re.search(r"/admin/setup/\S+", server.log)[0])
    for name, text in (("username", "boss"), ("password1", "green felt 99"), ("password2", "green felt 99")):
        admin.fill(f"[name={name}]", text)
    admin.click("[type=submit]")
    row = admin.locator("[data-table=floor]")
    bet(player, "player", 100)
    expect(row).to_contain_text("100bet by 1")
    row.get_by_role("button", name="Pause").click()
    expect(player.locator("#call-reason")).to_have_text("The table pauses after this round.")
    expect(row.locator("[aria-busy]")).to_have_count(0)
    row.get_by_role("button", name="Cancel round").click()
    expect(player.locator("#call-line")).to_have_text("The table is paused.")
    admin.fill("[name=text]", "Pizza is here")
    admin.click("[value=Announce]")
    expect(player.locator(".pinned")).to_contain_text("Pizza is here")
    admin.get_by_role("link", name="Players").click()
    admin.get_by_role("link", name="Ann", exact=True).click()
    admin.get_by_role("link", name="Grant chips").click()
    admin.fill("[name=chips]", "1,500")
    admin.fill("[name=reason]", "Birthday")
    admin.keyboard.press("Enter")
    expect(admin.locator(".messagelist")).to_contain_text("Done")
    expect(player.locator("#balance")).to_have_text("2,500")
    admin.goto("/admin/")
    row.get_by_role("button", name="Resume").click()
    phase(player, "betting")
