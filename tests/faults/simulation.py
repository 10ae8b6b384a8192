"""A seeded casino on a fake clock, where commands are repeated, delayed and lost, and anything may crash.

A long run: python -m tests.faults.simulation ROUNDS [SEED]
"""

import heapq
import json
import os
import random
import sys
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from itertools import count

if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

import pytest
from django.db import connection
from django.db.models.functions import Coalesce

from table.models import Account, Member, Player, Table, Tournament, Wager
from table.rules import fairness
from table.rules.bets import SIDE_SPOTS
from table.services.commands import commands
from table.services.common import db, events
from table.services.computers import practice
from table.services.dealer import leases, rounds
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.status import presence
from table.services.tables import computer_roster, controls, invitations
from tests.faults.auditor import COMPUTER_BETS, Auditor, PartyAuditor
from tests.faults.evening_auditor import TEAMS, EveningAuditor
from tests.faults.simulated_club import SimulatedClub
from tests.support.casino import Casino, command

FAST = {"betting_seconds": 1, "step_seconds": 0.1, "turn_seconds": 0.45}
TABLES = [
    {"side_bets": list(SIDE_SPOTS)},
    {"commission": "no_commission", "tie_pays": 9, "decks": 2, "side_bets": list(SIDE_SPOTS)},
    {"commission": "ez", "decks": 1},
    {"decks": 6},
    {"style": "big", "side_bets": list(SIDE_SPOTS)},
    {"style": "chemin", "seats": 3},
]
PLAYERS = 24
ENTRANTS, HANDS = 8, 9
GUESTS = slice(ENTRANTS, ENTRANTS + 9)  # of the evening
MEMBERS = slice(GUESTS.stop, GUESTS.stop + 5)  # of the club


class Crash(Exception):
    pass


def computers_at(table):
    return list(Player.objects.filter(memberships__table=table).exclude(way="").values_list("pk", flat=True))


