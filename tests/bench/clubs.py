"""Clubs: asleep, starting together, and old."""

import time
from datetime import UTC, datetime
from statistics import median

from tests.bench.crowd import Crowd, Tally, now_ms
from tests.bench.rig import say, verdict
from tests.bench.unit import cpu_ms
from tests.support.clients import Visitor

START_WITHIN_MS = 5000


def _stock(site, call):
    return site.shell(f"from tests.bench import club_stock; club_stock.{call}").split()


def sleeping_clubs(rig):
    """An idle server's CPU time in a minute, with no clubs and with 1,000 between their games"""
    for database in rig.databases:
        site, used = rig.site(database), []
        server = site.serve()
        for count in (0, rig.size(1000)):
            rig.stock(site, f"players({count})")
            _stock(site, f"clubs({count}, 1, {round(now_ms()) + 3 * 86_400_000})")
            time.sleep(rig.size(15, 1))
            processes = [server.popen.pid, *rig.database_processes()]
            before = sum(map(cpu_ms, processes))
            time.sleep(rig.size(60, 1))
            used.append(max(sum(map(cpu_ms, processes)) - before, 10))
        say(f"{database}: {used[1]:,.0f} ms against {used[0]:,.0f}; {verdict(used[1] / used[0], most=1.2)}")
        server.kill()


def clubs_starting(rig):
    """100 clubs of four, whose games are at the same moment: from then until the last has begun to deal"""
    count, people = rig.size(100, 2), 4
    for database in rig.databases:
        site = rig.site(database)
        keys, server = rig.stock(site, f"players({count * people})"), site.serve()
        at = (round(now_ms()) // 60_000 + 3) * 60_000  # so that each is open for a whole minute first
        say(f"{database}: the games are at {datetime.fromtimestamp(at / 1000, UTC):%H:%M} UTC")
        tallies = []
        with Crowd() as crowd:
            for number, slug in enumerate(_stock(site, f"clubs({count}, {people}, {at})")):
                tallies.append(Tally("shoe", "betting"))
                crowd.connect(server.port, slug, keys[number * people : (number + 1) * people], tallies[-1])
            crowd.wait((at - now_ms()) / 1000 - 1)
            crowd.until(lambda tallies=tallies: all(tally.complete("betting", people) for tally in tallies))
        shoe, bets = (max(tally.complete(kind)[0]["last"] for tally in tallies) - at for kind in ("shoe", "betting"))
        say(f"{database}: the last shoe is begun after {shoe:,.0f} ms; {verdict(shoe / START_WITHIN_MS, most=1)}")
        say(f"{database}: the last takes bets after {bets:,.0f} ms, of which 2,400 are for showing the burnt card")
        server.kill()


def old_club(rig):
    """The page of a club of 20, with a month of weekly games and with five years of them"""
    for database in rig.databases:
        site, readers = rig.site(database), []
        server = site.serve()
        for weeks in (4, rig.size(261, 20)):
            keys = rig.stock(site, "players(20)")
            [slug] = _stock(site, f"clubs(1, 20, {round(now_ms()) + 86_400_000}, {weeks})")
            readers.append((Visitor(server), f"/t/{slug}/club/", f"sessionid={keys[1]}", []))
        for _ in range(rig.size(200, 3)):
            for visitor, path, cookie, times in readers:  # in turn, so that both have the same machine
                started = now_ms()
                assert "Past games" in visitor.get(path, Cookie=cookie).text
                times.append(now_ms() - started)
        young, old = (median(times) for *_, times in readers)
        say(f"{database}: {old:.1f} ms against {young:.1f}; {verdict(old / young, most=1.2)}")
        server.kill()
