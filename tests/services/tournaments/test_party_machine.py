"""Whatever people do, a party tournament ends with every place given and the chips adding up."""

from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Sum
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from table.game.refusals import Refusal
from table.models import Account, Member, Round, Tournament, Transfer
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.players import erasure, moderation
from table.services.status import standings
from table.services.tables import computer_roster, controls, invitations
from tests.support.casino import Casino

anyone = st.integers(0, 8)


class Party(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 999),
        style=st.sampled_from(["mini", "big"]),
        hands=st.sampled_from([4, 5, 9]),
        stack=st.sampled_from([3, 55, 1000]),
        early=st.sampled_from([2, 3, 8]),
    )
    def open(self, seed, style, hands, stack, early):
        self.patch, self.scratch = pytest.MonkeyPatch(), transaction.atomic()
        self.scratch.__enter__()
        self.casino = Casino(self.patch, seed)
        self.host, *_ = self.people = self.casino.join(*"ABCDEFGHI")
        made = {"style": style, "tournament_rounds": hands, "starting_stack": stack, "rebuys": seed % 2}
        self.table = self.casino.at(invitations.host_table(self.host, name="Party", format="party", **made))
        for person in self.people[1:early]:
            invitations.enrol(self.table.pk, person)
        self.table.do(self.host, "host", action="start")
        self.table.until("betting")

    def send(self, person, kind, **fields):
        before = self.table.row.state_json
        assert self.table.ask(person, kind, **fields)["type"] == "ack" or self.table.row.state_json == before

    def look(self, resuming=False):
        self.casino.time.now = max(self.casino.time.now, self.table.next_look or 0)
        self.table.look(resuming)

    @rule(bets=st.lists(st.tuples(anyone, st.sampled_from(["player", "banker"]), st.sampled_from([1, 1, 2, 5]))))
    def play_a_hand(self, bets):
        for who, spot, part in bets:
            if account := Account.objects.filter(house=self.table.house, player=self.people[who]).first():
                self.send(self.people[who], "bet", stakes={spot: max(account.balance // 100 // part, 1) * 100})
        number = self.table.play.id
        while self.table.row.status == "open" and not (self.table.play and self.table.play.id > number):
            self.look()

    @rule(looks=st.integers(1, 4))
    def deal_a_little(self, looks):
        for _ in range(looks):
            self.look()

    @rule(who=anyone, kind=st.sampled_from(["undo", "clear", "ready", "refill", "withdraw"]))
    def fidget(self, who, kind):
        self.send(self.people[who], kind)

    @rule(
        who=anyone,
        action=st.sampled_from(["admit", "admit", "grant_rebuy", "remove", "remove", "readmit", "readmit", "finish"]),
    )
    def host_acts(self, who, action):
        invitations.enrol(self.table.pk, self.people[who])
        self.send(self.host, "host", action=action, player=self.people[who].pk)

    @rule(who=st.integers(1, 8), banned=st.booleans())
    def depart(self, who, banned):
        with suppress(ValidationError):
            moderation.set_banned("test", self.people[who], True) if banned else erasure.delete(self.people[who])

    @rule(computer=st.booleans())
    def meddle(self, computer):
        with suppress(Refusal), lock_table(self.table.pk) as transaction:
            (computer_roster.add if computer else controls.cancel_round)(transaction, "test")

    @rule(outage=st.sampled_from([0, 100_000, -3_600_000]))
    def restart(self, outage):
        self.casino.time.now += outage
        self.table.look(resuming=True)

    @invariant()
    def the_chips_add_up(self):
        mine = {"house": self.table.house}
        given, taken = (
            Transfer.objects.filter(round=None, **{side: self.table.house}).aggregate(all=Sum("amount", default=0))[
                "all"
            ]
            for side in ("source", "target")
        )
        lost = sum(played.staked - played.returned for played in Round.objects.all())
        on_the_felt = Round.objects.filter(ended_at=None).aggregate(all=Sum("wagers__staked", default=0))["all"]
        assert Account.objects.filter(**mine).aggregate(all=Sum("balance"))["all"] + on_the_felt == given - taken - lost

    def teardown(self):
        if not hasattr(self, "table"):  # Hypothesis may end an example before it begins
            return
        try:
            for _ in range(400):
                self.look()
                if self.table.row.status == "finished":
                    break
            kept = Tournament.objects.get().places
            entered = Member.objects.inside().unbanned().filter(playing=True, sits_out=False, has_bet=True)
            bettors = set(Member.objects.filter(has_bet=True).values_list("player", flat=True))
            assert bettors >= {player for player, _, _ in kept} >= set(entered.values_list("player", flat=True))
            assert all(place == 1 + sum(other < place for _, other, _ in kept) for _, place, _ in kept)
            balances = dict(Account.objects.filter(house=self.table.house).values_list("player", "balance"))
            rows = [row for row in standings.of_table(self.table.pk)["rows"] if row["place"]]
            rows = [row for row in rows if not row.get("removed")]  # an account deleted after the end has been emptied
            assert all(row["chips"] == balances[row["player"]] and not row["chips"] % 100 for row in rows)
            assert audit.run().problems == []
        finally:
            transaction.set_rollback(True)
            self.scratch.__exit__(None, None, None)
            self.patch.undo()


def test_a_party_tournament_always_ends_with_every_place_given(db):
    run_state_machine_as_test(
        Party, settings=settings(max_examples=14, stateful_step_count=14, phases=[Phase.generate])
    )
