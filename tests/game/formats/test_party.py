"""The numbered rules of the party tournament in docs/guide/rules.md."""

import pytest

from table.game import gate
from table.game.formats.party import course, places, schedule
from table.game.refusals import Refusal
from table.game.state import Person

PLAYER_WINS, BANKER_WINS, TIE, BANKER_SIX = "9s 2c Kh 3d", "2s 9c 3h Kd", "9s 9c Kh Kd", "Ks 6c Kh Kd 5d"


class Evening:
    def __init__(self, casino, people="ABC", hands=8, **settings):
        self.casino = casino
        self.table, guests = casino.party(hands=hands, people=people, **settings)
        self.people = dict(zip(people, guests, strict=True))

    def hand(self, cards=TIE, **bets):
        """Those who are in and not named stake the minimum on Banker."""
        self.casino.stack(cards)
        minimum = self.table.until("betting")["terms"]["minimum"] // 100
        for name, who in self.people.items():
            if who.pk in self.party.still_in and (stakes := bets.get(name, {"banker": min(minimum, self.chips(name))})):
                self.table.bet(who, **stakes)
        return self.table.until("result")

    def ties(self, count):
        for _ in range(count):
            self.hand()

    def next_stage(self):
        return self.table.until("tournament")["party"]["stage"]

    def act(self, what, name, **options):
        who = self.people.get(name) or self.people.setdefault(name, *self.casino.join(name))
        try:
            self.table.transaction(lambda context: what(context, context.state.party, Person(who.pk, name), **options))
        except Refusal as refusal:
            return refusal.reason
        return None

    def chips(self, name):
        return int(self.table.chips(self.people[name]))

    @property
    def party(self):
        return self.table.state.party

    @property
    def places(self):
        return {name: places.places(self.party)[who.pk] for name, who in self.people.items()}


def test_1_no_commission_whole_chips_no_maximum_and_side_bets_up_to_the_minimum(casino):
    evening = Evening(casino, stack=100_000, side_bets=["big"], maximum=5)
    table, a = evening.table, evening.people["A"]
    evening.hand(BANKER_SIX, A={"banker": 90_001, "big": 1}, B={"banker": 2000, "big": 1999})
    assert [evening.chips(name) - 100_000 for name in "AB"] == [45_000 + 0, 1000 + 1079]
    evening.hand(BANKER_WINS)
    assert evening.chips("C") == 100_000 + 1000 + 2000
    table.until("betting")
    assert table.refusal(a, "bet", stakes={"banker": 500_000, "tie": 500_100}) == "above_maximum"


