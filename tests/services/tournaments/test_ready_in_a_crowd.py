import pytest

from table.services.status import readiness
from tests.support.heats import Heats


@pytest.mark.parametrize("awaited", "ABCD")
def test_ready_waits_for_an_entrant_behind_any_number_who_only_watch(casino, monkeypatch, awaited):
    monkeypatch.setattr(readiness, "FIRST_FEW", 2)
    night = Heats(casino, *"ABCD")
    table, entrants = night.table, [night.host, night[awaited]]
    table.present = set(entrants)
    table.look()
    night.order("start")
    table.present = set(night.people)
    table.until("betting")
    for person in entrants:
        assert table.play.phase == "betting"
        table.bet(person, player=20)
        table.do(person, "ready")
        table.look()
    assert table.play.phase == "locked"
