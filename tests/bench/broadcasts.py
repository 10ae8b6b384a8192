"""Sending to a full room."""

import json
import re
import select
import socket
import struct
import time
from collections import defaultdict
from statistics import median

from tests.bench import bun
from tests.bench.crowd import Crowd, Tally, now_ms
from tests.bench.rig import STEP_KINDS, bet, lateness, memory, open_round, p99, say, spread, verdict

SO_TIMESTAMP = 29  # Linux


def time_cards(ports, sockets, cards, asks):
    """From before the server builds a card (for the product, before its transaction) to its last arrival."""
    with Crowd() as crowd:
        tally = Tally("card")
        lines = [line for port in ports for line in crowd.connect(port, "cards", [""] * (sockets // len(ports)), tally)]
        crowd.wait(sockets / 2500)
        tally.steps.clear()
        while (done := len(tally.complete("card", len(lines)))) < cards:
            if asks:
                lines[0].send({"type": "deal"})
            crowd.until(lambda done=done: len(tally.complete("card", len(lines))) > done)
            crowd.wait(0.1 * asks)
        return [step["last"] - step["at"] for step in tally.complete("card", len(lines))]


def time_cards_in_the_kernel(port, sockets, cards, asks):
    """The same, but the client sleeps while a card is sent, and the kernel notes when each copy arrives."""
    with Crowd() as crowd:
        lines, times = crowd.connect(port, "cards", [""] * sockets), []
        crowd.wait(sockets / 2500)
        for line in lines:
            line.socket.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMP, 1)
        while len(times) < cards:
            if asks:
                lines[0].send({"type": "deal"})
            select.select([lines[0].socket], [], [])
            time.sleep(0.02 + sockets / 30_000)
            copies = [_read_with_time(line) for line in lines]
            # Only when every socket held that card alone, since a read has the time of its last frame.
            frames = {data for data, _ in copies}
            if len(frames) == 1 and (card := re.fullmatch(rb'.{2,4}(\{"type":"card"[^\x81]*)', *frames, re.DOTALL)):
                times.append(max(arrived for _, arrived in copies) - json.loads(card[1])["at"])
        return times


def _read_with_time(line):
    try:
        data, notes, *_ = line.socket.recvmsg(65536, 64)
    except BlockingIOError:
        return b"", 0
    seconds, microseconds = struct.unpack("ll", notes[0][2]) if notes else (0, 0)
    return data if notes else b"", seconds * 1000 + microseconds / 1000


def client_floor(port, sockets):
    """How long the client needs for one card that is already waiting on every socket."""
    with Crowd() as crowd:
        tally = Tally("card")
        crowd.connect(port, "cards", [""] * sockets, tally)[0].send({"type": "deal"})
        time.sleep(0.2 + sockets / 10_000)
        started = now_ms()
        crowd.until(lambda: tally.complete("card", sockets))
        return now_ms() - started


def cards(rig):
    """One card to every socket, time to the last one"""
    site = rig.site()
    site.table("cards", betting=0.5, step=rig.size(0.5, 0.05))
    servers = {"product": site.serve(), "bare": rig.baseline("bare", site), "tutorial": rig.baseline("tutorial", site)}
    for full in (1000, 5000, 10_000)[: rig.size(3, 1)]:
        sockets, times = rig.size(full), defaultdict(list)
        for turn in range(rig.size(2)):
            for name, server in servers.items():
                if name != "tutorial":
                    times[name] += time_cards([server.port], sockets, rig.size(12, 2), asks=name == "bare")
                elif full <= 5000 and turn == 0:
                    times[name] += time_cards([server.port], sockets, rig.size(3), asks=True)
                    server.kill()  # it would spend a long while on the disconnections
                    if full < 5000 and not rig.smoke:
                        server.start()
        for name, values in times.items():
            say(f"{sockets:,} sockets, {name}: {spread(values)}")
        say(f"  the client alone needs {client_floor(servers['bare'].port, sockets):.1f} ms")
        say("  against bare:", verdict(median(times["product"]) / median(times["bare"]), most=1.0))
        if "tutorial" in times:
            say("  the tutorial against it:", verdict(median(times["tutorial"]) / median(times["product"]), least=15))


def cards_against_bun(rig):
    """The same, against Bun's websocket server (uWebSockets), which only publishes"""
    site = rig.site()
    site.table("cards", betting=0.5, step=rig.size(0.5, 0.05))
    servers = {"product": site.serve(), "Bun": bun.start(rig)}
    for sockets in (rig.size(5000), rig.size(10_000))[: rig.size(2)]:
        times = defaultdict(list)
        for _ in range(rig.size(2)):
            for name, server in servers.items():
                times[name] += time_cards([server.port], sockets, rig.size(12, 2), asks=name == "Bun")
        for name, values in times.items():
            say(f"{sockets:,} sockets, {name}: {spread(values)}")
        say("  against Bun:", verdict(median(times["product"]) / median(times["Bun"]), most=1.0))
        site.shell(f"Table.objects.filter(slug='cards').update(step_seconds={rig.size(0.8, 0.1)})")
        ours, buns = (
            time_cards_in_the_kernel(server.port, sockets, rig.size(10, 2), asks=name == "Bun")
            for name, server in servers.items()
        )
        site.shell(f"Table.objects.filter(slug='cards').update(step_seconds={rig.size(0.5, 0.05)})")
        say(f"  with the client asleep: {spread(ours)} against {spread(buns)}, or {median(ours) / median(buns):.2f}x")


def two_processes(rig):
    """One card through two web processes, a dealer process, PostgreSQL and Redis"""
    site = rig.site("PostgreSQL", REDIS_URL=rig.redis().url)
    site.table("cards", betting=0.5, step=rig.size(0.5, 0.05))
    ports = [site.serve("--no-dealer").port for _ in range(2)]
    site.dealer().start()
    for sockets in (rig.size(1000), rig.size(10_000))[: rig.size(2)]:
        say(f"{sockets:,} sockets: {spread(time_cards(ports, sockets, rig.size(20, 2), asks=False))}")


def idle_memory(rig):
    """Memory per idle socket"""
    site, sockets, each = rig.site(), rig.size(5000, 200), {}
    site.table("cards", betting=3000)
    for name, server in (("product", site.serve()), ("bare", rig.baseline("bare", site))):
        with Crowd() as crowd:
            crowd.connect(server.port, "cards", [""] * rig.size(500))
            before = memory(server)
            crowd.connect(server.port, "cards", [""] * sockets, at_once=100)
            crowd.wait(rig.size(3, 0.1))
            each[name] = max(memory(server) - before, 1) / sockets / 1024
            say(f"{name}: {each[name]:.1f} kB")
    say(verdict(each["product"] / each["bare"], most=2))


def spectator_bytes(rig):
    """Bytes per spectator per round, with the bets spread over the default 15 s"""
    site, totals, betting = rig.site(), [], rig.size(15, 1)
    server, cookies = site.serve(), rig.stock(site, f"players({rig.size(1000)})")
    for bettors in (rig.size(100), rig.size(1000)):
        slug = site.table(f"bytes-{bettors}", betting=betting, step=rig.size(0.3, 0.02))
        with Crowd() as crowd:
            witness = Tally(*STEP_KINDS)
            [watcher] = crowd.connect(server.port, slug, [""], witness)
            lines = crowd.connect(server.port, slug, cookies[:bettors])
            crowd.until(lambda witness=witness: witness.complete("result"))
            seen = len(witness.complete("betting"))
            crowd.until(lambda witness=witness, seen=seen: len(witness.complete("betting")) > seen)
            start, opened = watcher.bytes, witness.complete("betting")[-1]
            for index, line in enumerate(lines):
                crowd.until(lambda due=opened["at"] + 930 * betting * index / bettors: now_ms() >= due)
                bet([line], opened["round"], ("player", "banker", "tie")[index % 3])
            crowd.until(lambda witness=witness, seen=seen: len(witness.complete("betting")) > seen + 1)
            totals.append(watcher.bytes - start)
            say(f"{bettors:,} bettors: {totals[-1]:,} bytes")
    say(verdict(totals[1] / totals[0], most=1.5))


def reconnect_storm(rig):
    """Signed-in clients reconnecting at once"""
    site, clients = rig.site(), rig.size(5000)
    server, cookies = site.serve(), rig.stock(site, f"players({clients})")
    slug = site.table("storm", betting=2, step=1.2 if not rig.smoke else 0.05)
    with Crowd() as crowd:
        witness, _ = open_round(crowd, server.port, slug)
        started = now_ms()
        crowd.connect(server.port, slug, cookies, at_once=clients)
        took = now_ms() - started
        crowd.wait(rig.size(3, 2.5))
    steps = list(witness.steps.values())
    missed = steps[-1]["seq"] - steps[0]["seq"] - (len(steps) - 1)
    say(f"all {clients:,} had a snapshot after {took / 1000:.1f} s; {missed} of {len(steps) - 1} steps missed")
    say(f"the latest step reached a spectator {max(lateness(steps, 1200)):,.0f} ms after it was due")


def many_tables(rig):
    """200 tables with 5 bettors each, at the default pace: from a step's deadline to its last arrival"""
    site, tables = rig.site(), rig.size(200)
    rig.stock(site, f"tables({tables})")
    server, cookies = site.serve(), rig.stock(site, f"players({5 * tables})")
    with Crowd() as crowd:
        tallies, rooms, placed = [Tally(*STEP_KINDS[1:]) for _ in range(tables)], [], set()
        for index, tally in enumerate(tallies):
            rooms.append(crowd.connect(server.port, f"many-{index}", cookies[5 * index : 5 * index + 5], tally))
        end = now_ms() + rig.size(75_000, 4000)
        while now_ms() < end:
            crowd.wait(0.05)
            for tally, lines in zip(tallies, rooms, strict=True):
                for opened in tally.complete("betting")[-1:]:
                    for seat, line in enumerate(lines):
                        if now_ms() > opened["at"] + 1000 + 2500 * seat and (line, opened["round"]) not in placed:
                            placed.add((line, opened["round"]))
                            bet([line], opened["round"])
    late = [delay for tally in tallies for delay in lateness(list(tally.steps.values()), 1200)]
    say(f"{spread(late)}, {sum(len(tally.times[b'ack']) for tally in tallies):,} bets")
    say("p99 against a quarter of a step:", verdict(p99(late) / 300, most=1))
