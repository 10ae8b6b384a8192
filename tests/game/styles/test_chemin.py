"""The numbered rules of docs/guide/rules.md."""

import json

import pytest

from tests.support import view
from tests.support.chemin import BANKER_WINS, PUNTER_WINS, TIE, Game


@pytest.fixture
def game(casino):
    return Game(casino)


def test_1_the_bank_is_offered_round_the_seats_within_the_limits(game):
    game.play("A pass")
    assert [game.answer("B", "bank", chips) for chips in (9, 501, None)] == [
        "below_minimum",
        "above_maximum",
        "bad_request",
    ]
    assert game.table.refusal(game.people["C"], "bank", amount=5000) == "not_your_turn"
    game.play("B bank 100")
    assert game.chips == [1000, 900, 1000, 100]


def test_1_limits_bind_only_a_fresh_bank_and_banco_is_exact_and_needs_the_balance(game):
    game.coup(BANKER_WINS, "A bank 499, B banco")
    game.play("A bank")
    assert game.answer("B", "banco") == "insufficient_chips"
    game.play("B pass, C banco")
    assert game.chips == [501, 501, 26.95, 973.05]


def test_1_with_no_bank_the_round_is_cancelled(game):
    game.play("A pass, B pass, C pass")
    assert game.table.until("cancelled")


def test_2_covers_never_exceed_the_bank_and_banco_returns_them(game):
    game.play("A bank 100")
    assert game.answer("B", "cover", 101) == "above_maximum"
    game.play("B cover 100")
    assert game.turn().options == ("banco", "pass")
    game.play("C banco")
    assert game.chips == [900, 1000, 900, 100]


def test_2_whoever_lost_a_banco_is_asked_first(game):
    game.coup(BANKER_WINS, "A bank 100, B pass, C banco")
    game.play("A bank, C pass, B cover 5")
    assert game.table.until("locked")


def test_2_an_uncovered_bank_goes_back_and_the_offer_moves_on(game):
    game.play("A bank 100, B pass, C pass")
    game.table.until("cancelled")
    assert (game.chips, game.turn().person.nickname) == ([1000, 1000, 1000, 0], "B")


@pytest.mark.parametrize(("covers", "punter"), [("B cover 10, C cover 11", "C"), ("B cover 10, C cover 10", "B")])
def test_3_the_first_highest_coverer_alone_sees_the_player_hand(game, covers, punter):
    game.casino.stack("2s 4c 3h Kd 6d 7d")
    game.play(f"A bank 100, {covers}")
    assert game.turn().person.nickname == punter
    [(player, peek)] = game.table.steps("turn")[-1].private.items()
    assert (int(player), peek["cards"]) == (game.people[punter].pk, ["2s", "3h"])
    public = json.dumps([game.table.frames()[1:], view.current_round(game.table.play)])
    assert not any(f'"{card}"' in public for card in ["2s", "4c", "3h", "Kd"])


def test_3_a_natural_is_shown_at_once_and_ends_the_coup(game):
    game.coup(BANKER_WINS, "A bank 100, B banco")
    assert [frame["card"] for frame in game.table.frames("card")] == ["9c", "Kd", "2s", "3h"]
    assert len(game.table.frames("turn")) == 2


@pytest.mark.parametrize(("first", "legal"), [("4s", {"draw"}), ("5s", {"draw", "stand"}), ("6s", {"stand"})])
@pytest.mark.parametrize("action", ["draw", "stand"])
def test_4_the_punter_chooses_only_on_5_but_every_turn_looks_the_same(game, first, legal, action):
    game.casino.stack(f"{first} 4c Kh Kd 6d 7d")
    game.play("A bank 100, B banco")
    game.turn()
    turn, steps = game.table.frames("turn")[-1], len(game.table.steps())
    assert (turn["options"], turn["at"] - game.table.frames("locked")[0]["at"]) == (["draw", "stand"], 3600)
    assert game.answer("B", action) == (None if action in legal else "illegal_choice")
    assert len(game.table.steps()) == steps + (action in legal)


def test_4_and_5_the_third_card_is_face_up_and_the_punters_own_come_last(game):
    game.coup("2s 7c 3h Kd 6d 2d", "A bank 100, B banco, B draw, A show, A draw")
    assert [frame["card"] for frame in game.table.frames("card")] == ["6d", "7c", "Kd", "2d", "2s", "3h"]


@pytest.mark.parametrize(("banker", "third", "chooses"), [("3c", "9d", True), ("5c", "4d", True), ("4c", "4d", False)])
def test_5_a_bound_banker_chooses_in_two_cases_only(casino, banker, third, chooses):
    game = Game(casino, bound_banker=True)
    game.coup(f"2s {banker} Kh Kd {third} 2d", "A bank 100, B banco, B draw, A show" + ", A stand" * chooses)
    assert len(game.table.frames("card")) == (5 if chooses else 6)


