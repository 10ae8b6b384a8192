"""Plays on a real server and takes the pictures in the docs: python -m tests.screenshots [FOLDER]"""

import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.chromium import PHONE, People, bet, drag_by_touch, launch, phase
from tests.support.processes import ROOT, Site
from tests.support.regulars import Regulars

FAST_FORWARD = """
from table.models import Table
from table.services import clock, leases, presence, rounds
from table.services.sitting import at_table
now = clock.now() - 3_600_000
clock.now = lambda: now
for table in Table.objects.exclude(style="chemin"):
    while Table.objects.get(pk=table.pk).rounds_played < 46:
        presence.report("past", table.pk, set(), 1)
        Table.objects.update(dealer="past")
        now = rounds.deal(table.pk, "past").next_look
    now -= 1_500_000
"""


class Camera:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, page, name, **options):
        page.screenshot(path=self.folder / f"{name}.jpg", quality=80, **options)


def mini(people, regulars, snap):
    laptop, phone = people.open("/t/main/", "Mei"), people.open("/t/main/", "小龙", PHONE)
    watcher = people.open("/t/main/", device=PHONE)
    with regulars.at("/t/main/"):
        phase(laptop, "result")
        for page, spot, chips in (
            (laptop, "player", 100),
            (laptop, "player", 25),
            (laptop, "tie", 5),
            (phone, "banker", 100),
        ):
            bet(page, spot, chips)
        laptop.locator(".badge.ready").nth(2).wait_for()
        regulars.say("Player again, I can feel it")
        laptop.wait_for_timeout(700)
        snap(laptop, "betting-laptop")
        snap(phone, "betting-phone")
        snap(watcher, "watching-phone")
        watcher.close()
        laptop.locator(".card.up").nth(3).wait_for()
        laptop.wait_for_timeout(700)
        snap(laptop, "dealing-laptop")
        snap(phone, "dealing-phone")
        phase(laptop, "result")
        laptop.wait_for_timeout(1700)
        snap(laptop, "result-laptop")
        snap(phone, "result-phone")
        phone.click("#others")
        snap(phone, "everyone-phone")
        lobby = people.tab(laptop.context)
        lobby.goto("/")
        lobby.wait_for_selector(".road svg")
        snap(lobby, "lobby", full_page=True)
        lobby.close()
    laptop.click("#proof-mark")
    laptop.wait_for_selector("#verdict p")
    snap(laptop, "round", full_page=True)
    laptop.goto("/history/")
    snap(laptop, "history")
    return laptop, phone


def squeeze(laptop, phone, snap):
    for page in (laptop, phone):
        page.goto("/t/big/")
    phase(phone, "result")
    bet(phone, "player", 500)
    phone.click(".more")
    bet(phone, "lucky_6", 5)
    phone.wait_for_timeout(400)
    snap(phone, "side-bets-phone")
    phone.wait_for_selector("#squeeze:not([hidden], .settling)")
    box = phone.locator(".holdable").first.bounding_box()
    grip = (box["x"] + 8, box["y"] + box["height"] - 8)
    drag_by_touch(phone, grip, (grip[0] + 60, grip[1] - 110), release=False)
    snap(phone, "squeeze-phone")
    snap(laptop, "squeeze-laptop")


def chemin(people, regulars, laptop, phone, snap):
    third = people.open("/t/main/", "Comet", locale="zh-CN", device=PHONE)
    with regulars.at("/t/main/"):
        phase(third, "result")
        bet(third, "banker")
        third.locator(".badge.ready").first.wait_for()
        snap(third, "chinese-phone")
    third.close()
    for page in (laptop, phone):
        page.goto("/t/chemin/")
        page.get_by_role("button", name="Take a seat").click()
    with regulars.at("/t/chemin/", 6):
        laptop.locator(".seat:not(.empty)").nth(7).wait_for()
        laptop.get_by_role("button", name="Stake the bank").click(timeout=90_000)
        phone.wait_for_selector("#choices form")
        phone.wait_for_timeout(800)
        snap(phone, "chemin-phone")
        phone.click("[data-choice=pass]")
        laptop.locator(".card").nth(3).wait_for()
        laptop.wait_for_timeout(1500)
        snap(laptop, "chemin-laptop")


def hosting(regulars, laptop, phone, snap):
    phone.goto("/host/")
    phone.fill("[name=name]", "Friday night")
    phone.fill("[name=tournament_rounds]", "1")
    phone.get_by_role("button", name="Make the table").click()
    invitation = urlsplit(phone.input_value("#invitation input")).path
    laptop.goto(invitation)
    laptop.goto(laptop.url + "tv/")
    with regulars.at(invitation):
        laptop.locator("#gathering li").nth(11).wait_for()
        snap(laptop, "gathering")
        phone.click("#invite [data-closes]")
        phone.click("#host-toggle")
        phone.wait_for_selector("#members li:nth-child(2)")
        snap(phone, "host-phone")
        phone.click("[data-host=start]")
        phone.click("#host [data-closes]")
        bet(phone, "banker", 100)
        laptop.locator(".card.up").nth(3).wait_for()
        laptop.wait_for_timeout(700)
        snap(laptop, "projector")
        phone.wait_for_selector("#podium[open] .step")
        snap(phone, "podium-phone")


def admin(server, laptop, phone, snap):
    phone.goto("/t/main/")
    laptop.goto(re.search(r"http\S+/setup/\S+", server.log)[0])
    for name, text in (("username", "operator"), ("password1", "green felt 99"), ("password2", "green felt 99")):
        laptop.fill(f"[name={name}]", text)
    laptop.click("[type=submit]")
    laptop.wait_for_selector(".floor")
    snap(laptop, "admin")


def main(folder):
    folder.mkdir(exist_ok=True)
    snap = Camera(folder)
    with tempfile.TemporaryDirectory() as scratch, Site(scratch) as site, launch() as browser:
        site.run("release")
        site.shell(FAST_FORWARD)
        server = site.serve()
        people, regulars = People(browser, server.url), Regulars(server)
        try:
            laptop, phone = mini(people, regulars, snap)
            with regulars.at("/t/big/"):
                squeeze(laptop, phone, snap)
            chemin(people, regulars, laptop, phone, snap)
            hosting(regulars, laptop, phone, snap)
            admin(server, laptop, phone, snap)
        finally:
            print(server.log, *people.errors, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "screenshots")
