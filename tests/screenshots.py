"""Plays on a real server and takes the pictures in the docs: python -m tests.screenshots [FOLDER]"""

import re
import sys
import tempfile
from pathlib import Path

from tests.browser.tv_steps import TV, make_party, pair, scan
from tests.support.chromium import PHONE, People, bet, drag_by_touch, launch, phase
from tests.support.party_guests import NAMES as GUESTS
from tests.support.party_guests import PartyGuests
from tests.support.processes import ROOT, Site
from tests.support.regulars import Regulars

PARTY_HANDS = 4
FAST_FORWARD = """
from table.models import Table
from table.services.common import clock
from table.services.dealer import leases, rounds
from table.services.status import presence
from table.services.play.transactions import lock_table
now = clock.now() - 3_600_000
clock.now = lambda: now
for table in Table.objects.exclude(style="chemin"):
    while Table.objects.get(pk=table.pk).rounds_played < 46:
        presence.report("past", table.pk, set(), 1)
        Table.objects.update(dealer="past")
        now = rounds.look(table.pk, "past")[0].next_look
    now -= 1_500_000
"""


class Camera:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, page, name, **options):
        page.screenshot(path=self.folder / f"{name}.jpg", quality=50, **options)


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
    snap(laptop, "round", full_page=True, clip={"x": 0, "y": 0, "width": 1366, "height": 1100})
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


def party(server, people, snap):
    host, tv = people.open(device=PHONE), people.open("/tv/", device=TV)
    snap(tv, "tv-pairing")
    make_party(host, "Winter Casino Night", PARTY_HANDS)
    server.site.shell("Table.objects.filter(format='party').update(betting_seconds=25)")
    pair(host, tv)
    link = scan(tv)
    phone = people.open(link, "Noor", PHONE)

    def when(selector, name, settling_ms):
        tv.wait_for_selector(selector, state="attached", timeout=180_000)
        tv.wait_for_timeout(settling_ms)
        snap(tv, name, animations="allow" if name == "tv-podium" else "disabled")

    with PartyGuests(server, GUESTS[11:33], dawdle=7).following(link):
        when("#gathering li:nth-child(23)", "tv-waiting", 800)
        host.click("[data-tab=people]")
        host.wait_for_selector("#members li:nth-child(8)")
        snap(host, "host-phone")
        host.keyboard.press("Escape")
        host.click("#start")
        host.goto("/how-to-play/")
        for hand in range(2):
            phone.click("[data-spot=player][aria-disabled=false]")
            if hand:
                when("#envelopes li:nth-child(9)", "tv-betting", 0)
                snap(phone, "party-phone")
            phone.click("[data-action=ready]")
            phase(tv, "result")
        when("[data-act=interlude]", "tv-final", 1000)
        when("[data-deciding][data-phase=locked]", "tv-at-stake", 1500)
        when("[data-deciding] .banker .slot:nth-of-type(2) .card", "tv-last-hand", 700)
        when("[data-cue=first]", "tv-podium", 3000)
        phone.wait_for_selector("#podium[open] .step")
        snap(phone, "podium-phone")
    for page in (tv, phone, host):
        page.close()


def school(laptop, phone, snap):
    laptop.goto("/school/")
    phone.goto("/learn/")
    phone.tap("[data-spot=banker]")
    phone.locator(".card.up").nth(1).wait_for()
    phone.wait_for_timeout(2500)
    snap(laptop, "school-laptop")
    snap(phone, "lesson-phone")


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
            school(laptop, phone, snap)
            party(server, people, snap)
            admin(server, laptop, phone, snap)
        finally:
            print(server.log, *people.errors, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "screenshots")
