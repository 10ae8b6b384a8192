"""Plays on a real server and takes the pictures in the docs: python -m tests.screenshots [FOLDER]"""

import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.tv_steps import TV, pair, scan
from tests.support.chromium import PHONE, People, bet, drag_by_touch, launch, phase
from tests.support.party_guests import NAMES as GUESTS
from tests.support.party_guests import PartyGuests
from tests.support.processes import ROOT, Site
from tests.support.regulars import Regulars

# Shown in invitations and never opened. With a loopback address they would carry a warning.
SHOWN_ADDRESS = "http://192.168.1.20:8000"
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
CLUB = """
from tests.bench.club_stock import clubs
from table.models import Member, Table
from table.services.common import clock
from table.services.players import players
for name in ("Ravi", "Zoë", "Finn", "Yuki", "Omar"):
    players.join(name, site_wide=False)
at = (clock.now() // clock.DAY_MS + 2) * clock.DAY_MS + 20 * clock.HOUR_MS
clubs(1, 5, at, 20)
Member.objects.filter(table__is_club=True).update(coming_to=at)
Table.objects.filter(is_club=True).update(name="Weekly Club", pinned="Bring a friend next time.")
"""


class Camera:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, page, name, **options):
        page.screenshot(path=self.folder / f"{name}.jpg", quality=50, **options)


def mini(people, regulars, snap):
    laptop, phone = people.open("/t/main/", "Mei"), people.open("/t/main/", "小龙", PHONE)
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
        snap(phone, "betting-phone")
        laptop.locator(".card.up").nth(3).wait_for()
        laptop.wait_for_timeout(700)
        snap(laptop, "dealing-laptop")
        phase(laptop, "result")
    return laptop, phone


def squeeze(phone, snap):
    phone.goto("/t/big/")
    phase(phone, "result")
    bet(phone, "player", 500)
    phone.wait_for_selector("#squeeze:not([hidden], .settling)")
    box = phone.locator(".holdable").first.bounding_box()
    grip = (box["x"] + 8, box["y"] + box["height"] - 8)
    drag_by_touch(phone, grip, (grip[0] + 60, grip[1] - 110), release=False)
    snap(phone, "squeeze-phone")


def evening(server, people, snap):
    host, tv = people.open(device=PHONE), people.open("/tv/", device=TV)
    snap(tv, "tv-pairing")
    host.goto("/host/")
    host.fill("[name=nickname]", "Host")
    host.fill("[name=name]", "Winter Casino Night")
    host.check("[value='evening:60']")
    snap(host, "host-form", full_page=True)
    host.click("#more summary")
    host.check("[name=not_playing]")
    host.fill("[name=teams]", "Finance, Design, Sales, Legal")
    host.select_option("[name=team_rule]", "dealt")
    host.get_by_role("button", name="Make the table").click()
    host.click("#invite [data-closes]")
    pair(host, tv)
    link = urlsplit(scan(tv)).path
    phone = people.open(link, "Noor", PHONE)

    def when(selector, name, settling_ms):
        tv.wait_for_selector(selector, state="attached", timeout=300_000)
        tv.wait_for_timeout(settling_ms)
        snap(tv, name, animations="allow" if name == "tv-podium" else "disabled")

    with PartyGuests(server, GUESTS[11:33], dawdle=7).following(link):
        when("#gathering ul li:nth-child(23)", "tv-waiting", 800)
        host.get_by_text("The TV is paired.").wait_for(state="hidden")
        snap(host, "host-tv")
        host.click("[data-host=tv_address]")
        address = host.wait_for_function("document.querySelector('#tv-address input').value").json_value()
        overlay = people.open(f"{urlsplit(address).path}?overlay", device={"viewport": {"width": 1280, "height": 220}})
        host.click("[data-tab=people]")
        host.wait_for_selector("#members li:nth-child(8)")
        snap(host, "host-phone")
        host.keyboard.press("Escape")
        host.click("#start")
        for hand in range(8):
            phone.click("[data-spot=player][aria-disabled=false]")
            if hand == 1:
                when("#envelopes li:nth-child(9)", "tv-betting", 0)
                snap(phone, "party-phone")
            phone.click("[data-action=ready]")
            phase(tv, "result")
            if hand == 1:
                overlay.locator("#call-line", has_text=re.compile("wins|Tie")).wait_for()
                overlay.wait_for_timeout(800)
                snap(overlay, "overlay", animations="disabled")
            if phone.inner_text("#balance") == "0":
                break
        when("#interval.scored", "tv-break", 2500)
        snap(phone, "break-phone")
        host.click("#host-toggle")
        host.click("[data-tab=evening]")
        host.click("[data-host=finish]")
        when("[data-cue=first]", "tv-podium", 3000)
    for page in (tv, phone, host, overlay):
        page.close()


def club(server, people, snap):
    [slug] = server.site.shell(CLUB).split()
    invitation = server.site.shell(
        f"from table.models import Table; print(Table.objects.get(slug={slug!r}).invitation)"
    )
    phone = people.open(
        f"/i/{invitation}/", "Mei", PHONE | {"viewport": {"width": 360, "height": 900}}, timezone_id="UTC"
    )
    phone.wait_for_selector("[name=coming]")
    snap(phone, "club-phone")
    phone.close()


def lab(laptop, snap):
    laptop.goto("/lab/?system=martingale&spot=player&unit=20&bankroll=700&maximum=400&hands=120")
    laptop.wait_for_selector(".streaks")
    snap(laptop, "lab")


def admin(server, laptop, phone, snap):
    phone.goto("/t/main/")
    laptop.goto(re.search(r"/admin/setup/\S+", server.log)[0])
    for name, text in (("username", "operator"), ("password1", "green felt 99"), ("password2", "green felt 99")):
        laptop.fill(f"[name={name}]", text)
    laptop.click("[type=submit]")
    laptop.wait_for_selector(".floor")
    snap(laptop, "admin")


def main(folder):
    folder.mkdir(exist_ok=True)
    snap = Camera(folder)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(scratch, PUBLIC_URL=SHOWN_ADDRESS, PYTHONPATH=ROOT) as site,
        launch() as browser,
    ):
        site.run("release")
        site.shell(FAST_FORWARD)
        server = site.serve()
        people, regulars = People(browser, server.url), Regulars(server)
        try:
            laptop, phone = mini(people, regulars, snap)
            with regulars.at("/t/big/"):
                squeeze(phone, snap)
            evening(server, people, snap)
            club(server, people, snap)
            lab(laptop, snap)
            admin(server, laptop, phone, snap)
        finally:
            print(server.log, *people.errors, sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "screenshots")
