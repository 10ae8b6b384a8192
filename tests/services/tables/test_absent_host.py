"""A game never depends on a host who has gone."""

from table.game import flow
from table.services.tables.hosts import attendance
from tests.support.evening import Evening


def test_a_host_who_deals_is_not_waited_for_once_gone_and_guests_can_go_on(casino):
    evening = Evening(casino, "Bo", tournament_rounds=7)
    table, bo = evening.table, evening.people[1]
    evening.order("step_on")
    evening.order("start")
    table.present = {bo}
    asked = table.until("turn")["at"]
    assert table.until("choice")["at"] - asked <= flow.ABSENCE_MS + flow.LOOK_AGAIN_MS
    assert evening.reason("step_off", by=bo) == "not_host"

    table.until("result")
    casino.time.now += attendance.AWAY_MS
    assert table.until("table")["table"]["unattended"]
    assert evening.reason("step_on", by=bo) == "not_host"
    evening.order("step_off", by=bo)
    assert not table.row.host_deals

    while table.row.status != "finished" or not table.row.unattended:
        table.until("table")
    evening.order("play_again", by=bo)
    assert (table.row.status, table.row.tournament_number) == ("open", 2)


def test_a_host_who_is_there_has_the_whole_turn(casino):
    evening = Evening(casino, "Bo")
    evening.order("step_on")
    evening.table.present = set(evening.people)
    asked = evening.table.until("turn")["at"]
    assert evening.table.until("choice")["at"] - asked == flow.HOST_TURN_MS
