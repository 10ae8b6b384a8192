from itertools import count
from types import SimpleNamespace

import pytest

from table.rules.bets import Showdown
from table.rules.cards import parse_cards
from table.rules.coup import Coup
from table.web.history.wagers import remarks_on
from tests.support.records import make_record


def wins_on_6(record):
    return Showdown.of(Coup(parse_cards(record["player"]), parse_cards(record["banker"]))).banker_wins_on(6)


@pytest.mark.parametrize(
    ("stakes", "whole_chips", "rounded_off"),
    [
        ({"banker": 2500, "tie": 100}, True, {"banker": 50}),
        ({"banker": 2600}, True, {}),
        ({"banker": 2500}, False, {}),
        ({"forfeit": 2500}, True, {}),
    ],
)
def test_half_of_an_odd_stake_is_rounded_down_only_where_chips_are_whole(stakes, whole_chips, rounded_off):
    record = next(filter(wins_on_6, map(make_record, count())))
    record |= {"terms": {"commission": "no_commission", "whole_chips": whole_chips}}
    record |= {"automatic": [{"player": 8, "stakes": stakes}]}
    for player, automatic in ((7, False), (8, True)):
        wager = SimpleNamespace(round=SimpleNamespace(record=record), player_id=player, stakes=stakes)
        assert remarks_on(wager) == (automatic, rounded_off)
