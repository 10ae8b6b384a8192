"""Bettors play while real processes are killed, frozen and restarted: python -m tests.faults.storm FAULTS"""

import asyncio
import json
import random
import re
import sys
import tempfile
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count, product

import psycopg
from websockets.exceptions import WebSocketException

from tests.faults.auditor import COMPUTER_BETS, Auditor, PartyAuditor
from tests.faults.club_auditor import HANDS, ClubAuditor, read_club
from tests.faults.evening_auditor import TEAMS, EveningAuditor
from tests.faults.storm_club import START_AT_ONCE, Secretary
from tests.support.clients import guest
from tests.support.processes import Postgres, Site, start_redis, wait_for

TABLES = ["storm-mini", "storm-big", "storm-chemin"]
PARTY_HANDS = 8
STAKING = ("bet", "cover", "banco")


class Bettor:
    """Resends each command with the same id, on whichever server answers, until it has an answer."""

    def __init__(self, storm, slug, seed):
        self.storm, self.slug, self.dice = storm, slug, random.Random(seed)
        self.visitor, self.ids, self.pending, self.acknowledged = guest(storm.webs[0]), count(), {}, []
        self.table = None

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
        snapshot = json.loads(await asyncio.wait_for(socket.recv(), 2))
        self.player = snapshot["you"]["player"]
        self.is_host = snapshot["table"]["host"] == self.player
        outgoing = [*self.pending.values(), *self.react({"type": "cancelled"}), *self.react(snapshot)]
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
        elif kind in ("table", "snapshot") and frame["table"]["host"] == self.player:
            self.table = table = frame["table"]
            action = {"finished": "play_again", "waiting": None if table["club"] else "start"}.get(table["status"])
            return [self.command("host", action=action)] if action else []
        elif kind == "evening" and frame.get("call", {}).get("code") == "heat_over" and self.is_host:
            actions = ["finish"] * (frame["evening"]["heat"] > 1) + ["skip_break"]
            return [self.command("host", action=action) for action in actions]
        elif kind == "betting" and frame["terms"]["sealed"]:
            stakes = {self.dice.choice(["player", "banker"]): frame["terms"]["minimum"] + 100}
            return [self.command("bet", round=frame["round"], stakes=stakes)] if self.dice.random() < 0.7 else []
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
        entrants, learner = self.hold(format="party", tournament_rounds=PARTY_HANDS), self.practise()
        guests = self.hold(format="evening", minutes=5)
        guests[0].command("host", action="set_teams", text=", ".join(TEAMS), rule="dealt")
        members = self.hold(ways=(), format="party", tournament_rounds=HANDS)  # its start would not wait for them
        secretary = Secretary(members[0])
        self.site.shell(START_AT_ONCE)
        self.site.shell(
            "Table.objects.exclude(host=None).update(betting_seconds=0.6, step_seconds=0.03, turn_seconds=0.6)"
        )
        playing = asyncio.gather(*(who.play() for who in (*bettors, *entrants, *guests, *members, learner, secretary)))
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
        return {**dict(sorted(tally.items())), **self.reckon(bettors, entrants, guests, members, learner, secretary)}

    def hold(self, ways=("tactician", "doubler", "longshot"), **game):
        host, *guests = entrants = [Bettor(self, None, f"{game['format']} {seed}") for seed in range(3)]
        made = {"name": "Storm", "starting_stack": 1000, **game}
        slug = host.visitor.post("/host/", **made).url.split("/")[-2]
        for entrant in guests:
            entrant.visitor.post("/code/", code=host.visitor.json(f"/api/tables/{slug}/invitation/")["code"])
        for entrant in entrants:
            entrant.slug = slug
        for way in ways:
            host.command("host", action="add_computer", text=way)  # sent as it connects, ahead of its Start
        return entrants

    def practise(self):
        learner = Bettor(self, None, "practice")
        learner.slug = learner.visitor.post("/practice/", game="big").url.split("/")[-2]
        return learner

    async def strike(self, process, fault):
        await asyncio.to_thread(getattr(process, fault))
        if fault == "freeze":
            await asyncio.sleep(self.dice.uniform(0.5, 4.5))  # on both sides of a lease's length
            process.thaw()
        else:
            await asyncio.to_thread(process.start)

    def reckon(self, bettors, entrants, guests, members, learner, secretary):
        with psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True) as database:

            def rows(sql):
                return database.execute(sql).fetchall()

            wait_for(lambda: not rows("SELECT 1 FROM table_table WHERE awake"), "the tables to sleep")
            stored = Counter(rows("SELECT player_id, round_id FROM table_bet"))
            for number, record in rows("SELECT id, record FROM table_round"):
                automatic = json.loads(zlib.decompress(record)).get("automatic", ())
                stored.subtract((entry["player"], number) for entry in automatic)
            at_table, at_evening = "x JOIN table_table t ON t.id = table_id", "WHERE t.format = 'evening'"
            steps = rows(f"SELECT slug, frame, private FROM table_step {at_table} ORDER BY x.id")
            teams = dict(rows(f"SELECT player_id, team FROM table_member {at_table} {at_evening}"))
            results = rows(f"SELECT x.teams FROM table_tournament {at_table} {at_evening} ORDER BY number")
            computers = defaultdict(list)
            for slug, player in rows(
                "SELECT slug, p.id FROM table_member JOIN table_table t ON t.id = table_id"
                " JOIN table_player p ON p.id = player_id WHERE way != ''"
            ):
                computers[slug].append(player)
            locked = [step["round"] for slug, step, _ in steps if step["type"] == "locked" and slug in computers]
            computer_bets = {number: rows(COMPUTER_BETS.format(round=number)) for number in locked}
            club_rows = read_club(rows)
            # A private table's own pot is made after the public one, so its accounts come last.
            balances = dict(
                rows("SELECT player_id, balance FROM table_account WHERE kind = 'player' ORDER BY house_id")
            )
        promised, by_round = Counter(), defaultdict(list)
        promised.update({(player, number) for number, found in computer_bets.items() for player, _ in found})
        for bettor in (*bettors, *entrants, *guests, *members, learner):
            for sent in bettor.acknowledged:
                promised[bettor.player, sent.get("round")] += sent["type"] in STAKING
                by_round[sent.get("round")].append((bettor.player, sent))
        public, practice = Auditor(), Auditor(computers[learner.slug])
        party = PartyAuditor([entrant.player for entrant in entrants], PARTY_HANDS, computers[entrants[0].slug])
        evening = EveningAuditor(teams, computers[guests[0].slug])
        club = ClubAuditor(computers[members[0].slug])
        groups = {public: bettors, party: entrants, evening: guests, club: members, practice: [learner]}
        auditors = {who.slug: auditor for auditor, people in groups.items() for who in people}
        for slug, step, told in steps:
            auditor = auditors.get(slug, public)
            if step["type"] == "locked":  # a banco ends the covering, so it came last
                for player, sent in sorted(by_round[step["round"]], key=lambda pair: pair[1]["type"] == "banco"):
                    auditor.acknowledged(player, sent)
                auditor.computers_bet(step["round"], computer_bets.get(step["round"], ()))
            auditor.step(step, told)
        evening.check_teams([kept for (kept,) in results])
        club.check(club_rows, secretary.times)
        for auditor, people in groups.items():
            for player in (*(who.player for who in people), *auditor.computers):
                assert balances.pop(player) in auditor.may_own(player), f"player {player} has the wrong balance"
        assert not balances
        self.site.run("audit")
        return {
            "rounds": sum(auditor.results for auditor in groups),
            **evening.tally(),
            **club.tally(),
            "Chemin de Fer rounds": sum(step["type"] == "result" and "circle" in step for _, step, _ in steps),
            "party hands": party.results,
            "party tournaments": party.tournaments,
            "computer bets in party hands": party.computer_bets,
            "practice rounds": practice.results,
            "computer bets in practice rounds": practice.computer_bets,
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
                logs = "".join(process.log for process in site.processes)
                tally["tracebacks logged"] = logs.count("Traceback")
                for told, error in re.findall(r"(.*)\nTraceback.*\n(?:[ \t].*\n)+(.*)", logs):
                    print(told, error, sep="\n  ")
        finally:
            redis.kill()
    print(*(f"{number:>8,} {what}" for what, number in tally.items()), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
