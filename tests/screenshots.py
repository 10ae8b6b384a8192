"""Plays on a real server and takes the pictures in the docs: python -m tests.screenshots [FOLDER]"""

import re
import sys
import tempfile
from pathlib import Path

from tests.support.chromium import PHONE, People, bet, drag_by_touch, launch, phase, ready
from tests.support.processes import ROOT, Site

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


def mini(people, snap):
    laptop, phone = people.open("/t/main/", "Lotus"), people.open("/t/main/", "小龙", PHONE)
    watcher = people.open("/t/main/", device=PHONE)
    for number in range(3):
        bet(laptop, "player", 100)
        bet(laptop, "tie", 5)
        bet(phone, "banker", 25)
        bet(phone, "banker_pair", 5)
        if number == 2:
            laptop.fill("#chat-form input", "Player again, I can feel it")
            laptop.keyboard.press("Enter")
            laptop.wait_for_timeout(500)
            snap(laptop, "betting-laptop")
            snap(phone, "betting-phone")
            snap(watcher, "watching-phone")
        ready(laptop, phone)
        laptop.locator(".card.up").nth(3).wait_for()
        laptop.wait_for_timeout(700)
        snap(laptop, "dealing-laptop")
        snap(phone, "dealing-phone")
        phase(laptop, "result")
        laptop.wait_for_timeout(500)
        snap(laptop, "result-laptop")
        snap(phone, "result-phone")
    laptop.click("#proof-mark")
    laptop.wait_for_selector("#verdict p")
    snap(laptop, "round", full_page=True)
    laptop.goto("/history/")
    snap(laptop, "history")
    laptop.goto("/")
    laptop.wait_for_selector(".road svg")
    snap(laptop, "lobby")
    watcher.close()
    return laptop, phone


def squeeze(laptop, phone, snap):
    for page in (laptop, phone):
        page.goto("/t/big/")
    bet(phone, "player", 100)
    phone.click(".more")
    bet(phone, "lucky_6", 5)
    phone.wait_for_timeout(400)
    snap(phone, "side-bets-phone")
    ready(laptop, phone)
    box = phone.locator(".holdable").first.bounding_box()
    grip = (box["x"] + 8, box["y"] + box["height"] - 8)
    drag_by_touch(phone, grip, (grip[0] + 60, grip[1] - 110), release=False)
    laptop.click(".bar [data-guide]")
    snap(phone, "squeeze-phone")
    snap(laptop, "squeeze-laptop")
    laptop.click(".bar [data-guide]")


def chemin(people, laptop, phone, snap):
    third = people.open("/t/chemin/", "Comet", locale="zh-CN", device=PHONE)
    for page in (laptop, phone, third):
        page.goto("/t/chemin/")
        page.click("#choices .primary")
    laptop.get_by_role("button", name="Stake the bank").click()
    phone.wait_for_selector("#choices form")
    snap(phone, "chemin-phone")
    phone.click("#choices form button")
    third.click("[data-choice=pass]")
    laptop.locator(".card").nth(3).wait_for()
    laptop.wait_for_timeout(1500)
    snap(laptop, "chemin-laptop")
    snap(third, "chinese-phone")
    third.close()


def hosting(laptop, phone, snap):
    phone.goto("/host/")
    phone.fill("[name=name]", "Friday night")
    phone.fill("[name=tournament_rounds]", "1")
    phone.get_by_role("button", name="Make the table").click()
    laptop.goto(phone.input_value("#invitation input"))
    laptop.goto(laptop.url + "tv/")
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
        people = People(browser, server.url)
        try:
            laptop, phone = mini(people, snap)
            squeeze(laptop, phone, snap)
            chemin(people, laptop, phone, snap)
            hosting(laptop, phone, snap)
            admin(server, laptop, phone, snap)
        finally:
            print(server.log, *people.errors, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "screenshots")
