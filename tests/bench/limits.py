"""What one guest, or one busy moment, can cost everyone else."""

import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

from tests.bench.crowd import Crowd, now_ms
from tests.bench.people import People
from tests.bench.rig import memory, open_round, say, spread, verdict
from tests.bench.unit import cpu_ms
from tests.support.clients import Visitor, guest, operator

PASSWORD = "nine natural nines"


def stored_bytes(site):
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    sql = "SELECT pg_database_size(current_database())" if "DATABASE_URL" in site.env else size
    return int(site.shell(f"from table.services.common import db; print(db.run({sql!r})[0][0])"))


def rude_guest(rig):
    """One guest who sends requests ahead, bets and undoes on 20 sockets, asks for snapshots, or keeps signing in"""
    site = rig.site()
    server = site.serve()
    for misbehave in (_pipeline, _bet_and_undo, _sync, _sign_in):
        misbehave(rig, site, server)


def _pipeline(rig, site, server):
    script = re.search(r'src="([^"]*pages/table.js)"', Visitor(server).get("/t/main/").text)[1]
    request, before = f"GET {script} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode(), memory(server)
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(request * (65_000 // len(request)))
        time.sleep(rig.size(5, 1))
        say(f"65 kB of requests, and no reply read: the server grew by {(memory(server) - before) / 1e6:.1f} MB")


def _bet_and_undo(rig, site, server):
    slug, seconds = site.table("undo", betting=3000), rig.size(120, 2)
    with Crowd() as crowd:
        people = People(crowd)
        _, number = open_round(crowd, server.port, slug)
        tabs, _ = people.seat(server.port, slug, rig.stock(site, "players(1)") * 20)
        before, until = stored_bytes(site), time.monotonic() + seconds
        while time.monotonic() < until:
            for tab in tabs:
                tab.send("bet", round=number, stakes={"player": 100})
                tab.send("undo", round=number)
            crowd.wait(0.1)
    hourly = (stored_bytes(site) - before) * 3600 / seconds
    say(f"bet and undo on 20 sockets: {hourly / 1e6:.1f} MB an hour; target at most 10")


def _sync(rig, site, server):
    slug, seconds = site.table("sync", betting=3000), rig.size(30, 1)
    site.shell(
        f"ChatLine.objects.bulk_create(ChatLine(table=Table.objects.get(slug={slug!r}), player=Player.objects.first(),"
        " text='龙' * 300, at=0) for _ in range(30))"
    )
    with Crowd() as crowd:
        lines = crowd.connect(server.port, slug, [""] * 60)
        before, until = sum(line.bytes for line in lines), time.monotonic() + seconds
        while time.monotonic() < until:
            for line in lines:
                line.send({"type": "sync"})
            crowd.wait(0.05)
    sent = sum(line.bytes for line in lines) - before
    say(f"60 spectators who send sync: {sent * 8 / seconds / 1e6:.1f} Mbit/s")


def _sign_in(rig, site, server):
    accounts, until = [guest(server) for _ in range(12)], time.monotonic() + rig.size(30, 2)
    for account in accounts:
        account.post("/account/", action="password", password=PASSWORD)

    def again(account):
        while time.monotonic() < until:
            Visitor(server).post("/sign-in/", nickname=account.nickname, password=PASSWORD)

    started, before, waits = now_ms(), cpu_ms(server.popen.pid), []
    with ThreadPoolExecutor(len(accounts)) as pool:
        pool.map(again, accounts)
        while time.monotonic() < until or not waits:
            waits.append(_timed(partial(Visitor(server).get, "/how-to-play/")))
            time.sleep(0.2)
    cores = (cpu_ms(server.popen.pid) - before) / (now_ms() - started)
    say(f"twelve accounts that keep signing in: {cores:.2f} cores, and another page in {spread(waits)}")


def _timed(work):
    started = now_ms()
    work()
    return now_ms() - started


def rebuys(rig):
    """In a party of 2,000, half go broke on one hand and buy back in over 5 s"""
    for database in rig.databases:
        site, size = rig.site(database), rig.size(2000, 60)
        server, cookies = site.serve(), rig.stock(site, f"players({size})")
        [slug] = rig.stock(site, f"party({size}, 40, 20, {rig.size(1.2, 0.05)}, rebuys=True)")
        with Crowd() as crowd:
            _play_and_rebuy(rig, site, server, People(crowd), slug, cookies, database)
        server.kill()


def _play_and_rebuy(rig, site, server, people, slug, cookies, database):
    everyone, tally = people.seat(server.port, slug, cookies)
    everyone[0].send("host", action="start")

    def cost():
        return cpu_ms(server.popen.pid), stored_bytes(site), sum(person.line.bytes for person in everyone)

    broke, played = [], 0
    while not broke:  # or it was a tie
        people.until(lambda played=played: len(tally.complete("betting")) > played)
        start, number, played = cost(), tally.complete("betting")[-1]["round"], played + 1
        for index, person in enumerate(everyone):
            stakes = {("player", "banker")[index % 2]: person.chips}
            people.plan(
                now_ms() + people.dice.uniform(0, 5000), partial(person.send, "bet", round=number, stakes=stakes)
            )
        people.until(lambda played=played: len(tally.complete("tournament", len(everyone))) > played)
        people.crowd.wait(1)
        broke = [person for person in everyone if not person.chips]
    dealt = cost()
    for person in broke:
        people.plan(now_ms() + people.dice.uniform(0, 5000), person.send, "refill")
    people.until(lambda: people.crowd.dropped or _entered(tally, len(everyone)) == len(broke))
    lost = sum(not person.chips for person in broke)
    say(f"{database}: {lost} of {len(broke):,} lost; refused: {people.trouble or 'none'}")
    for name, before, between, after in zip(("CPU", "stored", "sent"), start, dealt, cost(), strict=True):
        say(f"  {name}, against the hand's: {verdict((after - between) / (between - before), most=2)}")


def _entered(tally, copies):
    return sum(step.get("entered", 0) for step in tally.complete("tournament", copies))


def closed_tables(rig):
    """An idle server and the floor page, with no closed tables and with 20,000"""
    for database in rig.databases:
        site, figures = rig.site(database), []
        server = site.serve()
        panel = operator(server)
        for count in (0, rig.size(20_000)):
            rig.stock(site, f"closed_tables({count})")
            floor = median(_timed(partial(panel.get, "/admin/")) for _ in range(rig.size(30, 3)))
            processes = [server.popen.pid, *rig.database_processes()]
            before = sum(map(cpu_ms, processes))
            time.sleep(rig.size(30, 1))
            figures.append((max(sum(map(cpu_ms, processes)) - before, 10), floor))
        for name, empty, full in zip(("idle CPU", "the floor"), *figures, strict=True):
            say(f"{database}, {name}: {full:,.0f} ms against {empty:,.0f}; {verdict(full / empty, most=1.5)}")
        server.kill()
