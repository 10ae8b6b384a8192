"""Whatever people do, an evening ends in time, with its points, team scores and chips adding up."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from math import floor, sqrt

import pytest
from django.db import transaction
from django.db.models import Sum
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from table.game.refusals import Refusal
from table.models import Account, Heat, Round, Tournament, Transfer
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.tables import controls, invitations
from tests.support.casino import Casino
from tests.support.heats import Heats

anyone, a_guest = st.integers(0, 8), st.integers(1, 8)
TEAMS = ["Red", "Green", "Blue"]
BETTING_MS, STEP_MS, TURN_MS, BREAK_MS = 20_000, 100, 500, 25_000
# Betting takes nearly all of a hand at this pace, so the timetable has little slack in which to hide a mistake.
PACE = {"betting_seconds": BETTING_MS / 1000, "step_seconds": STEP_MS / 1000, "turn_seconds": TURN_MS / 1000}
HAND_MS = BETTING_MS + 19 * STEP_MS + 4 * TURN_MS
SHORTEST_MS = (8 + 4 + 3) * HAND_MS + BREAK_MS  # the one heat that it always has, and a final with every play-off


class WholeEvening(RuleBasedStateMachine):
    @initialize(
        shuffle=st.integers(0, 999),
        style=st.sampled_from(["mini", "big"]),
        minutes=st.sampled_from([10, 13, 5]),
        stack=st.sampled_from([1000, 55, 3]),
        early=st.sampled_from([8, 3, 2]),
    )
    def open(self, shuffle, style, minutes, stack, early):
        self.patch, self.scratch = pytest.MonkeyPatch(), transaction.atomic()
        self.scratch.__enter__()
        self.casino = Casino(self.patch, shuffle)
        self.time, self.people = self.casino.time, self.casino.join(*"ABCDEFGHI")
        made = {"style": style, "minutes": minutes, "starting_stack": stack, "teams": TEAMS, **PACE}
        self.night = Heats(self.casino, *self.people[1:early], host=self.people[0], **made)
        self.table, self.stack = self.night.table, stack * 100
        for number, person in enumerate(self.people[1:early]):
            self.table.do(person, "team", team=TEAMS[number % 3])
        self.night.order("start")
        self.ends_at, self.grace = self.time.now + minutes * 60_000, max(SHORTEST_MS - minutes * 60_000, 0)
        self.heat, self.is_final_called, self.is_over = 1, False, False
        self.regulars, self.last_heat_bet_in = range(early), 0
        self.look()
        self.tick()

    def send(self, person, kind, **fields):
        before = self.table.row.state_json
        assert self.table.ask(person, kind, **fields)["type"] == "ack" or self.table.row.state_json == before

    def look(self, resuming=False):
        self.table.look(resuming)
        self.row = self.table.row
        self.state = self.row.read_state()
        self.is_stopped = self.row.status == "paused" and not self.state.live_play and self.time.now >= self.state.due
        if self.state.evening.heat > self.heat:  # it has judged afresh that there is time, so nothing is excused
            self.heat, self.grace = self.state.evening.heat, 0
            assert not self.is_final_called, "a heat opened after the final was called"
        if not self.is_over:
            assert self.time.now <= self.ends_at + self.grace, "it ran late"
        self.is_over = self.state.evening.stage == "over"

    def tick(self):
        moment = max(self.time.now, self.table.next_look or 0)
        if self.state.evening.stage == "break" and self.row.status == "open":  # the looks between find nothing to do
            moment = max(moment, self.state.evening.break_ends_at)
        self.pass_time(moment - self.time.now)
        self.look()
        if self.state.live_play and self.last_heat_bet_in < self.heat:  # or most heats would place nobody
            self.last_heat_bet_in = self.heat
            self.bet([(who, ("player", "banker")[who % 2], 2 + who) for who in self.regulars])

    def bet(self, bets):
        for who, spot, part in bets if self.state.play else ():
            if account := Account.objects.filter(house=self.table.house, player=self.people[who]).first():
                chips = (account.balance or self.stack) // 100  # a latecomer gets theirs by betting
                self.send(self.people[who], "bet", stakes={spot: max(chips // part, 1) * 100})

    def pass_time(self, ms):
        self.time.now += ms
        if self.row.status == "paused" and not self.state.live_play:
            self.ends_at += ms

    @rule(
        bets=st.lists(st.tuples(anyone, st.sampled_from(["player", "banker"]), st.sampled_from([2, 5, 1])), min_size=3)
    )
    def play_a_hand(self, bets):
        while self.row.status == "open" and not (self.state.live_play and self.state.play.phase == "betting"):
            self.tick()
        self.bet(bets)
        while self.state.live_play:
            self.tick()

    @rule()
    def play_to_the_break(self):
        while self.row.status == "open" and self.state.evening.stage == "heat":
            self.tick()

    @rule(looks=st.integers(1, 12))
    def deal_a_little(self, looks):
        for _ in range(looks):
            self.tick()

    @rule(who=a_guest, there=st.booleans(), team=st.sampled_from(TEAMS))
    def come_or_go(self, who, there, team):
        invitations.enrol(self.table.pk, person := self.people[who])
        self.send(person, "team", team=team)
        (self.table.present.add if there else self.table.present.discard)(person)
        self.look()

    @rule(who=a_guest, by_host=st.booleans(), looks=st.sampled_from([0, 15, None]))
    def leave_the_game(self, who, by_host, looks):
        """And come back after so many looks, or never."""
        for leaving in (True,) if looks is None else (True, False):
            if by_host:
                self.send(self.people[0], "host", action="remove" if leaving else "readmit", player=self.people[who].pk)
            else:
                self.send(self.people[who], "withdraw", on=leaving)
            self.look()
            self.deal_a_little(looks if looks and leaving else 0)

    @rule(looks=st.integers(0, 14), minutes=st.sampled_from([0, 7]), skipping=st.booleans())
    def pause(self, looks, minutes, skipping):
        self.host_acts("pause")
        self.deal_a_little(looks)
        self.pass_time(minutes * 60_000 * self.is_stopped)
        if skipping:
            self.host_acts("skip_break")
        self.host_acts("resume")

    @rule(action=st.sampled_from(["skip_break", "skip_break", "finish"]))
    def host_acts(self, action):
        self.send(self.people[0], "host", action=action)
        self.is_final_called |= bool(self.table.row.ending)
        self.look()

    @rule()
    def cancel_the_round(self):
        with suppress(Refusal), lock_table(self.table.pk) as held:
            controls.cancel_round(held, "test")
            self.grace += BETTING_MS + 4 * STEP_MS  # the hand is played again
        self.look()

    @rule(outage=st.sampled_from([0, 100_000, 900_000]))
    def restart_the_dealer(self, outage):
        self.time.now += outage
        self.grace += outage
        self.look(resuming=True)

    @rule()
    def set_the_clock_back(self):
        self.time.now -= 3_600_000
        self.ends_at -= 3_600_000
        self.grace += BREAK_MS  # the longest wait, which starts again
        self.look()

    @invariant()
    def the_chips_add_up(self):
        house, state = self.table.house, self.table.state
        given, taken = (
            sum(Transfer.objects.filter(round=None, **{side: house}).values_list("amount", flat=True))
            for side in ("source", "target")
        )
        lost = sum(staked - returned for staked, returned in Round.objects.values_list("staked", "returned"))
        on_the_felt = Round.objects.filter(ended_at=None).aggregate(all=Sum("wagers__staked", default=0))["all"]
        held = {account.player_id: account.chips for account in Account.objects.filter(house=house)}
        assert sum(Account.objects.filter(house=house).values_list("balance", flat=True)) + on_the_felt == (
            given - taken - lost
        )
        assert all(entrant.chips == held[player] for player, entrant in state.party.still_in.items())

    @invariant()
    def the_points_add_up(self):
        evening, (points, teams) = self.table.state.evening, self.reckon()
        assert {player: scorer.points for player, scorer in evening.scorers.items()} == points
        assert evening.team_scores == pytest.approx(teams)

    def reckon(self):
        """By the rules, from the places that were kept of each heat."""
        points, teams = Counter(), defaultdict(float)
        for rows in Heat.objects.values_list("places", flat=True):
            members = defaultdict(list)
            for player, place, scored, chips, team in rows:
                assert place == 1 + sum(other[1] < place for other in rows)
                assert not chips or place == 1 + sum(other[3] > chips for other in rows)
                assert scored == floor(Fraction(100 * (len(rows) - place + 1), len(rows)) + Fraction(1, 2))
                points[player] += scored
                members[team].append(scored - sum(row[2] for row in rows) / len(rows))
            for team in members.keys() - {None}:
                teams[team] += sum(members[team]) / sqrt(len(members[team]))
        return dict(points), dict(teams)

    def teardown(self):
        if not hasattr(self, "table"):  # Hypothesis may end an example before it begins
            return
        try:
            for _ in range(1000):
                if self.row.status == "finished":
                    break
                self.tick()
            self.check_the_result(Tournament.objects.get())
        finally:
            transaction.set_rollback(True)
            self.scratch.__exit__(None, None, None)
            self.patch.undo()

    def check_the_result(self, result):
        assert list(Heat.objects.order_by("number").values_list("number", flat=True)) == [*range(1, self.heat + 1)]
        points, teams = self.reckon()
        places = {player: place for player, place, _ in result.places}
        assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
        assert dict(result.points) == {player: points[player] for player in places if points.get(player)}
        others = sorted(places.keys() - self.state.party.entrants.keys(), key=places.get)
        assert others == sorted(others, key=lambda player: -points[player])
        assert all(places[player] > len(places) - len(others) for player in others)
        assert {team["name"]: team["score"] for team in result.teams} == pytest.approx(
            {TEAMS[team]: score for team, score in teams.items()}, abs=0.501
        )
        self.the_chips_add_up()
        assert audit.run().problems == []


def test_an_evening_always_ends_in_time_and_adds_up(db):
    few = settings(max_examples=8, stateful_step_count=20, phases=[Phase.generate], deadline=None)
    run_state_machine_as_test(seed(1)(WholeEvening), settings=few)
