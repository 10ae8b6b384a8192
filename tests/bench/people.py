"""People on the crowd's sockets, who send what the table's page would: see client/socket.js and fair/seeds.js."""

import heapq
import json
import random
from collections import Counter
from functools import lru_cache
from itertools import count

from table.rules.fairness import pledge_of
from tests.bench.crowd import Tally, now_ms

OVERDUE_MS = 1200  # the page then shows a command as unconfirmed, and pings
UNANSWERED_PING_MS = 3000  # the page then drops its socket
ROUND_STEPS = ("betting", "locked", "dealt", "card", "turn", "choice", "result", "cancelled")
STEPS = (*ROUND_STEPS, "shoe", "tournament", "evening", "table")
_read_shared = lru_cache(maxsize=512)(json.loads)


class People:
    """Everyone in one benchmark: what they are about to do, and how their commands were answered."""

    def __init__(self, crowd):
        self.crowd, self.dice, self.betting = crowd, random.Random(1), False
        self.delays, self.sent, self.refused, self.hang_ups = [], Counter(), Counter(), 0
        self._plans, self.numbers = [], count()

    def seat(self, port, slug, cookies):
        """Returns them, and a tally of that table's steps."""
        tally = Tally(*STEPS)
        lines = self.crowd.connect(port, slug, cookies)
        return [Person(self, line, tally) for line in lines], tally

    def plan(self, moment, action, *arguments):
        heapq.heappush(self._plans, (moment, next(self.numbers), action, arguments))

    def until(self, done):
        def act():
            while self._plans and self._plans[0][0] <= now_ms():
                *_, action, arguments = heapq.heappop(self._plans)
                action(*arguments)
            return done()

        self.crowd.until(act)

    @property
    def unanswered(self):
        return self.sent.total() - len(self.delays)

    @property
    def trouble(self):
        """Every pledge after a round's 32nd is refused, and the page says nothing of that."""
        return {code: times for code, times in self.refused.items() if code != "pledges_full"}


class Person:
    def __init__(self, people, line, tally):
        self.people, self.line, self.tally = people, line, tally
        self.pending, self.pledge, self.seed, self.heard_at, self.pinged_at = {}, None, None, 0, None
        self.chips = None  # known only in a party tournament
        self.presses_ready = True
        line.listener = self.hear

    def send(self, kind, **fields):
        name, now = f"{next(self.people.numbers):024x}", now_ms()
        self.pending[name] = now
        self.people.sent[kind] += 1
        self.people.plan(now + OVERDUE_MS, self._worry, name)
        self.line.send({"type": kind, "id": name, **fields})

    def _worry(self, name):
        if name in self.pending:
            self.people.plan(now_ms() + 250, self._worry, name)
            if self.pinged_at is None and now_ms() - self.heard_at > OVERDUE_MS:
                self._ping()

    def _ping(self):
        self.pinged_at = now_ms()
        self.line.send({"type": "ping", "n": 1})

    def hear(self, kind, payload):
        self.heard_at = now = now_ms()
        if self.pinged_at:
            self.people.hang_ups += now - self.pinged_at > UNANSWERED_PING_MS
            self.pinged_at = None
        if kind in (b"ack", b"refused"):
            answer = json.loads(payload)
            self.people.delays.append(now - self.pending.pop(answer["id"]))
            if kind == b"refused":
                self.people.refused[answer["code"]] += 1
            return
        self.tally(kind, payload)
        if kind == b"betting" and self.people.betting:
            self._plan_bets(_read_shared(payload))
        elif kind == b"locked" and self.pledge and self.pledge.encode() in payload:
            self.send("reveal", round=_read_shared(payload)["round"], seed=self.seed)
            self._ping()
        elif kind == b"evening" and _read_shared(payload).get("fresh"):  # whoever is in it is then sent a place
            self.chips = 0
        elif kind == b"place":
            place = json.loads(payload)
            self.chips = 0 if place["out"] else place["chips"]
        elif kind == b"turn" and not (turn := _read_shared(payload))["computer"]:  # the one person at that table
            self.people.plan(now + 1000, self._answer, turn)

    def _answer(self, turn):
        self.send(turn["options"][-1], round=turn["round"], turn=turn["number"])

    def _plan_bets(self, opened):
        """Of 15 s: the first chip at 0.5 to 11 s, and then 0.3 to 1 s before each of two more chips and Ready."""
        terms, dice = opened["terms"], self.people.dice
        if not opened["ends_at"] or self.chips == 0:
            return
        second, spot = terms["betting_ms"] / 15, dice.choice(("player", "banker"))
        moment, left = opened["at"] + second * dice.uniform(0.5, 11), self.chips or 10**9
        for tap in range(3):
            if amount := min(terms["minimum"] * dice.choice((1, 1, 2)), left):
                self.people.plan(moment, self._tap, opened, {spot: amount}, tap == 0)
            moment, left = moment + second * dice.uniform(0.3, 1), left - amount
        if self.presses_ready:
            self.people.plan(moment, lambda: self.send("ready", round=opened["round"]))

    def _tap(self, opened, stakes, first):
        self.send("bet", round=opened["round"], stakes=stakes)
        if first:
            self.seed = self.people.dice.randbytes(32).hex()
            self.pledge = pledge_of(opened["commitment"], self.seed)
            self.send("pledge", round=opened["round"], pledge=self.pledge)
