"""What a player's rounds add up to."""

import pytest

from table.game.terms import Terms
from table.models import HistoryTotals, Member
from table.services.computers import practice
from table.services.history import adding_up, luck
from table.services.history.totals import MOST_STRETCHES, Totals
from table.services.tables import invitations

PLAYER_WINS = "9s 2c Kd 3h"
USUAL = luck.prospects_on(8, Terms().paytable)
# From the published chances for eight decks.
BANKER, PLAYER, TIE = 0.458597, 0.446247, 0.095156


def test_a_hand_worked_run():
    totals = Totals()
    for stakes, returns in (
        ({"player": 10_000}, {"player": 20_000}),
        ({"banker": 20_000, "tie": 1000}, {"banker": 0, "tie": 0}),
        ({"player": 4000}, {"player": 0}),
        ({"banker": 10_000}, {"banker": 19_500}),
    ):
        totals.add(stakes, returns, USUAL)
    assert (totals.rounds, totals.staked, totals.net, totals.deepest_fall) == (4, 45_000, -5500, 25_000)
    assert {spot: (sums.staked, sums.net) for spot, sums in totals.spots.items()} == {
        "player": (14_000, 6000), "banker": (30_000, -10_500), "tie": (1000, -1000),
    }  # fmt: skip
    assert totals.expected == pytest.approx(-(14_000 * 0.012351 + 30_000 * 0.010579 + 1000 * 0.143596), abs=0.05)
    assert totals.lines()[0] == [0, 10_000, -11_000, -15_000, -5500]


@pytest.mark.parametrize(
    ("stakes", "nets"),
    [({"player": 100}, (-100, 100, 0)), ({"player": 100, "banker": 100}, (-5, 0, 0)), ({"tie": 10}, (-10, -10, 80))],
)
def test_how_widely_a_bet_varies_allows_for_stakes_that_cancel(stakes, nets):
    ways = list(zip((BANKER, PLAYER, TIE), nets, strict=True))
    mean = sum(chance * net for chance, net in ways)
    assert USUAL.variance(stakes) == pytest.approx(sum(chance * (net - mean) ** 2 for chance, net in ways), rel=1e-4)


def test_one_lucky_long_shot_is_not_called_rare_but_forty_are():
    totals, verdicts = Totals(), []
    for _ in range(40):
        totals.add({"tie": 1000}, {"tie": 9000}, USUAL)
        verdicts.append(totals.can_be_called_rare)
    assert (verdicts[0], verdicts[-1]) == (False, True)


def test_the_chart_shows_an_early_fall_however_many_rounds_follow():
    totals = Totals()
    for returned in (0, 200_000, *[100_000] * 5000):
        totals.add({"player": 100_000}, {"player": returned}, USUAL)
    nets, expected = totals.lines()
    assert (min(nets), nets[-1], len(nets) <= 3 * MOST_STRETCHES + 1) == (-100_000, 0, True)
    assert expected[-1] == round(totals.expected)


@pytest.fixture
def ann(casino, monkeypatch):
    casino.stack(PLAYER_WINS)
    monkeypatch.setattr(adding_up, "WORTH_STORING", 1)
    monkeypatch.setattr(adding_up, "ROWS_AT_ONCE", 2)
    return casino.join("Ann")[0]


def play(table, player, chips):
    table.until("betting")
    table.bet(player, player=chips)
    table.until("result")


def nets_of(casino, player):
    casino.time.now += adding_up.SETTLED_MS + 1
    totals, fresh = adding_up.totals_of(player.pk)
    adding_up.keep(fresh)
    return {kind: each.net // 100 for kind, each in totals.items()}


def test_public_practice_and_private_tables_are_apart(casino, ann):
    tables = (
        casino.table(),
        casino.at(practice.start(ann, "mini")),
        casino.at(invitations.host_table(ann, name="F")),
    )
    for table, chips in zip(tables, (1, 20, 300), strict=True):
        play(table, ann, chips)
    assert nets_of(casino, ann) == nets_of(casino, ann) == {"public": 1, "practice": 20, "private": 300}
    assert HistoryTotals.objects.get().rounds == 3


def test_a_round_that_opened_first_and_ends_last_is_counted_once(casino, ann):
    slow, quick = casino.table(), casino.table()
    slow.until("betting")
    slow.bet(ann, player=100)
    for _ in range(3):
        play(quick, ann, 1)
    assert nets_of(casino, ann) == {"public": 3}
    slow.until("result")
    assert nets_of(casino, ann) == nets_of(casino, ann) == {"public": 103}


def test_a_place_that_is_tied_later_brings_its_earlier_rounds(casino, ann):
    [bo] = casino.join("Bo")
    play(casino.at(invitations.host_table(bo, name="Friday")), bo, 40)
    play(casino.table(), ann, 1)
    assert nets_of(casino, ann) == {"public": 1}
    Member.objects.update(owner=ann)
    assert nets_of(casino, ann) == {"public": 1, "private": 40}


def test_housekeeping_adds_up_for_those_who_play_much(casino, ann):
    table = casino.table()
    for _ in range(2):
        play(table, ann, 1)
    casino.time.now += adding_up.SETTLED_MS + 1
    adding_up.catch_up()
    assert HistoryTotals.objects.get().rounds == 2
