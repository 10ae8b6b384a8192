"""The evening's numbered rules, in their order, and then its teams and its prize draw."""

from itertools import pairwise

import pytest

from table.game.context import GameContext
from table.game.formats.evening import points
from table.game.formats.party import scoring
from table.game.state import Evening, Scorer
from table.models import Heat, Tournament
from table.models.tables import PACES
from table.services.money import audit, evening_audit
from table.services.play import snapshots
from table.services.players import moderation
from table.services.status import standings
from table.services.tables import invitations
from table.services.tournaments import prize_draw
from tests.support.heats import BANKER_WINS, Heats


@pytest.fixture
def started(casino):
    def start(*guests, **settings):
        casino.stack(BANKER_WINS)
        night = Heats(casino, *guests, **settings)
        night.order("start")
        return night

    return start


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


@pytest.mark.parametrize(("minutes", "style", "heats"), [(5, "mini", 1), (20, "mini", 3), (30, "big", 2)])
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


def test_a_teams_score_is_its_margin_over_the_mean_by_the_root_of_its_size_and_stays_when_a_member_leaves(started):
    night = started(*"ABCD", teams=["Red", "Blue", "Empty"])
    for name, team in zip(["Host", *"ABC"], ["red", "Red", "Red", "Blue"], strict=True):
        night.table.do(night[name], "team", team=team)
    night.hand(Host=500, A=400, B=100, C=300, D=200)
    assert night.table.ask(night["B"], "team", team="Blue")["reason"] == "team_in_play"
    night.until("break")
    # Points 100, 80 and 20 against 60 and 40, whose mean is 60: 20 / sqrt(3), and 0.
    assert night.teams == [("Red", 1, 12), ("Blue", 2, 0), ("Empty", None, 0)]
    night.table.do(night.host, "team", team="Blue")
    night.order("finish")
    assert (night.teams[0], night.rows("team")["Host"], night.rows("team")["D"]) == (("Red", 1, 12), "Blue", None)
    night.until("over")
    night.order("set_teams", text="Green")
    assert (night.teams, night.rows("team")["A"]) == ([("Red", 1, 12), ("Blue", 2, 0)], "Red")


def test_a_party_with_teams_counts_as_one_heat_and_teams_are_dealt_out_evenly(casino):
    casino.stack(BANKER_WINS)
    night = Heats(casino, *"ABCD")
    night.order("next_game", format="party", tournament_rounds=4)
    night.order("set_teams", text=" Sales ;R&D,, sales", rule="dealt")
    invitations.enrol(night.table.pk, late := casino.join("E")[0])
    assert sorted(night.rows("team").values()) == ["R&D"] * 3 + ["Sales"] * 3
    assert (
        night.table.ask(late, "team", team={"Sales": "R&D", "R&D": "Sales"}[night.rows("team")["E"]])["reason"]
        == "teams_are_set"
    )
    assert [night.reason("set_teams", text=text) for text in ("Fuckers", "x" * 25, ",".join(map(str, range(51))))] == [
        "team_rude",
        "team_long",
        "team_many",
    ]
    night.order("set_team", night["A"], text="Sales")
    night.order("set_team", night["B"], text="R&D")
    night.order("start")
    assert night.reason("set_teams", text="Other") == "teams_in_play"
    night.hand(A=100, B=50)
    assert night.teams == [("Sales", 1, 25), ("R&D", 2, -25)]


def test_no_sealed_stake_shows_in_points_or_team_scores(started):
    night = started("A", "B", teams=["Red", "Blue"], team_rule="dealt")
    night.heat(Host=20, A=50, B=100)
    night.until("heat")
    night.hand(Host=20, A=50, B=100)
    night.table.until("betting")

    def seen():
        return standings.of_table(night.table.pk), snapshots.admit(night.table.pk, [None], 0).public

    before = seen()
    night.table.bet(night["A"], player=777, tie=5)
    assert seen() == before