class Simulation:
    def __init__(self, patch, seed):
        self.dice, self.casino, self.auditor = random.Random(seed), Casino(patch, seed), Auditor()
        self.time, self.counts, self.numbers = self.casino.time, Counter(), count()
        self.tables = [self.casino.table(**FAST, **settings).pk for settings in TABLES]
        people = self.casino.join(*(f"Player {n}" for n in range(PLAYERS)))
        self.players = [player.pk for player in people]
        party = {"format": "party", "tournament_rounds": HANDS, "rebuys": True, "side_bets": ["big", "small"]}
        self.party = invitations.host_table(people[0], name="Party", **party, **FAST).pk
        for entrant in people[1:ENTRANTS]:
            invitations.enrol(self.party, entrant)
        with lock_table(self.party) as transaction:
            for way in ("tactician", "doubler", "longshot"):
                computer_roster.add(transaction, "simulation", way)
        self.practice, self.learner = practice.start(people[-1], "big").pk, self.players[-1]
        Table.objects.filter(pk=self.practice).update(**FAST)
        self.auditors = dict.fromkeys(self.tables, self.auditor)
        self.auditors[self.party] = PartyAuditor(self.players[:ENTRANTS], HANDS, computers_at(self.party))
        self.auditors[self.practice] = Auditor(computers_at(self.practice))
        self.evening = self.hold_an_evening(*people[GUESTS])
        self.club = SimulatedClub(self, patch, people[MEMBERS], FAST)
        self.auditors[self.club.table] = self.club.auditor
        self.entrants = {
            self.party: self.players[:ENTRANTS],
            self.evening: self.players[GUESTS],
            self.club.table: self.club.members,
        }
        self.agenda, self.inbox, self.committed = [], defaultdict(list), []
        self.acknowledged, self.seqs, self.seeds = set(), defaultdict(int), {}
        self.seqs.update(Table.objects.values_list("pk", "seq"))
        self.dealers, self.holders, self.looks = ["dealer 0", "dealer 1"], {}, {}
        self.playing, self.all_in = True, {}
        patch.setattr(events, "publish", self.committed.append)
        patch.setattr(presence, "WATCH_MS", 10**12)
        patch.setattr(leases, "LEASE_MS", 30_000)

    def hold_an_evening(self, host, *guests):
        """Two minutes hold two heats at this pace."""
        made = {"format": "evening", "minutes": 2, "teams": TEAMS, "team_rule": "dealt", "side_bets": ["big", "small"]}
        table = invitations.host_table(host, name="Evening", **made, **FAST).pk
        for guest in guests:
            invitations.enrol(table, guest)
        with lock_table(table) as transaction:
            computer_roster.add(transaction, "simulation", "tactician")
        members = Member.objects.filter(table=table).order_by("pk")
        for number, member in enumerate(members):  # the product deals them out by chance that has no seed
            members.filter(pk=member.pk).update(team=number % len(TEAMS))
        self.auditors[table] = EveningAuditor(dict(members.values_list("player", "team")), computers_at(table))
        return table

    def later(self, most_ms, action, *arguments):
        self.at(self.time.now + self.dice.randint(0, most_ms), action, *arguments)

    def at(self, moment, action, *arguments):
        heapq.heappush(self.agenda, (moment, next(self.numbers), action, arguments))

    @contextmanager
    def may_crash(self, table):
        """Sometimes dies before one of the transaction's queries, which rolls it back."""
        chance, reach = (0.5, 60) if table == self.club.table else (0.04, 9)  # a start or a result is rare, and long
        fuse = self.dice.randint(0, reach) if self.dice.random() < chance else -1

        def burn(execute, sql, *rest):
            nonlocal fuse
            fuse -= "SAVEPOINT" not in sql
            if fuse == -1 and "SAVEPOINT" not in sql:
                self.counts["crashes inside a transaction"] += 1
                raise Crash
            return execute(sql, *rest)

        with connection.execute_wrapper(burn):
            yield

    def attempt(self, action, table):
        with suppress(Crash), self.may_crash(table):
            action(table)

    def run(self, results):
        for table in self.auditors:
            presence.report("web", table, set(self.dice.sample(self.players, PLAYERS - 4)), 1)
        presence.report("web", self.evening, set(self.players[GUESTS][:-2]), 1)  # those two enter by betting
        self.send(self.evening, self.players[GUESTS][0], "host", action="start")
        self.club.open()
        self.renew_leases()
        self.take_seats()
        self.send(self.party, self.players[0], "host", action="start")
        checked = 0
        while self.agenda:
            moment, _, action, arguments = heapq.heappop(self.agenda)
            self.time.now = max(self.time.now, moment)
            action(*arguments)
            self.spread_news()
            if self.auditor.results >= checked + 50:
                checked = self.auditor.results
                self.check_balances()
            if self.playing and self.auditor.results >= results:
                self.playing = False
                presence.withdraw("web")
        self.check_balances()
        assert not Wager.objects.filter(returned=None).exists(), "stakes were left unsettled"
        assert not Account.objects.filter(kind="bank", balance__gt=0).exists(), "a bank was stranded"
        assert audit.run().problems == []
        party, practised = self.auditors[self.party], self.auditors[self.practice]
        evening, kept = self.auditors[self.evening], Tournament.objects.filter(table=self.evening).order_by("number")
        evening.check_teams(kept.values_list("teams", flat=True))
        return self.counts + Counter(
            {
                **evening.tally(),
                **self.club.check(),
                "party hands": party.results,
                "party tournaments": party.tournaments,
                "computer bets in party hands": party.computer_bets,
                "practice rounds": practised.results,
                "computer bets in practice rounds": practised.computer_bets,
                "rounds": sum(auditor.results for auditor in set(self.auditors.values())),
                "commands": len(self.acknowledged),
            }
        )

    def check_balances(self):
        pots = {self.tables[0]: self.players, self.practice: [self.learner]}
        for table, players in (pots | self.entrants).items():
            auditor, accounts = self.auditors[table], Account.objects.filter(house=Table.objects.get(pk=table).house_id)
            rows = list(accounts.values_list(Coalesce("player", "holder"), "balance"))
            open_wagers = Wager.objects.filter(round__in=auditor.rounds).values_list("player", "stakes")
            rows += [(who, amount) for who, stakes in open_wagers for spot, amount in stakes.items() if spot != "bank"]
            for player in (*players, *auditor.computers):
                owned = sum(amount for who, amount in rows if who == player)
                assert owned in auditor.may_own(player), f"player {player} owns {owned}, not {auditor.worth[player]}"

    # Dealers

    def renew_leases(self):
        if self.playing and self.dice.random() < 0.15:  # it dies or freezes; its pending looks still come
            self.dealers[self.dice.randrange(2)] = f"dealer {next(self.numbers)}"
            self.counts["dealers replaced"] += 1
        for dealer in self.dealers:
            for table in leases.renew(dealer):
                if self.holders.get(table) != dealer:
                    if table in self.holders:
                        self.later(3000, self.wake_old_dealer, table, self.holders[table])
                    self.holders[table] = dealer
                    self.look_at(table, self.time.now, resuming=True)
        if self.playing or Table.objects.filter(awake=True).exists():
            self.at(self.time.now + 10_000, self.renew_leases)

    def look_at(self, table, moment, resuming=False):
        self.looks[table] = look = next(self.numbers)
        self.at(moment, self.deal, table, look, resuming)

    def deal(self, table, look, resuming):
        if self.looks[table] != look or self.holders[table] not in self.dealers:
            return
        try:
            with self.may_crash(table):
                next_look = rounds.look(table, self.holders[table], resuming=resuming)[0].next_look
        except Crash:
            self.look_at(table, self.time.now + self.dice.randint(0, 2000), resuming=True)
        except rounds.LeaseLost:
            self.holders[table] = "nobody"
        else:
            if next_look is None:
                self.holders[table] = "nobody"
            else:
                self.look_at(table, next_look)

    def wake_old_dealer(self, table, dealer):
        before = Table.objects.values_list("dealer", "seq", "state_json").get(pk=table)
        if before[0] != dealer:
            self.counts["old dealers woken"] += 1
            with suppress(rounds.LeaseLost):
                rounds.look(table, dealer, resuming=True)
            after = Table.objects.values_list("dealer", "seq", "state_json").get(pk=table)
            assert after == before, "a dealer without the lease changed the table"

    # Players

    def take_seats(self):
        for player in self.dice.sample(self.players, 3):
            self.send(self.tables[-1], player, self.dice.choice(["sit", "sit", "leave"]))
        if self.playing:
            self.later(20_000, self.take_seats)

    def spread_news(self):
        bulletins, self.committed[:] = list(self.committed), []
        for bulletin in bulletins:
            if bulletin.poked and bulletin.table in self.holders:
                self.look_at(bulletin.table, self.time.now)
            for step in bulletin.steps:
                self.seqs[bulletin.table] += 1
                assert step.frame["seq"] == self.seqs[bulletin.table], "a step was skipped or repeated"
                self.audit(self.auditors[bulletin.table], step.frame, step.private)
                self.react(bulletin.table, step.frame)

    def audit(self, auditor, frame, told):
        if frame["type"] == "locked" and auditor.computers:
            rows = db.run(COMPUTER_BETS.format(round=frame["round"]))
            auditor.computers_bet(frame["round"], [(who, stakes and json.loads(stakes)) for who, stakes in rows])
        auditor.step(frame, told)

    def react(self, table, frame):
        dice, kind, number = self.dice, frame["type"], frame.get("round")
        if table in self.entrants:
            self.play_party(table, self.entrants[table], frame)
        elif kind == "betting" and frame["ends_at"]:
            spots = ["player", "banker"] * 6 + ["tie", *frame["terms"]["side_bets"]]
            for player in [self.learner] if table == self.practice else dice.sample(self.players, 3):
                stakes = {dice.choice(spots): 100 * dice.choice([1, 1, 5, 25, 100]) for _ in range(dice.randint(1, 2))}
                self.send(table, player, "bet", round=number, stakes=stakes)
                if dice.random() < 0.15:
                    self.send(table, player, dice.choice(["undo", "clear", "ready"]), round=number)
            if dice.random() < 0.1:
                seed = dice.randbytes(32).hex()
                self.seeds[table] = (player, seed)
                self.send(table, player, "pledge", round=number, pledge=fairness.pledge_of(frame["commitment"], seed))
            if dice.random() < 0.01:
                self.later(900, self.cancel, table)
        elif kind == "locked" and table in self.seeds:
            player, seed = self.seeds.pop(table)
            self.send(table, player, "reveal", round=number, seed=seed)
        elif kind == "turn" and dice.random() < 0.9:
            choice = dice.choice([option for option in frame["options"] for _ in range(1 if option == "pass" else 3)])
            amount = {"amount": 100 * dice.randint(1, 80)} if choice in ("bank", "cover") else {}
            self.send(table, frame["player"], choice, round=number, **amount)

    def play_party(self, table, people, frame):
        dice, auditor, host = self.dice, self.auditors[table], people[0]
        status = frame["table"]["status"] if frame["type"] == "table" and table != self.club.table else None
        if action := {"finished": "play_again", "waiting": "start"}.get(status):
            self.send(table, host, "host", action=action)
        if frame.get("call", {}).get("code") == "heat_over" and dice.random() < 0.5:
            self.send(table, host, "host", action="skip_break")
        for player in dice.sample(people, 5) if frame["type"] == "betting" else ():
            chips, least, bet = (
                auditor.worth[player] // 100,
                frame["terms"]["minimum"] // 100,
                {"round": frame["round"]},
            )
            if not chips:
                self.send(table, player, "refill")
                continue
            stakes = {dice.choice(["player", "banker"]): 100 * dice.choice([min(least + 1, chips)] * 4 + [chips])}
            if dice.random() < 0.3:
                stakes[dice.choice(["big", "small"])] = 300
            self.send(table, player, "bet", stakes=stakes, **bet)
            if dice.random() < 0.15:
                self.send(table, player, dice.choice(["undo", "clear"]), **bet)

    def go_broke(self, table, player, number):
        auditor = self.auditors[table]
        if self.all_in.get((auditor, player), 0) >= number:
            return
        self.all_in[auditor, player] = number
        if chips := auditor.worth[player] // 100:
            self.send(table, player, "bet", round=number, stakes={"tie": 100 * chips})
        self.later(3000, self.send, table, player, "refill")

    def cancel(self, table):
        with suppress(controls.Refusal), lock_table(table) as transaction:
            controls.cancel_round(transaction, "simulation")

    def send(self, table, player, kind, **fields):
        self.transmit(table, player, {"type": kind, "id": f"id-{next(self.numbers)}", **fields})

    def transmit(self, table, player, frame):
        luck = self.dice.random()
        if luck < 0.04:
            self.counts["commands lost and resent"] += 1
            self.later(1500, self.transmit, table, player, frame)
            return
        if luck < 0.16:
            self.counts["commands duplicated"] += 1
            self.later(self.dice.choice([0, 400, 5000]), self.arrive, table, player, frame)
        self.later(1200 if luck > 0.93 else 150, self.arrive, table, player, frame)

    def arrive(self, table, player, frame):
        if not self.inbox[table]:
            self.at(self.time.now + 200, self.commit, table)
        self.inbox[table].append((player, frame))

    def commit(self, table):
        batch, has_refills = self.inbox.pop(table), table not in self.entrants
        requests = [
            commands.Request(
                player, command(frame["type"], frame["id"], **{k: frame[k] for k in frame.keys() - {"type", "id"}})
            )
            for player, frame in batch
        ]
        unanswered = self.dice.random() < 0.03
        self.counts["crashes between commit and answer"] += unanswered
        try:
            with self.may_crash(table):
                answers = commands.carry_out(table, requests)
        except Crash:
            answers, unanswered = [], True
        for (player, frame), answer in zip(batch, answers, strict=False):
            if frame["id"] in self.acknowledged:
                assert answer["type"] == "ack", f"a command that was accepted was refused when sent again: {answer}"
            elif answer["type"] == "ack":
                self.acknowledged.add(frame["id"])
                self.auditors[table].acknowledged(player, frame)
            elif answer["code"] == "insufficient_chips" and frame["type"] == "bet" and has_refills:
                self.go_broke(table, player, frame["round"])
        for player, frame in batch if unanswered else []:
            self.later(1000, self.transmit, table, player, frame)


if __name__ == "__main__":
    connection.creation.create_test_db(verbosity=0, serialize=False)
    with pytest.MonkeyPatch.context() as monkeypatch:
        tally = Simulation(monkeypatch, int(sys.argv[2]) if sys.argv[2:] else 1).run(int(sys.argv[1]))
    print(
        "Every balance agreed with the auditor.", *(f"{number:>10,} {what}" for what, number in tally.items()), sep="\n"
    )
