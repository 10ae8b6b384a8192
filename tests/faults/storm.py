"""Bettors play while real processes are killed, frozen and restarted: python -m tests.faults.storm FAULTS"""

import asyncio
import json
import random
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count, product

import psycopg
from websockets.exceptions import WebSocketException

from tests.faults.auditor import Auditor
from tests.support.clients import guest
from tests.support.processes import Postgres, Site, start_redis, wait_for

TABLES = ["storm-mini", "storm-big", "storm-chemin"]
STAKING = ("bet", "cover", "banco")


class Bettor:
    """Resends each command with the same id, on whichever server answers, until it has an answer."""

    def __init__(self, storm, slug, seed):
        self.storm, self.slug, self.dice = storm, slug, random.Random(seed)
        self.visitor, self.ids, self.pending, self.acknowledged = guest(storm.webs[0]), count(), {}, []

    async def play(self):
        while self.storm.raging or self.pending:
            with suppress(OSError, WebSocketException, TimeoutError):
                socket = await self.visitor.dial(self.slug, self.dice.choice(self.storm.webs), open_timeout=2)
                try:
                    await self.converse(socket)
                finally:
                    socket.transport.abort()
            await asyncio.sleep(0.2)

    async def converse(self, socket):
        self.player = json.loads(await asyncio.wait_for(socket.recv(), 2))["you"]["player"]
        outgoing = [*self.pending.values(), *self.react({"type": "cancelled"})]
        while self.storm.raging or self.pending:
            for command in outgoing:
                await socket.send(json.dumps(command))
            outgoing = self.react(json.loads(await asyncio.wait_for(socket.recv(), 2 if self.pending else 5)))

    def command(self, kind, **fields):
        sent = {"type": kind, "id": f"storm-{next(self.ids)}", **fields}
        self.pending[sent["id"]] = sent
        return sent

    def react(self, frame):
        kind = frame["type"]
        if kind in ("ack", "refused") and frame["id"] in self.pending:
            if frame.get("code") == "rate_limited":
                return [self.pending[frame["id"]]]
            sent = self.pending.pop(frame["id"])
            self.acknowledged += [sent] * (kind == "ack")
            if kind == "ack" and sent["type"] == "bet" and self.storm.raging and self.dice.random() < 0.7:
                return [self.bet(sent["round"])]  # back to back, so that a fault often finds one in flight
        elif not self.storm.raging:
            return []
        elif kind == "betting" and frame["ends_at"]:
            return [self.bet(frame["round"])]
        elif kind in ("cancelled", "seats") and "chemin" in self.slug:
            return [self.command("sit")] if kind == "cancelled" or self.player not in seated(frame) else []
        elif kind == "turn" and frame["player"] == self.player:
            choice = self.dice.choice(frame["options"][:2])
            return [
                self.command(choice, round=frame["round"], **({"amount": 300} if choice in ("bank", "cover") else {}))
            ]
        return []

    def bet(self, number):
        return self.command("bet", round=number, stakes={self.dice.choice(["player", "banker", "tie"]): 100})


def seated(frame):
    return [seat["player"] for seat in (frame["circle"] or {}).get("seats", []) if seat]


class Storm:
    def __init__(self, site, redis, postgres, seed=1):
        self.site, self.dice, self.raging = site, random.Random(seed), True
        self.webs, dealers = [site.web("--no-dealer") for _ in range(2)], [site.dealer() for _ in range(2)]
        self.targets = {"web": self.webs, "dealer": dealers, "Redis": [redis], "PostgreSQL": [postgres]}

    async def run(self, faults):
        for process in [process.launch() for process in self.site.processes]:
            process.wait_until_ready()
        for slug in TABLES:
            self.site.table(slug, "--style", slug.split("-")[1], betting=0.6, step=0.03, turn=0.6)
        bettors = [Bettor(self, slug, seed) for seed, slug in enumerate(TABLES * 3)]
        playing = asyncio.gather(*(bettor.play() for bettor in bettors))
        kinds, tally = list(product(self.targets, ("kill", "freeze", "stop"))), Counter()
        try:
            for number in range(faults):
                if number % len(kinds) == 0:
                    self.dice.shuffle(kinds)
                target, fault = kinds[number % len(kinds)]
                await asyncio.sleep(self.dice.uniform(0.5, 1.5))
                await self.strike(self.dice.choice(self.targets[target]), fault)
                tally[f"{target}: {fault}"] += 1
        finally:
            self.raging = False
        await asyncio.wait_for(playing, 120)
        return {**dict(sorted(tally.items())), **self.reckon(bettors)}

    async def strike(self, process, fault):
        await asyncio.to_thread(getattr(process, fault))
        if fault == "freeze":
            await asyncio.sleep(self.dice.uniform(0.5, 4.5))  # on both sides of a lease's length
            process.thaw()
        else:
            await asyncio.to_thread(process.start)

    def reckon(self, bettors):
        with psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True) as database:
            wait_for(
                lambda: not database.execute("SELECT 1 FROM table_table WHERE awake").fetchall(), "the tables to sleep"
            )
            stored = Counter(database.execute("SELECT player_id, round_id FROM table_bet").fetchall())
            steps = [frame for (frame,) in database.execute("SELECT frame FROM table_step ORDER BY table_id, seq")]
            balances = dict(
                database.execute("SELECT player_id, balance FROM table_account WHERE kind = 'player'").fetchall()
            )
        promised, by_round = Counter(), defaultdict(list)
        for bettor in bettors:
            for sent in bettor.acknowledged:
                promised[bettor.player, sent.get("round")] += sent["type"] in STAKING
                by_round[sent.get("round")].append((bettor.player, sent))
        auditor = Auditor()
        for step in steps:
            if step["type"] == "locked":  # a banco ends the covering, so it came last
                for player, sent in sorted(by_round[step["round"]], key=lambda pair: pair[1]["type"] == "banco"):
                    auditor.acknowledged(player, sent)
            auditor.step(step)
        assert balances == {bettor.player: auditor.worth[bettor.player] for bettor in bettors}
        self.site.run("audit")
        return {
            "rounds": auditor.results,
            "Chemin de Fer rounds": sum(step["type"] == "result" and "circle" in step for step in steps),
            "bets acknowledged": promised.total(),
            "bets lost": (promised - stored).total(),
            "bets doubled": (stored - promised).total(),
        }


def main(faults):
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        redis = start_redis(folder)
        try:
            with Site(folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as site:
                tally = asyncio.run(Storm(site, redis, postgres).run(faults))
                tally["tracebacks logged"] = sum(process.log.count("Traceback") for process in site.processes)
        finally:
            redis.kill()
    print(*(f"{number:>8,} {what}" for what, number in tally.items()), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
