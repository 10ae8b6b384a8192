"""A game that comes by itself."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.models import Action, Player, Post, Round, Tournament
from table.services.clubs import games
from table.services.site import housekeeping
from table.services.status import standings
from table.services.tables import controls, invitations
from tests.support.clubs import DAY, FIRST, HOUR, MINUTE

WEEK = 7 * DAY


def logged(action):
    return Action.objects.filter(action=action, actor=games.ACTOR).count()


def test_it_starts_at_its_time_with_whoever_is_there_and_no_host(club):
    ann, bo, _ = club.people
    assert club.at(FIRST - 10 * MINUTE, ann) == "waiting"
    assert [row["nickname"] for row in standings.of_table(club.pk)["rows"] if row["playing"]] == ["Ann"]
    assert club.at(FIRST - 1, ann, bo) == "waiting"
    assert club.at(FIRST, ann, bo) == "open"
    assert club.state.party.entrants.keys() == {ann.pk, bo.pk}
    assert club.frames("table")[-1]["table"]["next_start"] == club.next_games[0] == FIRST + WEEK


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "party", "tournament_rounds": 4, "style": "big"},
        {"format": "evening", "minutes": 5},
        {"tournament_rounds": 2},
        {"starting_stack": 1000},  # an open table
    ],
    ids=["party", "evening", "simple", "open"],
)
def test_two_weeks_in_each_format(casino, table_of_four, settings):
    casino.stack("9s 2c Kh 3d")  # Player wins
    club = table_of_four(**settings).plan()
    for week, winner in enumerate(("Ann", "Bo")):
        assert club.at(FIRST + week * WEEK - 10 * MINUTE) == "waiting"
        assert {club.chips(person) for person in club.people} == {1000}
        assert club.at(FIRST + week * WEEK, *club.people) == "open"
        club.play_out(**{winner: "player"})
    assert [(place, name, wins) for place, name, _, wins in club.season()] == [
        (1, "Ann", 1),
        (1, "Bo", 1),
        (3, "Cy", 0),
    ]


def test_an_open_table_of_chemin_de_fer_gets_a_simple_tournament(table_of_four):
    club = table_of_four(style="chemin").plan()
    club.at(FIRST - 10 * MINUTE)
    assert (club.row.status, club.row.style, club.row.tournament_rounds) == ("waiting", "chemin", 14)
    assert club.ask(club.host, "host", action="next_game", format="open")["reason"] == "club_needs_end"


def test_it_starts_once_however_many_look(club):
    club.at(FIRST - 10 * MINUTE)
    for _ in range(3):
        club.at(FIRST, *club.people)
        games.look(club.pk)
    club.at(FIRST - 5 * MINUTE, *club.people)  # the clock is set back
    club.play_out()
    assert club.at(FIRST + MINUTE, *club.people) == "finished"
    assert (logged("resume"), Tournament.objects.count()) == (1, 1)


def test_with_fewer_than_two_people_it_waits_ten_minutes_and_is_called_off(club):
    ann, bo, _ = club.people
    club.do(club.host, "host", action="add_computer")
    club.at(FIRST - 10 * MINUTE)
    assert club.at(FIRST + 10 * MINUTE - 1, ann) == "waiting"
    assert club.next_games[0] == FIRST
    assert club.at(FIRST + 10 * MINUTE, ann, bo) == "waiting"
    assert (club.next_games[0], logged("call game off"), Round.objects.count()) == (FIRST + WEEK, 1, 0)
    assert "was called off" in club.desk.get(club.path).text


def test_the_second_person_may_be_nine_minutes_late(club):
    club.at(FIRST - 10 * MINUTE)
    assert club.at(FIRST + 9 * MINUTE, *club.people[:2]) == "open"


def test_a_latecomer_joins_in_without_the_host_until_halfway(club):
    ann, bo, cy = club.people
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, ann, bo)
    club.until("betting")
    assert club.refusal(cy, "bet", stakes={"player": 2000}) == "not_playing"
    club.do(cy, "enter")
    club.bet(cy, player=20)
    assert club.ask(cy, "enter")["reason"] == "already_in"
    club.until("result"), club.until("result")
    assert club.ask(club.host, "enter")["reason"] == "too_late"


def test_elsewhere_a_latecomer_still_needs_the_host(table_of_four):
    table = table_of_four()
    table.present = {table.host}
    table.do(table.host, "host", action="start")
    [late] = table.casino.join("Late")
    invitations.enrol(table.pk, late)
    assert table.refusal(late, "enter") == "not_allowed"


def test_no_member_can_start_a_game_of_their_own_to_gain_points(club):
    ann, bo, _ = club.people
    for moment in (FIRST - HOUR, FIRST - 5 * MINUTE):
        club.at(moment, ann, bo)
        assert club.refusal(ann, "host", action="start") == "not_host"
    club.at(FIRST, ann, bo)
    club.play_out()
    club.at(FIRST + HOUR, ann, bo)
    assert club.refusal(ann, "host", action="play_again") == "not_host"


def test_a_host_who_starts_early_has_started_that_game(club):
    club.at(FIRST - 10 * MINUTE, club.host)
    assert club.refusal(club.host, "host", action="start") == "too_few_players"
    club.at(FIRST - 9 * MINUTE, club.host, *club.people)
    club.do(club.host, "host", action="start")
    club.play_out()
    assert club.at(FIRST, *club.people) == "finished"
    assert (club.next_games[0], logged("call game off")) == (FIRST + WEEK, 0)


def test_a_game_that_people_are_still_playing_ends_first_and_shows_its_podium(club):
    club.at(FIRST - 10 * MINUTE - 5000, club.host, *club.people)
    club.do(club.host, "host", action="start")
    club.play_out()
    ended = club.casino.time.now
    assert club.at(ended + MINUTE - 1, *club.people) == "finished"
    assert club.at(ended + MINUTE, *club.people) == "waiting"
    assert club.at(FIRST, *club.people) == "open"
    assert Tournament.objects.count() == 1


def test_a_game_that_everyone_left_is_abandoned_for_the_next(club):
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, *club.people)
    club.until("result")
    club.do(club.host, "host", action="pause")
    assert club.at(FIRST + WEEK - 10 * MINUTE, club.people[0]) == "waiting"  # a tab that was left open
    assert (club.row.rounds_played, Tournament.objects.count()) == (0, 0)


def test_a_server_that_comes_back_a_little_late_gives_people_a_minute(club):
    assert club.at(FIRST + 8 * MINUTE, *club.people) == "waiting"
    assert club.row.next_start == FIRST + 9 * MINUTE
    assert club.at(FIRST + 18 * MINUTE, *club.people) == "open"


@pytest.mark.parametrize("had_opened", [False, True])
def test_a_server_that_was_off_for_weeks_plays_none_of_the_games_that_it_missed(club, had_opened):
    club.at(FIRST - (10 * MINUTE if had_opened else DAY))
    assert club.at(FIRST + 3 * WEEK + HOUR, *club.people) == "waiting"
    assert (club.next_games[0], logged("call game off")) == (FIRST + 4 * WEEK, 1)


def test_a_skipped_game_does_not_start_and_a_moved_one_does(club):
    club.at(FIRST - 5 * MINUTE)
    club.manage("skip", game="2027-01-21T20:00")
    club.manage("move", game="2027-01-28T20:00", to="2027-01-27 19:00")
    assert club.at(FIRST, *club.people) == "waiting"
    club.at(FIRST + 6 * DAY - HOUR - 10 * MINUTE)
    assert club.at(FIRST + 6 * DAY - HOUR, *club.people) == "open"
    assert club.next_games[0] == FIRST + 2 * WEEK


def test_saving_the_schedule_again_does_not_replay_tonights_game(club):
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, *club.people)
    assert club.plan().next_games[0] == FIRST + WEEK


def test_a_club_outlasts_a_month_between_games_and_so_do_members_who_have_not_bet(table_of_four):
    club = table_of_four().plan("2027-03-31T20:00", repeat="monthly")
    club.at(FIRST + 60 * DAY)
    housekeeping.prune()
    assert (club.row.status, club.row.members.count()) == ("waiting", 4)


def test_after_90_days_with_no_play_it_stops_scheduling_and_keeps_its_results(club):
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, *club.people)
    club.play_out()
    ended = club.casino.time.now
    club.at(ended + 90 * DAY - 1)
    assert len(club.next_games) == 10
    club.at(ended + 90 * DAY)
    housekeeping.prune()
    assert (club.next_games, club.club.due_at, len(club.season())) == ([], None, 3)
    assert club.row.status != "closed"
    assert len(club.plan().next_games) == 10


def test_a_closed_club_has_no_more_games(club):
    club.do(club.host, "host", action="close")
    assert club.next_games == []
    assert club.at(FIRST - 10 * MINUTE) == club.at(FIRST) == "closed"
    assert (club.club.due_at, logged("call game off")) == (None, 0)


def test_sleeping_clubs_are_not_read(club):
    with CaptureQueriesContext(connection) as asked:
        assert games.due() == []
    with connection.cursor() as cursor:
        [(*_, plan)] = cursor.execute(f"EXPLAIN QUERY PLAN {asked[0]['sql']}").fetchall()
    assert "due_at<?" in plan
    assert club.club.due_at == FIRST - HOUR


def test_clubs_have_a_cap_of_their_own(casino, table_of_four, club):
    controls.change_house_rules("test", clubs=1, hosted_tables=1)
    other = table_of_four("Other", names=())
    refused = other.desk.post(other.path, {"first_game": "2027-01-21T20:00", "time_zone": "UTC"})
    assert (refused.status_code, "no room for another club" in refused.text) == (400, True)
    club.plan("2027-01-22T20:00")
    club.at(FIRST + 100 * DAY)  # a dormant one takes no room
    assert other.plan().row.is_club


def test_the_operator_sees_pauses_and_hands_over_a_club(club, admin_client):
    ann, *_ = club.people
    listed = admin_client.get("/admin/table/club/?q=thursday").text
    assert all(words in listed for words in ("Thursday Club", "2027-01-21 20:00", "pause_club", "hand over"))
    admin_client.post(f"/admin/table/table/{club.pk}/control/pause_club/")
    assert club.plan().next_games == []  # its host cannot undo that
    assert club.at(FIRST - 10 * MINUTE) == club.at(FIRST, *club.people) == "waiting"
    club.at(FIRST + DAY)
    admin_client.post(f"/admin/table/table/{club.pk}/control/resume_club/")
    assert club.next_games[0] == FIRST + WEEK

    form = admin_client.get(f"/admin/table/table/{club.pk}/change/").context["adminform"].form
    shown = {field.html_name: field.value() for field in form if field.value() not in (None, False)}
    admin_client.post(f"/admin/table/table/{club.pk}/change/", shown | {"host": ann.pk})
    assert Player.objects.get(hosted=club.pk) == ann


def test_a_game_that_is_open_can_be_brought_forward(club):
    club.at(FIRST - 9 * MINUTE)
    club.manage("move", game="2027-01-21T20:00", to="2027-01-21 19:55")
    assert (club.next_games[0], club.at(FIRST - 5 * MINUTE, *club.people)) == (FIRST - 5 * MINUTE, "open")


def test_a_game_that_everyone_left_for_an_hour_cannot_be_won_alone_later(table_of_four):
    club = table_of_four(format="party", tournament_rounds=14).plan()
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, *club.people)
    club.until("result")
    club.present = set()
    while club.next_look:
        club.casino.time.now = club.next_look
        club.look()
    assert [club.at(FIRST + minutes * MINUTE) for minutes in (59, 62)] == ["open", "waiting"]
    assert (club.at(FIRST + 3 * DAY, club.people[0]), Tournament.objects.count()) == ("waiting", 0)


def test_a_game_at_which_nobody_sat_down_does_not_hold_up_the_next(table_of_four):
    club = table_of_four(style="chemin").plan()
    for moment in (-10 * MINUTE, 0, WEEK - 15 * MINUTE, WEEK - 10 * MINUTE, WEEK, WEEK + 10 * MINUTE):
        club.at(FIRST + moment, *club.people)
    assert (logged("resume"), logged("call game off")) == (2, 0)


def test_someone_who_withdrew_last_week_plays_this_week(club):
    ann, bo, _ = club.people
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, *club.people)
    club.until("betting")
    club.do(bo, "withdraw")
    club.play_out()
    club.at(FIRST + WEEK - 10 * MINUTE)
    assert club.at(FIRST + WEEK, ann, bo) == "open"


def test_the_operators_pause_stops_the_host_too_and_can_be_lifted_months_later(club, admin_client):
    admin_client.post(f"/admin/table/table/{club.pk}/control/pause_club/")
    club.at(FIRST, club.host, *club.people)
    assert club.ask(club.host, "host", action="start")["reason"] == "paused_by_operator"
    club.at(FIRST + 100 * DAY)
    admin_client.post(f"/admin/table/table/{club.pk}/control/resume_club/")
    assert club.next_games[0] == FIRST + 15 * WEEK


@pytest.mark.parametrize(("first", "repeat"), [("2027-01-21T20:00", "weekly"), ("2027-01-31T20:00", "monthly")])
def test_saving_the_schedule_as_it_is_offered_changes_no_game(table_of_four, first, repeat):
    club = table_of_four().plan(first, repeat=repeat)
    club.manage("move", game=first, to="2027-02-03 20:00")
    club.at(FIRST + 12 * DAY)
    before = club.next_games
    club.plan(**club.desk.get(f"{club.path}manage/").context["form"].initial)
    assert club.next_games == before


def test_the_season_ends_by_the_clubs_new_time_zone(club):
    club.keep_result("2027-01-21T20:00", *club.people)
    club.plan("2027-01-27T21:00", "America/New_York")
    club.keep_result("2027-04-01T01:00", *club.people)
    assert club.club.seasons.count() == 1


@pytest.mark.parametrize("action", ["hand_over", "replace_invitation"])
def test_the_channel_stops_getting_the_invitation_when_it_may_be_in_the_wrong_hands(club, action):
    club.manage("connect", address="https://discord.com/api/webhooks/1/abc", invites="on")  # stored, and never sent to
    club.do(club.host, "host", action=action, **({"player": club.people[0].pk} if action == "hand_over" else {}))
    club.at(FIRST - HOUR)
    assert club.row.invitation not in Post.objects.get().text
