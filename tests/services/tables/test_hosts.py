"""What hosts and co-hosts can do, and what happens when none of them is there."""

import pytest

from table.models import Action, ChatLine, Member, Notice, Player, Table
from table.services.common import clock
from table.services.computers import practice
from table.services.play.transactions import lock_table
from table.services.players import erasure
from table.services.site import housekeeping
from table.services.status import standings
from table.services.tables import controls, invitations
from table.services.tables.hosts import attendance, roles
from table.services.tables.members import roster
from tests.support.evening import Evening

PARTY = {"format": "party", "tournament_rounds": 8}


@pytest.fixture
def evening(casino):
    return lambda *guests, **settings: Evening(casino, *guests, **settings)


def test_a_cohost_runs_the_table_but_not_its_hosts(evening):
    night = evening("Co", "Other", "Guest")
    host, co, other, guest = night.people
    for player in (co, other):
        night.order("cohost", player)
    for player in night.people:
        night.table.do(player, "chat", text=player.nickname)
    lines = dict(ChatLine.objects.values_list("text", "pk"))

    for action in ("close", "hand_over", "cohost"):
        assert night.reason(action, guest, by=co) == "host_only"
    for above in (host, other):
        for action in ("mute", "remove", "top_up", "admit", "grant_rebuy", "recovery_link"):
            assert night.reason(action, above, by=co, amount=100) == "outranked"
        assert night.reason("delete_chat", by=co, line=lines[above.nickname]) == "outranked"
    night.order("top_up", co, by=co, amount=100)
    night.order("mute", guest, by=co)
    night.order("pause", by=co)

    night.order("remove", other)
    night.order("hand_over", co)
    assert (night.table.row.host, night.table.row.cohosts) == (co, [])
    assert night.reason("resume") == "not_host"


def test_cohosts_are_bounded_and_one_who_has_left_frees_a_place(evening):
    night = evening(*"ABCDEFG")
    *named, extra = night.people[1 : roles.MOST_COHOSTS + 2]
    for player in [*named, named[0]]:
        night.order("cohost", player)
    assert night.reason("cohost", extra) == "too_many_cohosts"
    erasure.delete(named[0])
    night.order("cohost", extra)
    night.order("cohost", named[1], on=False)
    assert night.table.frames("table")[-1]["table"]["cohosts"] == [player.pk for player in [*named[2:], extra]]


def test_a_host_who_sits_out_has_no_place_and_can_come_back_only_for_the_next_tournament(evening):
    night = evening("Ann", "Bo", sits_out=True, **PARTY)
    night.order("sit_out", on=False)
    night.order("sit_out", on=True)
    night.order("start")
    night.table.until("betting")
    night.order("sit_out", on=False)
    assert night.table.refusal(night.host, "bet", stakes={"banker": 2000}) == "not_playing"
    assert [row["playing"] for row in roster.of_table(night.table.pk)] == [False, True, True]
    member = Member.objects.get(player=night.host)
    assert (member.sits_out, member.plays) == (False, False)


def test_coming_back_after_a_tournament_does_not_win_it(casino, evening):
    casino.stack("2s 9c 3h Kd")
    night = evening("Ann", sits_out=True, tournament_rounds=1)
    night.order("start")
    night.table.until("betting")
    night.table.bet(night.people[1], player=10)
    night.table.until("table")
    night.order("sit_out", on=False)
    places = [(row["nickname"], row["place"]) for row in standings.of_table(night.table.pk)["rows"]]
    assert places == [("Ann", 1), ("Host", None)]
    night.order("play_again")
    assert Member.objects.get(player=night.host).plays


def test_announcements_and_deleted_lines_reach_this_table_only(casino, evening):
    night = evening("Ann")
    night.table.do(night.people[1], "chat", text="rude")
    casino.table().do(night.people[1], "chat", text="elsewhere")
    here, elsewhere = ChatLine.objects.order_by("pk").values_list("pk", flat=True)
    assert night.reason("announce", text=" \u200b") == night.reason("announce", text="x" * 301) == "announcement_length"
    assert night.reason("delete_chat", line=elsewhere) == night.reason("delete_chat") == "no_such_line"
    night.order("announce", text=" Pizza  is here ")
    night.order("delete_chat", line=here)
    assert list(Notice.objects.order_by("pk").values_list("table_id", "frame"))[-2:] == [
        (night.table.pk, {"type": "announcement", "text": "Pizza is here"}),
        (night.table.pk, {"type": "chat_removed", "line": here}),
    ]


def test_limits_are_refused_in_words_and_a_party_changes_only_its_pace(evening):
    night = evening(starting_stack=200)
    assert night.reason("configure", minimum=20_100) == "minimum_above_stack"
    assert night.reason("configure", minimum=1000, maximum=500) == "maximum_below_minimum"
    assert night.reason("configure", maximum=100_000_100) == "maximum_too_high"
    assert night.reason("cloth", text="pink") == night.reason("cloth") == "bad_request"
    night.order("configure", minimum=20_000)
    Table.objects.filter(pk=night.table.pk).update(minimum=1, **PARTY)
    assert night.reason("configure", minimum=500) == night.reason("configure", maximum=500) == "party_limits"
    night.order("configure", pace="speed")
    assert night.table.row.pace == "speed"


