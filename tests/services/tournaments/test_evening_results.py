"""What follows an evening: its prize draw and its audit."""

import pytest

from table.models import Heat, Tournament
from table.services.money import evening_audit
from table.services.status import standings
from table.services.tournaments import prize_draw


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