@pytest.mark.parametrize(
    ("stack", "hands", "minimums"),
    [
        (1000, 8, [20, 20, 50, 50, 100, 100, 200, 200, 200]),
        (1000, 14, [20] * 4 + [50] * 3 + [100] * 4 + [200] * 4),
        (39, 4, [1, 1, 3, 7, 7]),
    ],
)
def test_2_the_minimum_rises_and_a_play_off_stays_at_the_top(stack, hands, minimums):
    assert [schedule.minimum(stack * 100, hands, hand) // 100 for hand in range(hands + 1)] == minimums


def test_2_one_hand_at_least_the_minimum_or_all_that_is_left_and_side_bets_on_top(casino):
    evening = Evening(casino)
    evening.hand(PLAYER_WINS, A={"banker": 985})
    table, a, b = evening.table, evening.people["A"], evening.people["B"]
    table.until("betting")
    tries = [{"player": 1900}, {"player": 2000, "banker": 2000}, {"tie": 100}, {"player": 2000}, {"banker": 2000}]
    codes = ["below_minimum", "one_hand_only", "hand_first", None, "one_hand_only"]
    assert [table.refusal(b, "bet", stakes=stakes) for stakes in tries] == codes
    tries = [{"player": 1400, "tie": 100}, {"player": 1500}, {"tie": 100}]
    assert [table.refusal(a, "bet", stakes=stakes) for stakes in tries] == ["below_minimum", None, "insufficient_chips"]


def test_3_all_bets_are_turned_up_at_the_lock_with_time_to_read_them(casino):
    evening = Evening(casino, hands=4)
    evening.hand(PLAYER_WINS, A={"player": 100})
    evening.hand(TIE, A={"banker": 50}, B={"player": 980}, C={})
    locked = evening.table.frames("locked")[-1]
    shown = locked["open_bets"]
    assert [(bet["nickname"], bet["chips"], bet["stakes"], bet["automatic"]) for bet in shown["bettors"]] == [
        ("B", 98_000, {"player": 98_000}, False),
        ("A", 110_000, {"banker": 5000}, False),
        ("C", 98_000, {"banker": 5000}, True),
    ]
    assert [shown[who]["nickname"] for who in ("leader", "if_player", "if_banker")] == ["A", "B", "A"]
    assert evening.table.frames("card")[-4]["at"] - locked["at"] == 3 * 1200


def test_4_a_missed_hand_is_bet_on_banker_and_from_the_third_it_is_forfeited(casino):
    evening = Evening(casino, hands=24)
    stakes = [evening.hand(BANKER_WINS, A=bet)["bettors"] for bet in ({}, {}, {}, {}, {"player": 20}, {})]
    own = [next(bettor for bettor in bettors if bettor["nickname"] == "A") for bettors in stakes]
    assert [(*bettor["stakes"], bettor["returned"] / 100) for bettor in own] == [
        *[("banker", 40)] * 2,
        *[("forfeit", 0)] * 2,
        ("player", 0),
        ("banker", 40),
    ]


def test_5_the_broke_are_out_with_one_rebuy_and_the_hosts_grants_in_the_first_quarter(casino):
    evening = Evening(casino, hands=12, rebuys=True)
    assert evening.act(course.rebuy, "A") == "not_broke"
    evening.hand(BANKER_WINS, A={"player": 1000})
    evening.table.until("betting")
    assert evening.table.refusal(evening.people["A"], "ready") == "not_playing"
    assert (evening.act(course.rebuy, "A"), evening.chips("A")) == (None, 1000)
    assert evening.table.frames("tournament")[-1]["entry"]["how"] == "rebuy"
    evening.table.bet(evening.people["A"], player=1000)
    evening.table.until("result")
    assert (evening.act(course.rebuy, "A"), evening.act(course.rebuy, "A", granted=True)) == ("no_rebuy", None)
    evening.hand(BANKER_WINS, B={"player": evening.chips("B")})
    assert [evening.act(course.rebuy, "B", granted=granted) for granted in (False, True)] == ["no_rebuy"] * 2


def test_5_without_the_hosts_leave_there_is_no_rebuy(casino):
    evening = Evening(casino)
    evening.hand(BANKER_WINS, A={"player": 1000})
    assert evening.act(course.rebuy, "A") == "no_rebuy"


def test_6_the_final_is_for_six_and_anyone_level_with_the_sixth(casino):
    evening = Evening(casino, people="ABCDEFGHI")
    evening.hand(PLAYER_WINS, **{name: {"player": 100} for name in "ABCDE"}, H={"banker": 30}, I={"banker": 40})
    own = gate.own_places(evening.party)
    assert [own[evening.people[name].pk].from_cut / 100 for name in "AFI"] == [120, 0, -20]
    evening.ties(5)
    assert (evening.party.stage, evening.next_stage()) == ("opening", "final")
    assert [name for name, who in evening.people.items() if who.pk in evening.party.still_in] == [*"ABCDEFG"]
    assert (evening.places["H"], evening.places["I"], evening.chips("A")) == (8, 9, 1100)


def test_7_the_most_chips_wins_and_equals_below_share_a_place(casino):
    evening = Evening(casino, hands=4)
    evening.ties(3)
    evening.hand(PLAYER_WINS, C={"player": 200})
    assert evening.table.frames("locked")[-1]["open_bets"]["deciding"]
    assert (evening.next_stage(), evening.places) == ("over", {"C": 1, "A": 2, "B": 2})


@pytest.mark.parametrize(("rebuys", "hands_played"), [(False, 1), (True, 2)])
def test_7_the_last_with_chips_wins_once_no_rebuy_is_open(casino, rebuys, hands_played):
    evening = Evening(casino, rebuys=rebuys)
    evening.hand(BANKER_WINS, A={"player": 1000}, B={"player": 1000})
    evening.ties(hands_played - 1)
    assert (evening.next_stage(), evening.party.played, evening.places["C"]) == ("over", hands_played, 1)


@pytest.mark.parametrize(("decided", "second"), [(True, 2), (False, 1)])
def test_7_leaders_who_are_level_play_up_to_three_more_hands(casino, decided, second):
    evening = Evening(casino, hands=4)
    evening.hand(PLAYER_WINS, A={"player": 50}, B={"player": 50})
    evening.ties(3)
    assert (evening.next_stage(), len(evening.party.still_in)) == ("play_off", 2)
    evening.ties(0 if decided else 2)
    evening.hand(PLAYER_WINS if decided else TIE, B={"banker": 900})
    assert (evening.next_stage(), evening.places) == ("over", {"A": 1, "B": second, "C": 3})


def test_7_those_who_go_out_together_are_placed_by_their_chips_before(casino):
    evening = Evening(casino, people="ABCD")
    evening.hand(BANKER_WINS, A={"player": 1000}, B={"banker": 100})
    evening.hand(BANKER_WINS, B={"player": 1100}, C={"player": 1020}, D={"player": 1020})
    assert (evening.next_stage(), evening.places) == ("over", {"B": 1, "C": 2, "D": 2, "A": 4})


def test_8_a_latecomer_watches_or_is_let_in_less_the_missed_minimums_in_the_first_half(casino):
    evening = Evening(casino)
    evening.ties(2)
    [watcher] = casino.join("Watcher")
    evening.table.until("betting")
    assert evening.table.refusal(watcher, "bet", stakes={"player": 5000}) == "not_playing"
    assert (evening.act(course.admit, "D"), evening.chips("D")) == (None, 960)
    evening.table.until("locked")
    assert (evening.act(course.admit, "E"), evening.chips("E")) == (None, 910)
    assert evening.act(course.admit, "E") == "already_in"
    evening.hand()
    assert evening.act(course.admit, "F") == "too_late"


def test_someone_who_is_out_backs_someone_who_is_in_until_they_go_out_too(casino):
    evening = Evening(casino, people="ABCD")
    evening.hand(BANKER_WINS, A={"player": 1000})
    a, b, c = (evening.people[name].pk for name in "ABC")
    for backer, player in ((b, c), (a, a)):
        with pytest.raises(Refusal):
            course.back(evening.party, backer, player)
    evening.table.transaction(lambda context: course.back(context.state.party, a, b))
    members = [
        gate.Membership(gate.Holding(who, 0, {}), True, True, False) for who in evening.table.books.people.values()
    ]
    rows = gate.party_rows(evening.party, members)
    assert [(row.nickname, [fan.nickname for fan in row.backed_by]) for row in rows if row.backers] == [("B", ["A"])]
    evening.hand(BANKER_WINS, B={"player": 1020})
    assert evening.party.backing == {}