def test_the_draw_has_a_ticket_for_each_heat_or_game_played_and_nobody_is_drawn_twice(started):
    night = started("A", "B", "Idle")
    night.order("add_computer")
    night.heat(Host=20, A=20, B=20)
    assert night.reason("draw_prize") == "not_over"
    night.until("heat")
    night.order("finish")
    night.heat(A=20, B=20)
    night.until("over")
    night.order("next_game", format="party", tournament_rounds=4)
    tickets = prize_draw.tickets(night.table.row, Tournament.objects.get())
    assert tickets == {night.host.pk: 1, night["A"].pk: 2, night["B"].pk: 2}
    night.order("draw_prize")
    [first] = standings.of_table(night.table.pk)["draws"]

    night.order("play_again")
    night.order("start")
    night.hand(Host=20)
    night.order("finish")
    night.table.until("table")
    tickets[night.host.pk] += 1
    del tickets[first["player"]]
    assert prize_draw.tickets(night.table.row, Tournament.objects.get(number=2)) == tickets
    assert [night.reason("draw_prize") for _ in range(3)] == [None, None, "no_tickets"]
    assert sorted(player for result in Tournament.objects.all() for player in result.draws) == [
        person.pk for person in night.people[:3]
    ]


def test_withdrawing_gives_up_the_heat_and_spares_no_team(started):
    night = started("A", "B", teams=["Red", "Blue"])
    for name, team in (("A", "Red"), ("B", "Blue")):
        night.table.do(night[name], "team", team=team)
    night.hand(Host=20, A=500, B=100)
    night.table.until("betting")
    night.table.do(night["A"], "withdraw")
    night.table.do(night["A"], "withdraw", on=False)
    assert night.table.refusal(night["A"], "bet", stakes={"banker": 2000}) == "not_playing"
    night.table.do(night["A"], "withdraw")
    night.until("break")
    assert (night.rows("place"), night.teams) == ({"B": 1, "Host": 2, "A": None}, [("Blue", 1, 33), ("Red", 2, -34)])
    night.table.do(night["A"], "withdraw", on=False)
    assert (night.rows("points")["A"], list(evening_audit.problems())) == (33, [])


def test_a_finalist_who_withdraws_leaves_no_gap_in_the_places(started):
    night = started("A", "B")
    night.heat(Host=20, A=500, B=100)
    night.order("finish")
    night.until("final")
    night.table.do(night["A"], "withdraw")
    night.until("over")
    assert (night.rows("place"), list(evening_audit.problems())) == ({"B": 1, "Host": 2, "A": None}, [])


def test_someone_who_has_played_a_hand_cannot_join_or_leave_a_team_until_the_break(started):
    night = started("A", teams=["Red", "Blue"])
    night.table.do(night["A"], "team", team="Red")
    night.table.do(night["A"], "team", team="Blue")
    night.hand(Host=20)
    assert night.table.ask(night.host, "team", team="Red")["reason"] == "team_in_play"
    assert night.table.ask(night["A"], "team", team="")["reason"] == "team_in_play"


def test_saving_the_teams_again_keeps_a_name_with_a_comma(casino):
    night = Heats(casino, "A", teams=["Sales, EMEA"], team_rule="dealt")
    for change in ({"text": "Sales, EMEA"}, {"rule": "choice"}, {"text": "Sales, EMEA\r\nLegal\n"}):
        night.order("set_teams", **change)
        assert night.rows("team")["A"] == "Sales, EMEA"
    assert night.table.row.teams == ["Sales, EMEA", "Legal"]


def test_a_call_for_the_final_that_comes_late_does_not_end_it(started):
    night = started("A", minutes=5)
    night.heat(Host=20, A=500)
    night.until("final")
    night.order("finish", to_final=True)
    assert night.table.row.ending == ""


@pytest.mark.parametrize(
    ("model", "field", "path", "problem"),
    [
        (Heat, "places", (0, 3), "more chips than their last hand"),
        (Heat, "places", (0, 1), "the place does not follow"),
        (Heat, "places", (0, 2), "the points do not follow"),
        (Tournament, "points", (0, 1), "points, the heats make 100"),
        (Tournament, "teams", (0, "score"), "the teams' scores do not follow"),
    ],
)
def test_the_audit_notices_a_changed_heat_or_result(started, model, field, path, problem):
    night = started("A", minutes=5, teams=["Red", "Blue"], team_rule="dealt")
    night.heat(Host=20, A=500)
    night.until("over")
    assert list(evening_audit.problems()) == []
    stored = getattr(model.objects.get(), field)
    stored[path[0]][path[1]] += 1
    model.objects.update(**{field: stored})
    assert problem in next(evening_audit.problems())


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
