"""The evening's numbered rules in their order, and then where they meet."""

from itertools import pairwise

import pytest

from table.game.context import GameContext
from table.game.formats.evening import points
from table.game.formats.party import scoring
from table.game.state import Evening, Scorer
from table.models import Heat, Tournament
from table.models.tables import PACES
from table.services.money import audit, evening_audit
from table.services.players import moderation
from table.services.tables import invitations
from tests.support.heats import BANKER_WINS, Heats


def test_1_a_heat_is_eight_sealed_hands_with_no_rebuy_or_cut_and_fresh_chips(started):
    night = started(*"ABCDEFG")
    night.hand(A=-1000, **dict.fromkeys("BCDEFG", 20), Host=500)
    assert (night.table.refusal(night["A"], "refill"), night.reason("grant_rebuy", night["A"])) == (
        "not_allowed",
        "no_rebuy",
    )
    night.until("break")
    hands = [step["terms"] for step in night.table.frames("betting")]
    assert [terms["minimum"] // 100 for terms in hands] == [20, 20, 50, 50, 100, 100, 200, 200]
    assert all(terms["sealed"] and terms["compulsory"] for terms in hands)
    assert len(night.table.state.party.still_in) == 7
    night.until("heat")
    assert {night.table.chips(person) for person in night.people} == {1000}
    night.table.until("result")
    assert night.table.play.terms.minimum == 2000


def test_2_whoever_is_not_there_enters_by_betting_in_the_first_half_with_less(casino):
    casino.stack(BANKER_WINS)
    night = Heats(casino, "Away", "Later")
    table, (newcomer,) = night.table, casino.join("New")
    table.present = {night.host}
    table.look()
    night.order("start")
    assert list(table.state.party.entrants) == [night.host.pk]
    for _ in range(3):
        night.hand(Host=50)
    table.until("betting")
    invitations.enrol(table.pk, newcomer)
    assert night.evening.late_stack == 91_000
    before = table.row.state_json
    wrong = [{"banker": 91_100}, {"banker": 100}, {"tie": 100}, {"banker": 5050}]
    assert [table.refusal(newcomer, "bet", stakes=each) for each in wrong] == [
        "insufficient_chips",
        "below_minimum",
        "hand_first",
        "bad_request",
    ]
    assert table.row.state_json == before
    assert [table.bet(person, player=60)["balance"] for person in (newcomer, night["Away"])] == [85_000, 85_000]
    table.until("betting")
    assert (night.evening.late_stack, table.refusal(night["Later"], "bet", stakes={"banker": 10_000})) == (
        0,
        "not_playing",
    )
    table.present = set(night.people)
    night.until("heat")
    assert night["Later"].pk in table.state.party.entrants


def test_3_points_go_by_place_and_add_up(started):
    assert list(scoring.points_for({player: player for player in range(1, 9)}).values()) == [
        100,
        88,
        75,
        63,
        50,
        38,
        25,
        13,
    ]
    night = started(*"ABCDE", "Idle")
    night.hand(Host=500, A=100, B=100, C=-1000, D=-20, E=20)
    night.hand(D=-980, E=-1020)
    assert set(night.rows("points").values()) == {0}
    night.until("break")
    first = {"Host": (1, 100), "A": (2, 83), "B": (2, 83), "E": (4, 50), "D": (5, 33), "C": (6, 17), "Idle": (None, 0)}
    assert night.rows("place", "points") == first
    night.heat(C=300, Host=20)
    assert list(night.rows("place", "points", "moved").items())[:2] == [("Host", (1, 150, 0)), ("C", (2, 117, 4))]
    assert [len(heat.places) for heat in Heat.objects.order_by("number")] == [6, 2]
    own = night.table.steps("evening")[-1].private[str(night["C"].pk)]
    assert (own["heat_place"], own["heat_of"], own["heat_points"], own["place"], own["of"]) == (1, 2, 100, 2, 6)


@pytest.mark.parametrize(("pace", "seconds"), [("standard", 25), ("speed", 10)])
def test_4_a_break_lasts_its_time_unless_it_is_skipped_or_held(casino, started, pace, seconds):
    night = started("A", **PACES[pace])
    assert night.reason("skip_break") == "no_break"
    lengths = []
    for order in (None, "skip_break", "pause"):
        night.until("break")
        began = casino.time.now
        if order:
            night.order(order)
        if order == "pause":
            night.table.look()
            casino.time.now += 100_000
            night.table.look()
            night.order("resume")
        night.table.look()
        while night.evening.stage == "break":
            night.tick()
        lengths.append((casino.time.now - began) / 1000)
    assert lengths == [seconds, 0, 100 + seconds]


@pytest.mark.parametrize(("minutes", "style", "heats"), [(5, "mini", 1), (20, "mini", 3), (30, "big", 3)])
def test_5_it_ends_in_time_with_every_window_run_out_and_always_has_one_heat(casino, minutes, style, heats):
    night = Heats(casino, "A", minutes=minutes, style=style)
    night.order("start")
    began = casino.time.now
    while night.table.row.status != "finished":
        night.tick()
        if (play := night.table.state.live_play) and play.phase == "betting":
            for person, spot in zip(night.people, ("player", "banker"), strict=True):
                night.table.ask(person, "bet", stakes={spot: play.terms.minimum})
    assert Heat.objects.count() == heats
    assert heats == 1 or casino.time.now - began <= minutes * 60_000
    assert audit.run().problems == []


def test_5_a_pause_stops_the_clock_an_outage_does_not_and_the_host_can_call_the_final(casino, started):
    night = started("A", minutes=20)
    ends_at = night.evening.ends_at
    night.hand(Host=20, A=50)
    night.order("pause")
    night.table.look()
    casino.time.now += 3_600_000
    night.order("resume")
    night.table.look()
    assert night.evening.ends_at == ends_at + 3_600_000
    night.until("break")
    assert night.evening.heats == 3
    night.order("finish")
    night.table.look()
    assert (night.table.row.ending, night.evening.heats) == ("final", 1)
    night.order("finish", on=False)
    night.table.look()
    assert night.evening.heats == 3
    casino.time.now += 600_000
    night.table.look(resuming=True)
    assert (night.evening.stage, night.table.row.ending) == ("final", "")
    night.hand(Host=500, A=-100)
    night.order("finish")
    night.until("over")
    assert (Tournament.objects.get().hands, night.rows("place")) == (9, {"Host": 1, "A": 2})


@pytest.mark.parametrize(
    ("scorers", "finalists"),
    [
        ([(500, 9), (400, 8), (300, 7), (200, 6), (100, 5), (90, 3), (80, 1), (70, 0)], [0, 1, 2, 3, 4, 6]),
        ([(500, 1), (400, 2), (300, 3), (200, 4), (100, 5), (100, 9), (80, 7), (70, 6)], [0, 1, 2, 3, 4, 5, 7]),
        ([(500, 9), (400, 8), (300, 7), (200, 6), (100, 5), (90, 1), (80, 1), (90, 1)], [0, 1, 2, 3, 4, 5, 7]),
        ([(500, 1), (400, 2), (300, 3), (200, 4), (100, 5), (90, 0)], [0, 1, 2, 3, 4]),
        ([(50, 2), (100, 1)], [1, 0]),
    ],
)
def test_6_the_final_is_for_five_by_points_and_the_best_of_the_rest_in_the_last_heat(scorers, finalists):
    evening = Evening(0, scorers={player: Scorer(scored, 0, place) for player, (scored, place) in enumerate(scorers)})
    assert points.heading_for_final(evening) == finalists


def test_6_a_finalists_stack_follows_their_points_down_to_half():
    evening = Evening(0, scorers={player: Scorer(scored) for player, scored in enumerate((300, 200, 151, 20))})
    assert list(points.final_stacks(evening, 100_000).values()) == [100_000, 66_600, 50_300, 50_000]


def test_7_the_finalists_come_first_in_its_order_and_the_others_follow_by_points(started):
    night = started(*"ABCDEFG")
    night.order("finish")
    night.heat(**{name: 500 - 10 * number for number, name in enumerate(["Host", *"ABCDEFG"])})
    night.until("final")
    table = night.table
    assert [table.chips(night[name]) for name in ("Host", "A", "D", "E")] == [1000, 880, 500, 500]
    table.until("betting")
    assert table.refusal(night["F"], "bet", stakes={"banker": 2000}) == "not_playing"
    table.do(night["F"], "back", player=night["E"].pk)
    night.hand(Host=-1000, E=500)
    night.hand(E=1000)
    night.until("over")
    assert [step["terms"]["minimum"] // 100 for step in table.frames("betting")[8:]] == [20, 50, 100, 200]
    assert list(night.rows("place", "points").items()) == [
        ("E", (1, 38)), ("A", (2, 88)), ("B", (3, 75)), ("C", (4, 63)), ("D", (5, 50)), ("Host", (6, 100)),
        ("F", (7, 25)), ("G", (8, 13)),
    ]  # fmt: skip
    assert (table.row.status, night.rows("backers")["E"]) == ("finished", 1)
    night.order("play_again")
    assert (table.row.status, table.state.evening, set(night.rows("points").values())) == ("waiting", None, {0})


def test_someone_who_withdraws_keeps_their_points_for_their_return_and_someone_banned_is_no_finalist(started):
    night = started("A", "B")
    night.heat(Host=20, A=500, B=400)
    night.table.do(night["A"], "withdraw")
    assert night.rows("place") == {"B": 1, "Host": 2, "A": None}
    night.table.do(night["A"], "withdraw", on=False)
    moderation.set_banned("op", night["B"], True)
    night.order("finish")
    night.until("final")
    assert night.table.state.evening.finalists == [night["A"].pk, night.host.pk]


def test_an_evening_in_which_nobody_bets_or_one_alone_does_still_ends(started):
    for host, bets in (("Host", {}), ("Other", {"Other": 20})):
        night = started(f"Guest of {host}", minutes=5, host=host)
        night.heat(**bets)
        night.until("over")
        assert [row[:2] for row in night.table.row.tournaments.get().places] == [[night.host.pk, 1]] * len(bets)


def test_a_restart_forgets_the_heats_and_computers_play_a_whole_evening(casino, caplog):
    night = Heats(casino, minutes=15)
    night.order("add_computer", text="tactician")
    night.order("start")
    night.until("break")
    night.order("restart")
    assert not Heat.objects.exists()
    night.order("start")
    night.hand()
    for _ in range(4):
        night.order("add_computer")
    night.until("over")
    assert [len(heat.places) for heat in Heat.objects.order_by("number")] == [1, 5]
    assert (len(Tournament.objects.get().places), audit.run().problems, caplog.text) == (5, [], "")


def test_a_finalist_who_withdraws_leaves_no_gap_in_the_places(started):
    night = started("A", "B")
    night.heat(Host=20, A=500, B=100)
    night.order("finish")
    night.until("final")
    night.table.do(night["A"], "withdraw")
    night.until("over")
    assert (night.rows("place"), list(evening_audit.problems())) == ({"B": 1, "Host": 2, "A": None}, [])


def test_a_call_for_the_final_that_comes_late_does_not_end_it(started):
    night = started("A", minutes=5)
    night.heat(Host=20, A=500)
    night.until("final")
    night.order("finish", to_final=True)
    assert night.table.row.ending == ""


def test_a_crowds_result_and_next_heat_are_begun_early_by_the_time_that_they_take(started, monkeypatch):
    monkeypatch.setattr(GameContext, "head_start_ms", 160)
    night = started("A")
    night.heat(Host=20, A=50)
    cards, result = night.table.frames("card")[:4], night.table.frames("result")[0]
    waits = [after["at"] - before["at"] for before, after in pairwise([*cards, result])]
    assert [wait % 1200 for wait in waits] == [0, 0, 0, 1040]
    ends_at = night.evening.break_ends_at
    night.until("heat")
    assert night.table.frames("betting")[-1]["at"] == ends_at - 160
