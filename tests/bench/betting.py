"""Taking and settling bets."""

import time
from collections import defaultdict
from statistics import median
from types import SimpleNamespace

from tests.bench.crowd import Crowd, Tally, now_ms
from tests.bench.rig import STEP_KINDS, burst, lateness, open_round, ready, say, spread, verdict
from tests.support.clients import Visitor


def bursts(rig):
    """500 bettors betting at once, with durable acks"""
    for database in rig.databases:
        site, bettors = rig.site(database), rig.size(500)
        product, slug = site.serve(), site.table("burst", betting=3000)
        with Crowd() as crowd:
            _, number = open_round(crowd, product.port, slug)
            rooms, rates, delays = {}, defaultdict(list), defaultdict(list)
            for name, server in (("product", product), ("tutorial", rig.baseline("tutorial", site))):
                tally = Tally()
                rooms[name] = (
                    crowd.connect(server.port, slug, rig.stock(site, f"players({bettors})"), tally, 50),
                    tally,
                )
            for _ in range(rig.size(7)):
                for name, room in rooms.items():
                    crowd.wait(rig.size(0.7, 0.01))
                    acks = burst(crowd, *room, number)
                    rates[name].append(1000 * bettors / max(acks))
                    delays[name] += acks
        for name in rooms:
            say(f"{database}, {name}: {median(rates[name]):,.0f} bets a second; ack {spread(delays[name])}")
        say(" ", verdict(median(rates["product"]) / median(rates["tutorial"]), least=5))
        product.kill()


def card_during_burst(rig):
    """A card to 1,000 sockets, from its deadline, while 500 bet at another table"""
    site, step_ms, watchers = rig.site(), rig.size(400, 300), rig.size(1000)
    server = site.serve()
    slugs = site.table("cards", betting=0.3, step=step_ms / 1000), site.table("burst", betting=3000)
    with Crowd() as crowd:
        room, acks, times = Tally(*STEP_KINDS[1:]), Tally(), {False: [], True: []}
        crowd.connect(server.port, slugs[0], [""] * watchers, room)
        _, number = open_round(crowd, server.port, slugs[1])
        bettors = crowd.connect(server.port, slugs[1], rig.stock(site, f"players({rig.size(500)})"), acks)
        length = max(burst(crowd, bettors, acks, number))
        crowd.wait(1)
        while len(times[True]) < rig.size(20):
            room.steps.clear()
            crowd.until(lambda: room.complete("locked", watchers) + room.complete("card", watchers))
            before = next(iter(room.steps.values()))
            if "why" in before["call"] or before.get("index") == 2 or len(room.steps) > 1:
                continue
            busy = len(times[True]) < len(times[False])
            if busy:  # the deadline falls at each tenth of the burst in turn
                start = before["at"] + step_ms - length * (len(times[True]) % 10 + 0.5) / 10
                crowd.until(lambda start=start: now_ms() >= start)
                burst(crowd, bettors, acks, number)
            crowd.until(lambda: len(room.steps) > 1 and list(room.steps.values())[1]["copies"] == watchers)
            times[busy] += lateness(list(room.steps.values())[:2], step_ms)
    say(f"quiet: {spread(times[False])}; during the burst: {spread(times[True])}")
    say(verdict(median(times[True]) / median(times[False]), most=3))


def settling(rig):
    """Settling, from the start of the transaction until each bettor has `settled`"""
    site, times = rig.site(), defaultdict(list)
    server = site.serve()
    with Crowd() as crowd:
        rooms = {}
        for bettors in (rig.size(100), rig.size(1000)):
            slug, tally = site.table(f"settle-{bettors}", betting=3000, step=rig.size(0.1, 0.02)), Tally()
            witness, number = open_round(crowd, server.port, slug)
            rooms[bettors] = [
                crowd.connect(server.port, slug, rig.stock(site, f"players({bettors})"), tally),
                tally,
                witness,
                number,
            ]
        for _ in range(rig.size(7)):
            for bettors, (lines, tally, witness, number) in rooms.items():
                settled = tally.times[b"settled"] = []
                witness.steps.clear()
                burst(crowd, lines, tally, number)
                ready(lines, number)
                crowd.until(lambda witness=witness: witness.complete("betting"))
                crowd.until(lambda settled=settled, bettors=bettors: len(settled) == bettors)
                times[bettors].append(max(settled) - witness.complete("result")[0]["at"])
                rooms[bettors][3] = witness.complete("betting")[0]["round"]
    few, many = (median(values) for values in times.values())
    say("; ".join(f"{bettors:,} bettors: {spread(values)}" for bettors, values in times.items()))
    say(verdict(many / few, most=12))


def timed(action, *arguments, **options):
    started = time.perf_counter()
    outcome = action(*arguments, **options)
    assert getattr(outcome, "status", 200) == 200
    return 1000 * (time.perf_counter() - started)


def million(rig):
    """With a million transfers stored, against a database that holds only this player's 200 rounds"""
    with Crowd() as crowd:
        worlds, times = {}, defaultdict(lambda: defaultdict(list))
        for name in ("small", "full"):
            site = rig.site(COMMANDS_PER_SECOND=1000)
            if name == "full":
                rig.stock(site, "players(100)")
                rig.stock(site, f"past({rig.size(5000, 5)}, 100)")
            [cookie] = rig.stock(site, "players(1)")
            rig.stock(site, "past(200, 1)")
            server, tally = site.serve(), Tally()
            _, number = open_round(crowd, server.port, site.table("books", betting=3000))
            lines = crowd.connect(server.port, "books", [cookie], tally)
            worlds[name] = SimpleNamespace(
                site=site, web=Visitor(server), cookie=cookie, tally=tally, lines=lines, number=number
            )
        for _ in range(rig.size(100)):
            for name, world in worlds.items():
                times["bet"][name] += burst(crowd, world.lines, world.tally, world.number)
                crowd.wait(0.01)
                snapshots, started = world.tally.times[b"snapshot"], now_ms()
                snapshots.clear()
                world.lines[0].send({"type": "sync"})
                crowd.until(snapshots.__len__)
                times["snapshot"][name].append(snapshots[0] - started)
                times["history"][name].append(timed(world.web.get, "/history/", Cookie=f"sessionid={world.cookie}"))
    for what, by_name in times.items():
        small, full = by_name.values()
        say(f"{what}: {spread(small)}, then {spread(full)};", verdict(median(full) / median(small), most=1.5))
    [operator] = rig.stock(world.site, "operator()")
    for page in ("", "transfer/", "transfer/?p=2&reason__exact=bet", "transfer/?q=3", "bet/", "round/", "player/"):
        path = f"/admin/{page and 'table/'}{page}"
        loads = [timed(world.web.get, path, Cookie=operator) for _ in range(rig.size(5))]
        say(f"{path}: {median(loads):.0f} ms")