def test_a_door_that_is_already_locked_sends_nobody_a_snapshot(evening):
    night = evening()
    night.order("lock")
    before = Notice.objects.count()
    night.order("lock")
    assert Notice.objects.count() == before


def test_a_computer_is_added_and_removed_but_never_hosts_and_is_never_muted_or_linked(evening):
    night = evening()
    night.order("add_computer")
    computer = Player.objects.exclude(way="").get()
    assert {night.reason(action, computer) for action in ("hand_over", "cohost", "mute", "recovery_link")} == {
        "computer"
    }
    night.order("remove", computer)
    assert [row["nickname"] for row in roster.of_table(night.table.pk)] == ["Host"]


def test_a_practice_table_uses_no_allowance_stays_with_its_maker_and_closes_with_their_account(casino):
    controls.change_house_rules("test", tables_per_host=1)
    ann, bo = casino.join("Ann", "Bo")
    table = casino.at(practice.start(ann, "mini"))
    invitations.enrol(table.pk, bo)
    assert table.ask(ann, "host", action="hand_over", player=bo.pk)["reason"] == "practice"
    casino.at(invitations.host_table(ann, name="Real")).do(ann, "host", action="close")
    erasure.delete(ann)
    assert table.row.status == "closed"


def test_pruning_closes_an_abandoned_practice_table(casino):
    table = casino.at(practice.start(casino.join("Ann")[0], "mini"))
    casino.time.now += 2 * clock.HOUR_MS
    housekeeping.prune()
    assert table.row.status == "closed"


def test_the_list_keeps_its_order_and_says_who_can_be_let_in_or_given_a_rebuy(casino, evening):
    casino.stack("2s 9c 3h Kd")
    night = evening("Broke", "Rich", **PARTY)
    _, broke, rich = night.people
    night.order("start")
    [late] = casino.join("Late")
    invitations.enrol(night.table.pk, late)
    night.table.until("betting")
    before = roster.of_table(night.table.pk)
    night.table.bet(broke, player=1000)
    night.table.bet(rich, banker=500)
    assert roster.of_table(night.table.pk) == before  # sealed
    night.table.until("tournament")

    def listed():
        return [(row["nickname"], row["may_admit"], row["may_rebuy"]) for row in roster.of_table(night.table.pk)]

    assert listed() == [("Host", False, False), ("Broke", False, True), ("Rich", False, False), ("Late", True, False)]
    night.order("grant_rebuy", broke)
    night.order("admit", late)
    assert not any(admit or rebuy for _, admit, rebuy in listed())


def wait(night, ms):
    night.table.casino.time.now += ms
    night.table.look()
    return night.table.row.unattended


def test_a_player_may_start_two_minutes_after_the_making_of_a_table_whose_host_never_came(evening):
    night = evening("Ann", **PARTY)
    ann = night.people[1]
    night.table.present = {ann}
    assert not wait(night, attendance.AWAY_MS - 1)
    assert night.reason("start", by=ann) == "not_host"
    assert wait(night, 1)
    seq = night.table.row.seq
    assert (wait(night, 5000), night.table.row.seq) == (True, seq)
    assert night.reason("pause", by=ann) == night.reason("close", by=ann) == "not_host"
    night.order("start", by=ann)
    assert Action.objects.latest("pk").actor.startswith("player Ann")
    assert (wait(night, 0), night.table.row.status) == (False, "open")


def test_the_two_minutes_run_from_the_last_hosts_leaving_even_while_the_table_sleeps(evening):
    night = evening("Co", "Ann")
    _, co, ann = night.people
    night.order("cohost", co)
    night.order("pause")
    night.table.present = {co}
    assert not wait(night, 10 * attendance.AWAY_MS)
    night.table.present, night.table.watched = set(), False
    assert (wait(night, 1000), night.table.row.awake) == (False, False)
    night.table.present = {ann}
    assert wait(night, attendance.AWAY_MS)
    night.table.present = {ann, co}
    assert not wait(night, 1)
    assert night.reason("resume", by=ann) == "not_host"


def test_the_wait_survives_a_clock_that_is_set_back_and_never_undoes_the_operators_pause(evening):
    night = evening("Ann")
    night.order("pause")
    assert not wait(night, -3_600_000)
    assert wait(night, attendance.AWAY_MS)
    assert wait(night, -3_600_000)
    with lock_table(night.table.pk) as transaction:
        controls.pause(transaction, "operator")
    assert night.reason("resume", by=night.people[1]) == "paused_by_operator"
    assert not wait(night, attendance.AWAY_MS)