def test_6_a_winning_punter_is_paid_from_the_bank_and_the_shoe_moves_on(game):
    game.coup(PUNTER_WINS, "A bank 100, B cover 30, C cover 20")
    assert (game.chips, game.turn().person.nickname) == ([950, 1030, 1020, 0], "B")


def test_6_covers_join_a_winning_bank_less_the_cut_rounded_down(game):
    game.coup(BANKER_WINS, "A bank 11, B banco")
    game.coup(BANKER_WINS, "A bank, B banco")
    assert game.chips == [989, 967.55, 1000, 41.83]  # 21.45 is cut by 1.0725, which rounds down to 1.07


def test_6_a_tie_returns_the_covers_and_the_banker_may_go_on(game):
    game.coup(TIE, "A bank 100, B banco")
    assert (game.chips, game.turn().person.nickname) == ([900, 1000, 1000, 100], "A")


def test_6_a_bank_taken_out_is_offered_at_its_amount_and_then_afresh(game):
    game.coup(BANKER_WINS, "A bank 100, B banco")
    game.play("A pass, B pass, C bank 10")
    assert game.chips == [1095, 900, 805, 195]
    game.coup(TIE, "A cover 1, B pass")
    game.play("C pass, A pass, B pass, A bank 10")
    assert game.chips == [1085, 900, 1000, 10]


def test_7_a_clock_that_runs_out_passes_plays_by_the_rules_and_takes_the_bank_out(game):
    game.coup("5s 3c Kh Kd 7d 5d", "A bank 100, B banco")
    assert [frame["action"] for frame in game.table.frames("choice")][2:] == ["draw", "show", "draw"]
    game.table.until("choice")
    assert game.chips == [1095, 900, 1000, 0]


def test_three_timeouts_in_a_row_lose_the_seat_to_whoever_waits(casino):
    game = Game(casino, seats=3)
    game.table.do(game.people["D"], "sit")
    for _ in range(3):
        assert game.turn().person.nickname == "A"
        game.table.until("choice")
        game.play("B pass, C pass")
    assert game.turn().person.nickname == "D"


def test_one_player_alone_is_told_to_wait_and_cannot_bet_on_the_felt(game):
    game.turn()
    assert game.table.refusal(game.people["D"], "bet", stakes={"player": 1000}) == "not_allowed"
    assert game.table.refusal(game.people["D"], "pledge", pledge="a" * 64) == "not_seated"
    for name in "AB":
        game.table.do(game.people[name], "leave")
    assert game.table.until("seats")["call"]["code"] == "need_players"


def seats(game):
    return view.circle(game.table.state)["seats"]


def test_a_time_out_is_called_one_and_the_last_is_warned_of_and_explained(casino):
    game = Game(casino)
    for warning in (None, "timeouts", None):
        game.turn()
        lapse = game.table.until("choice")
        assert (lapse["timed_out"], lapse["call"]["timed_out"], seats(game)[0]["warning"]) == (True, True, warning)
        game.play("B pass, C pass")
    assert game.table.frames("choice")[-1]["timed_out"] is False
    assert view.circle(game.table.state)["unseated"] == [{"player": game.people["A"].pk, "reason": "timeouts"}]
    game.table.do(game.people["A"], "sit")
    assert view.circle(game.table.state)["unseated"] == []


def test_an_answer_lifts_the_warning_and_a_refused_one_does_not(game):
    for _ in range(2):
        game.turn()
        game.table.until("choice")
        game.play("B pass, C pass")
    assert (game.answer("A", "bank", 1), seats(game)[0]["warning"]) == ("below_minimum", "timeouts")
    game.play("A pass")
    assert game.table.frames("choice")[-1]["circle"]["seats"][0]["warning"] is None


def test_a_seat_that_always_passes_goes_to_someone_who_waits_after_a_warning(casino):
    game = Game(casino, seats=3)
    for _ in range(4):
        game.play("A pass, B pass, C pass")  # with nobody waiting, passing costs nothing
    game.table.do(game.people["D"], "sit")
    game.coup(TIE, "A bank 10, B pass, C cover 1")
    game.coup(TIE, "A bank, B pass, C cover 1")
    assert [seat["warning"] for seat in seats(game)] == [None, "idle", None]
    game.coup(TIE, "A bank, B pass, C cover 1")
    circle = game.table.until("betting")["circle"]
    assert [seat["nickname"] for seat in circle["seats"]] == ["A", "D", "C"]
    assert circle["unseated"] == [{"player": game.people["B"].pk, "reason": "idle"}]
