"""The door's three settings, removing someone, and undoing it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.models import Notice, Table
from table.services.money import audit
from table.services.play import snapshots
from table.services.players import players
from table.services.status import presence, stakes, standings
from table.services.tables import invitations
from table.services.tables.members import door, roster
from tests.support.doors import Guest
from tests.support.evening import Evening

PARTY = {"format": "party", "tournament_rounds": 8}
BANKER_WINS = "2s 9c 3h Kd"


def all_that_a_tv_is_told(table):
    notices = list(Notice.objects.filter(table_id=table.pk, player_id=None).values_list("frame", flat=True))
    return str(
        [
            snapshots.admit(table.pk, [None], 0),
            standings.of_table(table.pk),
            stakes.frame(table.pk),
            presence.frame(table.pk),
        ]
    ), notices


def test_someone_who_waits_is_told_so_and_only_the_hosts_learn_their_name(casino):
    night = Evening(casino, door="approval")
    guest = Guest(night)
    assert "The host lets each guest in" in guest.landing.text
    guest.pk = guest.join("Stranger").json()["player"]
    assert "Waiting for the host" in guest.get(f"/t/{guest.slug}/", follow=True).text
    assert (guest.status, guest.you, guest.get(f"/api/tables/{guest.slug}/standings/").status_code) == (
        "waiting",
        None,
        404,
    )
    assert "Stranger" not in str(all_that_a_tv_is_told(night.table))
    assert Notice.objects.filter(player_id=night.host.pk, frame__type="door").exists()
    assert [each["nickname"] for each in roster.at_the_door(night.table.row)["waiting"]] == ["Stranger"]
    night.order("admit", guest)
    assert (guest.status, guest.you["balance"]) == ("inside", 100_000)

    refused = Guest(night, "Pest")
    night.order("remove", refused)
    assert (refused.status, refused.join("Pest 2").status_code) == ("removed", 403)
    assert "Pest" not in str(all_that_a_tv_is_told(night.table))


@pytest.mark.parametrize("how", [{"action": "admit_all"}, {"action": "set_door", "text": "anyone"}])
def test_300_come_in_at_once_in_a_few_statements_and_no_more_than_the_limit_wait(casino, monkeypatch, how):
    monkeypatch.setattr(door, "MOST_WAITING", 300)
    night = Evening(casino, door="approval", **PARTY)
    for number in range(300):
        invitations.enrol(night.table.pk, players.join(f"Guest {number}"))
    late = Guest(night)
    assert "Too many people are waiting" in late.join("One more").json()["error"]
    assert late.get(f"/api/tables/{late.slug}/place/").json()["again_ms"] == 6000
    with CaptureQueriesContext(connection) as statements:
        night.table.do(night.host, "host", **how)
    assert len(statements) < 40
    night.order("start")
    assert len(night.table.state.party.entrants) == 301


def test_whoever_is_let_in_during_a_partys_first_half_plays_and_later_ones_watch(casino):
    night = Evening(casino, "Ann", **PARTY)
    night.order("set_door", text="approval")
    early, late = Guest(night, "Early"), Guest(night, "Late")
    night.order("start")
    night.table.until("result")
    night.order("admit", early)
    for _ in range(3):
        night.table.until("result")
    night.order("admit", late)
    assert (early.you["place"] is not None, late.you["playing"], audit.run().problems) == (True, False, [])


def test_a_door_for_members_only_keeps_them_and_turns_everyone_else_away(casino):
    night = Evening(casino)
    member, watcher = Guest(night, "Ann"), Guest(night)
    night.order("set_door", text="members")
    assert night.table.frames("table")[-1]["table"]["door_locked"]
    assert (member.you["nickname"], watcher.status, watcher.join("Bo").status_code) == ("Ann", "locked_out", 403)
    assert (Guest(night).landing.status_code, watcher.get(f"/t/{watcher.slug}/").status_code) == (403, 404)
    night.order("unlock")
    assert (night.table.row.door, watcher.join("Bo").status_code) == (Table.Door.ANYONE, 200)


@pytest.mark.parametrize("kind", [PARTY | {"style": "big"}, {"style": "big"}])
def test_removing_someone_clears_their_chat_and_their_name_at_once_and_their_bet_plays_out(casino, kind):
    casino.stack(BANKER_WINS)
    night = Evening(casino, "Ann", "Pest", **kind)
    table, pest = night.table, night.people[2]
    night.order("start")
    table.until("betting")
    table.bet(pest, banker=100)
    for person in night.people[1:]:
        table.do(person, "chat", text="hello")
    night.order("remove", pest)
    for step in ("locked", "result"):
        shown, notices = all_that_a_tv_is_told(table)
        assert "Pest" not in shown + table.row.state_json
        table.until(step)
    assert [notice["type"] for notice in notices[-2:]] == ["renamed", "chat_removed"]
    assert [line["nickname"] for line in snapshots.admit(table.pk, [None], 0).public["chat"]] == ["Ann"]
    assert table.chips(pest) in (1095, 1100)


def test_a_removal_is_undone_with_the_same_chips_less_the_minimums_that_were_missed(casino):
    casino.stack(BANKER_WINS)
    night = Evening(casino, "Ann", **PARTY)
    table, guest = night.table, Guest(night, "Bo")
    night.order("start")
    table.until("betting")
    table.bet(guest, banker=100)
    night.order("remove", guest)
    assert (guest.you, guest.status, Guest(night).join("Bo").json()["taken"]) == (None, "removed", True)
    for _ in range(2):
        night.order("readmit", guest)
    assert (guest.you["stakes"], guest.you["place"]["out"]) == ({"banker": 10_000}, None)
    table.until("locked")
    night.order("remove", guest)
    for _ in range(3):
        table.until("result")
    assert [each["nickname"] for each in roster.at_the_door(table.row)["removed"]] == ["Bo"]
    night.order("readmit", guest)
    assert (guest.you["place"]["chips"], table.chips(guest.pk)) == (103_000, 1030)


def test_a_removed_computer_plays_again_when_it_is_let_back_in(casino):
    night = Evening(casino)
    night.order("add_computer")
    computer = night.table.row.members.exclude(player=night.host).get().player
    night.order("remove", computer)
    night.table.until("result")
    night.order("readmit", computer)
    assert [bettor["player"] for bettor in night.table.until("result")["bettors"]] == [computer.pk]


def test_a_result_keeps_the_place_of_someone_who_is_removed_later_and_marks_it_for_the_tv(casino):
    night = Evening(casino, "Pest", tournament_rounds=1)
    night.order("start")
    night.table.until("betting")
    night.table.bet(night.people[1], banker=10)
    night.table.until("table")
    night.order("remove", night.people[1])
    night.order("rename", night.people[1], text="Someone")
    first = standings.of_table(night.table.pk)["rows"][0]
    assert (first["place"], first["nickname"], first["removed"]) == (1, "Someone", True)


def test_a_leader_who_is_let_back_in_after_a_cut_that_cut_nobody_plays_on_with_their_place(casino):
    casino.stack(BANKER_WINS)
    night = Evening(casino, "Ann", "Bo", format="party", tournament_rounds=4)
    table, ann = night.table, night.people[1]
    night.order("start")
    table.until("betting")
    table.bet(ann, banker=500)
    night.order("remove", ann)
    for step in ("result", "result", "betting"):
        table.until(step)
    night.order("readmit", ann)
    first = standings.of_table(table.pk)["rows"][0]
    assert (first["nickname"], first["place"], first["out"], first["chips"]) == ("Ann", 1, None, 145_000)
