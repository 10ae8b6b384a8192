import pytest
from django.db import transaction
from django.db.models import Sum
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from table.models import Account, Round
from table.services.money import audit
from tests.support.casino import Casino

ACTIONS = ["bank", "cover", "banco", "pass", "draw", "stand", "show"]
anyone = st.integers(0, 3)
amounts = st.sampled_from([1, 10, 33, 400, 1500])


class Evening(RuleBasedStateMachine):
    results = 0

    @initialize(seed=st.integers(0, 999), bound=st.booleans())
    def open(self, seed, bound):
        self.patch, self.scratch = pytest.MonkeyPatch(), transaction.atomic()
        self.scratch.__enter__()
        self.casino = Casino(self.patch, seed)
        self.table = self.casino.table(style="chemin", seats=3, bound_banker=bound)
        self.people = self.casino.join("A", "B", "C", "D")
        for person in self.people:
            self.table.do(person, "sit")
        self.table.until("turn")

    def send(self, person, action, chips):
        before = self.table.row.state_json
        answer = self.table.ask(person, action, **({"amount": chips * 100} if action in ("bank", "cover") else {}))
        assert answer["type"] == "ack" or self.table.row.state_json == before

    @rule(moves=st.lists(st.tuples(st.sampled_from([0, 0, 0, 1, 2]), amounts), min_size=1, max_size=5))
    def take_turns(self, moves):
        for option, chips in moves:
            for _ in range(15):
                if self.table.play and (turn := self.table.play.turn):
                    person = next(person for person in self.people if person.pk == turn.person.id)
                    self.send(person, turn.options[option % len(turn.options)], chips)
                    break
                self.let_the_clock_run_out()

    @rule(who=anyone, action=st.sampled_from(ACTIONS), chips=amounts)
    def try_anything(self, who, action, chips):
        if self.table.play:
            self.send(self.people[who], action, chips)

    @rule(who=anyone, action=st.sampled_from(["sit", "sit", "leave"]))
    def come_or_go(self, who, action):
        self.table.do(self.people[who], action)

    @rule()
    def let_the_clock_run_out(self):
        self.casino.time.now = max(self.casino.time.now, self.table.state.due)
        self.table.look()

    @rule(outage=st.sampled_from([0, 100_000]))
    def restart(self, outage):
        before = self.table.state
        self.casino.time.now += outage
        self.table.look(resuming=True)
        if before.play and before.play.turn and before.due > self.casino.time.now - outage:
            after = self.table.state
            assert (after.circle, after.play.dealt) == (before.circle, before.play.dealt)
            assert after.play.turn.person == before.play.turn.person

    @invariant()
    def chips_plus_bank_plus_cut_never_change(self):
        state = self.table.state
        covers = sum(amount for _, amount in state.circle.covers) if state.live_play else 0
        cut = sum(played.staked - played.returned for played in Round.objects.all())
        assert Account.objects.aggregate(all=Sum("balance"))["all"] + covers + cut == 400_000

    def teardown(self):
        try:
            Evening.results += len(self.table.frames("result"))
            self.table.watched = False
            for _ in range(80):
                self.table.look()
                self.casino.time.now = self.table.next_look or 0
                if self.table.next_look is None:
                    break
            assert self.table.next_look is None, "the table is stuck"
            assert self.table.row.bank.balance == 0
            assert audit.run().problems == []
        finally:
            transaction.set_rollback(True)
            self.scratch.__exit__(None, None, None)
            self.patch.undo()


def test_whatever_people_do_no_chip_is_lost_and_the_table_never_sticks(db):
    run_state_machine_as_test(Evening, settings=settings(max_examples=20, stateful_step_count=25))
    assert Evening.results > 5
