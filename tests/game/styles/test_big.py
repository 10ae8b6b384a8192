import pytest

from tests.support import view


@pytest.fixture
def scene(casino):
    casino.stack("As 3c 2h 2d 4d 9s")
    table, people = casino.table(style="big"), casino.join("Ann", "Bo", "Cy")
    table.present = set(people)
    table.until("betting")
    return table, *people


def peeks(table):
    return [(int(player), told["cards"]) for step in table.steps("turn") for player, told in step.private.items()]


def test_each_hand_goes_to_its_highest_bettor_and_is_shown_whole(scene):
    table, ann, bo, cy = scene
    table.bet(ann, player=10, tie=500)
    table.bet(bo, player=20)
    table.bet(cy, banker=1)
    assert table.until("turn")["nickname"] == "Bo"
    assert table.frames("card") == []
    assert table.refusal(ann, "show") == "not_your_turn"
    table.do(bo, "show")
    table.until("turn")
    table.do(cy, "show")
    table.until("result")
    assert [frame["card"] for frame in table.frames("card")] == ["As", "2h", "3c", "2d", "4d", "9s"]
    assert peeks(table) == [(bo.pk, ["As", "2h"]), (cy.pk, ["3c", "2d"]), (bo.pk, ["4d"]), (cy.pk, ["9s"])]


def test_of_equal_bets_the_first_to_reach_the_amount_holds_the_cards(scene):
    table, ann, bo, _ = scene
    table.bet(ann, player=10)
    table.bet(bo, player=20)
    table.bet(ann, player=10)
    table.bet(bo, player=5)
    table.do(bo, "undo")
    assert table.until("turn")["nickname"] == "Bo"


def test_a_hand_that_nobody_backed_is_turned_by_the_dealer(scene):
    table, ann, *_ = scene
    table.bet(ann, banker=10)
    assert table.until("turn")["hand"] == "banker"
    assert [frame["card"] for frame in table.frames("card")] == ["As", "2h"]


@pytest.mark.parametrize(("stays", "waited"), [(True, 10_000), (False, 2500)])
def test_the_dealer_turns_the_cards_of_a_holder_who_dawdles_or_has_left(scene, stays, waited):
    table, ann, bo, _ = scene
    table.bet(ann, player=10)
    turn = table.until("turn")
    table.present = {ann} if stays else {bo}
    assert table.until("card")["at"] - turn["at"] == waited


def test_a_holder_gets_a_fresh_clock_after_an_outage(casino, scene):
    table, ann, bo, _ = scene
    table.bet(ann, player=10)
    table.until("turn")
    casino.time.now += 60_000
    table.look(resuming=True)
    assert table.play.turn.ends_at == casino.time.now + 10_000
    assert view.peek(table.play, ann.pk, table.play.turn.hand)["cards"] == ["As", "2h"]
    assert view.peek(table.play, bo.pk, table.play.turn.hand) is None


def test_a_late_answer_to_one_turn_never_answers_the_next(scene):
    table, ann, *_ = scene
    table.bet(ann, player=10, banker=10)
    first = table.until("turn")
    table.do(ann, "show")
    second = table.until("turn")
    assert (second["hand"], table.refusal(ann, "show", turn=first["number"])) == ("banker", "not_your_turn")
    table.casino.time.now += 60_000
    table.look(resuming=True)
    assert table.refusal(ann, "show", turn=second["number"]) is None


def holders_of_next_hand(table, **stakes_by_name):
    before = len(table.frames("turn"))
    table.until("betting")
    for person in table.present:
        if chips := stakes_by_name.get(person.nickname):
            table.bet(person, player=chips)
    table.until("result")
    return [turn["nickname"] for turn in table.frames("turn")[before:]]


def test_a_holder_who_let_the_time_run_out_is_not_waited_for_again(scene):
    table, ann, *_ = scene
    table.bet(ann, player=20, banker=20)
    table.until("result")
    assert [turn["nickname"] for turn in table.frames("turn")] == ["Ann"]  # of four turns
    assert holders_of_next_hand(table, Ann=20, Bo=10) == ["Bo"]
    assert holders_of_next_hand(table, Ann=20, Bo=10) == []


def test_an_open_table_forgives_idle_holders_with_each_shoe(scene):
    table, ann, *_ = scene
    table.bet(ann, player=20)
    table.until("result")
    table.transaction(lambda context: setattr(context.state.shoe, "finished", True))
    assert holders_of_next_hand(table, Ann=20) == ["Ann"]


def test_a_holder_whose_link_dropped_gets_the_cards_again(scene):
    table, ann, bo, _ = scene
    table.bet(ann, player=20)
    table.until("turn")
    table.present = {bo}
    table.until("result")
    table.present = {ann, bo}
    assert holders_of_next_hand(table, Ann=20) == ["Ann"]
