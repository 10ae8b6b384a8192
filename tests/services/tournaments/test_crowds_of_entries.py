"""Rebuys cost the room a few steps, however many there are."""

from table.services.common import events
from tests.support.evening import Evening

PLAYER_WINS = "9s 2c Kd 3h"


def test_a_crowds_rebuys_are_told_together_and_each_learns_their_own_place_at_once(casino, monkeypatch):
    casino.stack(PLAYER_WINS)
    evening = Evening(
        casino, *(f"Guest {number}" for number in range(59)), format="party", tournament_rounds=8, rebuys=True
    )
    table, broke = evening.table, evening.people[:30]
    evening.order("start")
    table.until("betting")
    for person in broke:
        table.bet(person, banker=1000)
    table.until("result")
    before, published = table.row.seq, []
    monkeypatch.setattr(events, "publish", published.append)

    for person in broke:
        table.do(person, "refill")
    assert table.row.seq == before
    assert [(who, place["out"]) for told in published for who, place in told.places.items()] == [
        (person.pk, None) for person in broke
    ]

    step = table.until("tournament")
    assert (step["seq"], step["entered"], step["party"]["still_in"]) == (before + 1, 30, 60)
    assert [entry["player"] for entry in step["entries"]] == [person.pk for person in broke[:20]]
    assert step["entry"] == step["entries"][0]
    assert len(table.steps("tournament")[-1].private) == 60
