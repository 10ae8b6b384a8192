"""Once a game is over, everything reads its stored result."""

import pytest

from table.services.players import erasure
from table.services.status import standings
from tests.support.evening import Evening

PLAYER_WINS = "9s 2c Kd 3h"


def finished(casino, **settings):
    """The host wins, Bo is second and Cy third."""
    casino.stack(PLAYER_WINS)
    evening = Evening(casino, "Bo", "Cy", tournament_rounds=4, **settings)
    evening.order("start")
    for _ in range(4):
        least = evening.table.until("betting")["terms"]["minimum"] // 100
        for person, extra in zip(evening.people, (20, 10, 0), strict=True):
            evening.table.bet(person, player=least + extra)
    assert evening.table.until("table")["table"]["status"] == "finished"
    return evening


def podium(evening):
    shown = standings.of_table(evening.table.pk)
    return shown["final"], [(row["player"], row["place"], row["chips"]) for row in shown["rows"] if row["place"]]


AFTERWARDS = {
    "the winner sits out": lambda e: e.order("sit_out"),
    "the winner is removed": lambda e: (e.order("hand_over", e.people[1]), e.order("remove", e.host, by=e.people[1])),
    "the runner-up is deleted": lambda e: erasure.delete(e.people[1]),
    "the table is closed": lambda e: e.order("close"),
}


@pytest.mark.parametrize("kind", ["", "party"])
@pytest.mark.parametrize("change", AFTERWARDS)
def test_the_places_do_not_change_after_the_end(casino, kind, change):
    evening = finished(casino, format=kind)
    stored = [tuple(row) for row in evening.table.row.tournaments.get().places]
    assert [row[:2] for row in stored] == [(person.pk, place) for place, person in enumerate(evening.people, 1)]
    AFTERWARDS[change](evening)
    evening.table.look()
    assert podium(evening) == (True, stored)


def test_a_game_that_is_closed_midway_or_played_again_has_no_result(casino):
    evening = finished(casino, format="party")
    evening.order("play_again")
    assert not podium(evening)[0]
    evening.order("start")
    evening.table.until("result")
    evening.order("close")
    evening.table.look()
    assert not podium(evening)[0]
