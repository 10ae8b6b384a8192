"""From the QR code to a seat."""

import asyncio
from collections import Counter
from itertools import count
from statistics import median
from urllib.parse import urlsplit

from tests.bench.crowd import Crowd, Tally, now_ms
from tests.bench.guests import Guest
from tests.bench.rig import STEP_KINDS, lateness, say, spread, verdict
from tests.bench.unit import cpu_ms, unit_ms
from tests.support.chromium import PHONE, People, join, launch
from tests.support.link import Link

STEP_MS = 1200
# The page's own clock, from the scan. Typing the nickname takes no time here.
SIT_DOWN = """(nickname) => {
  const look = () => {
    const form = document.querySelector("form.join");
    if (document.getElementById("balance")?.textContent) window.seatedAt ??= performance.now();
    else if (form && document.body.dataset.connection === "open" && !form.nickname.value) {
      form.nickname.value = nickname;
      form.requestSubmit();
    }
  };
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
}"""
_numbers = count()


def _links(rig, site):
    """By way of coming in: the path that is scanned, the table, and a session that may watch it."""
    [host] = rig.stock(site, "players(1)")
    slug, invitation = site.shell(
        "from table.models import Player; from table.services.tables.invitations import host_table;"
        "t = host_table(Player.objects.latest('pk'), name='Door', betting_seconds=3); print(t.slug, t.invitation)"
    ).split()
    public = site.table("door", betting=3, step=STEP_MS / 1000)
    return {"a public link": (f"/t/{public}/", public, ""), "an invitation": (f"/i/{invitation}/", slug, host)}


def _browsers_visit(server, path):
    """The files that Chromium fetches on its way to a seat, and how many requests it makes in all."""
    with launch() as browser:
        page, asked = People(browser, server.url).open(device=PHONE, newcomer=True), []
        page.on("request", lambda request: asked.append(urlsplit(request.url).path))
        page.on("websocket", lambda socket: asked.append(socket.url))
        page.goto(path)
        join(page, f"Browser {next(_numbers)}")
        page.wait_for_timeout(1000)
        asked.append(page.get_attribute("link[rel=icon]", "href"))  # which a headless browser leaves out
    return [each for each in asked if each.startswith("/static/")], len(asked)


async def _one_by_one(server, path, files, guests, pause=0.0):
    for _ in range(guests):
        guest = Guest(server.port, f"Guest {next(_numbers)}", files)
        await guest.visit(path, pause)
        await asyncio.sleep(pause)
        guest.leave()
    return guest.requests


def one_guest(rig):
    """The server's CPU time for one guest at a time, from a cold scan to a seat and away again, at a table in play"""
    site, unit = rig.site(), unit_ms(rig)
    links, server = _links(rig, site), site.serve()
    for way, (path, slug, watcher) in links.items():
        files, requests = _browsers_visit(server, path)

        def spent(guests, pause, path=path, files=files):
            before = cpu_ms(server.popen.pid)
            asyncio.run(_one_by_one(server, path, files, guests, pause))
            return (cpu_ms(server.popen.pid) - before) / guests

        with Crowd() as crowd:
            crowd.connect(server.port, slug, [watcher])
            assert asyncio.run(_one_by_one(server, path, files, rig.size(3))) == requests
            each = spent(rig.size(200, 1), 0)
            say(f"by {way}: {requests} requests and {each:.1f} ms; in units, {verdict(each / unit, most=15)}")
            # Each coming and going is now told to the table by itself, and the processor is cold each time.
            each = spent(rig.size(30, 1), rig.size(0.3, 0.01))
            say(f"  with pauses, and the table's own work in them: {each:.1f} ms, or {each / unit:.1f} units")


async def _all_at_once(server, path, files, number, crowd):
    guests, started = [Guest(server.port, f"Guest {next(_numbers)}", files) for _ in range(number)], now_ms()
    visits = asyncio.gather(*(guest.visit(path) for guest in guests))
    await asyncio.to_thread(crowd.until, visits.done)
    for guest in guests:
        guest.leave()
    return sorted((seated - started) / 1000 for seated in await visits), max(guest.join_seconds for guest in guests)


def crowded_door(rig):
    """500 guests scan at the same moment, while the table deals"""
    for way in ("a public link", "an invitation"):
        site = rig.site()
        (path, slug, watcher), server = _links(rig, site)[way], site.serve()
        files, _ = _browsers_visit(server, path)
        with Crowd() as crowd:
            crowd.connect(server.port, slug, [watcher], witness := Tally(*STEP_KINDS))
            crowd.until(lambda witness=witness: witness.complete("locked"))
            before = cpu_ms(server.popen.pid)
            times, slowest_join = asyncio.run(_all_at_once(server, path, files, rig.size(500), crowd))
            spent = cpu_ms(server.popen.pid) - before
            crowd.wait(rig.size(3000) / 1000 + STEP_MS / 1000)
        server.kill()
        steps, seconds = [step for step in witness.steps.values() if "at" in step], Counter(map(int, times))
        say(f"by {way}: one seated after {times[0]:.1f} s, half after {median(times):.1f}, all after {times[-1]:.1f}")
        say(f"  seated in each second: {[seconds[second] for second in range(int(times[-1]) + 1)]}")
        say(f"  {spent / len(times):.1f} ms of CPU each; the slowest answer to Join took {slowest_join:.1f} s")
        latest = max(lateness(steps, STEP_MS))
        say(f"  the latest step was {latest:.0f} ms late; in steps, {verdict(latest / STEP_MS, most=1)}")


def slow_link(rig):
    """From a scan to a seat in Chromium, at a round trip of 150 ms and 1.6 Mbit/s"""
    site = rig.site()
    links, server = _links(rig, site), site.serve()
    with launch() as browser, Link(server.port) as link:
        link.delay, link.bits_a_second = 0.075, 1_600_000
        for way, (path, *_) in links.items():
            visits = {"first": [], "second": []}
            for _ in range(rig.size(7)):
                people = People(browser, link.url)
                context = people.open(device=PHONE, newcomer=True).context
                context.add_init_script(f"({SIT_DOWN})('Phone {next(_numbers)}')")
                for times in visits.values():
                    page = people.tab(context)
                    page.goto(path, wait_until="commit")
                    times.append(page.wait_for_function("() => window.seatedAt", polling=500).json_value())
                    page.close()
                    link.cut()  # the second visit finds no connection open
                people.close()
            say(f"by {way}: " + "; ".join(f"{name} visit {spread(times)}" for name, times in visits.items()))
