import pytest

from table.rules import Winner, draw_roads
from tests.support.figures import ROADS

WINNERS = {"B": Winner.BANKER, "P": Winner.PLAYER, "T": Winner.TIE}
DERIVED = ("big_eye", "small", "cockroach")


@pytest.mark.parametrize("case", ROADS, ids=lambda case: case["results"][:30])
def test_roads_match_the_reference(case):
    results = [WINNERS[letter] for letter in case["results"]]
    roads = draw_roads(results)
    assert [[mark.column, mark.row, mark.winner[0].upper(), mark.ties] for mark in roads.big] == case["big_road"]
    for name in DERIVED:
        marks = getattr(roads, name)
        assert "".join("R" if mark.red else "B" for mark in marks) == case[name]
        assert len({(mark.column, mark.row) for mark in marks}) == len(marks)
    for winner, asked in roads.ask.items():
        after = draw_roads([*results, winner])
        added = [getattr(after, name)[len(getattr(roads, name)) :] for name in DERIVED]
        assert asked == tuple(marks[0].red if marks else None for marks in added)


def test_ties_that_open_a_shoe_wait_for_the_first_mark():
    roads = draw_roads([Winner.TIE] * 7)
    assert (roads.big, roads.opening_ties, roads.beads[-1]) == ([], 7, (1, 0, "tie"))
