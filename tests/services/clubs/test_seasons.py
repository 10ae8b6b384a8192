"""Seasons worked by hand. Of four people the places score 100, 75, 50 and 25; of three, 100, 67 and 33."""

import pytest

from table.models import Player
from table.services.clubs import seasons
from table.services.players import erasure
from tests.support.clubs import utc


@pytest.mark.parametrize(("games", "best"), [(1, 1), (2, 2), (3, 3), (4, 3), (5, 4), (8, 6), (13, 10)])
def test_three_games_in_four_count(games, best):
    assert seasons.best_of(games) == best


def test_a_season_with_a_shared_place_a_friendly_and_a_removed_member(club):
    host, (ann, bo, cy) = club.host, club.people
    club.keep_result("2027-01-21T20:00", ann, bo, cy, host)  # 100 75 50 25
    club.keep_result("2027-01-28T20:00", (bo, cy), ann, host)  # 100 100 50 25
    club.keep_result("2027-02-04T20:00", host, ann, bo)  # 100 67 33
    assert club.season() == [(1, "Ann", 217, 1), (2, "Bo", 208, 1), (3, "Host", 150, 1), (3, "Cy", 150, 1)]

    club.keep_result("2027-02-11T20:00", cy, bo, host, ann)  # four games, so everyone drops their worst
    of_four = [(1, "Cy", 250, 2), (2, "Bo", 250, 1), (3, "Ann", 217, 1), (4, "Host", 175, 1)]
    assert club.season() == of_four

    club.keep_result("2027-02-18T20:00", ann, bo)  # too few
    assert club.season() == of_four

    club.manage("friendly", number=2)
    assert club.season() == [(1, "Ann", 192, 1), (2, "Bo", 183, 0), (3, "Host", 175, 1), (4, "Cy", 150, 1)]
    club.manage("friendly", number=2, friendly="no")

    club.do(host, "host", action="remove", player=cy.pk)
    assert club.season() == [(1, "Bo", 250, 1), (2, "Ann", 217, 1), (3, "Host", 175, 1)]
    club.do(host, "host", action="readmit", player=cy.pk)
    assert club.season() == of_four


def test_computer_players_are_left_out_before_places_are_counted(club):
    ann, bo, cy = club.people
    club.do(club.host, "host", action="add_computer")
    computer = Player.objects.exclude(way="").get()
    club.keep_result("2027-01-21T20:00", computer, ann, bo)
    assert club.season() == []
    club.keep_result("2027-01-28T20:00", computer, ann, bo, cy)
    assert club.season() == [(1, "Ann", 100, 1), (2, "Bo", 67, 0), (3, "Cy", 33, 0)]


def test_a_game_belongs_to_the_season_in_which_it_started_by_the_clubs_clock(table_of_four):
    club = table_of_four().plan(time_zone="Asia/Tokyo", season="month")
    ann, bo, cy = club.people
    club.at(utc("2027-01-31T14:50"))
    club.keep_result("2027-01-31T14:55", ann, bo, cy)  # 23:55 there, and over in February
    club.keep_result("2027-01-31T15:10", cy, bo, ann)
    assert [club.season(1)[0], club.season(2)[0]] == [(1, "Ann", 100, 1), (1, "Cy", 100, 1)]
    assert list(club.club.seasons.order_by("number").values_list("is_over", flat=True)) == [True, False]


def test_once_a_season_is_over_nobodys_going_changes_its_champion(club):
    ann, bo, cy = club.people
    club.keep_result("2027-01-21T20:00", ann, bo, cy, club.host)
    club.do(club.host, "host", action="remove", player=ann.pk)
    club.at(utc("2027-04-01T00:00"))
    erasure.delete(bo)
    club.do(club.host, "host", action="readmit", player=ann.pk)
    assert [row[:3] for row in club.season()] == [(1, "—", 75), (2, "Cy", 50), (3, "Host", 25)]


def test_a_host_ends_a_season_once_however_often_they_tap(table_of_four):
    club = table_of_four().plan(season="manual")
    ann, bo, cy = club.people
    club.keep_result("2027-01-21T20:00", ann, bo, cy)
    club.keep_result("2028-03-02T20:00", ann, cy, bo)
    club.manage("end_season", number=1)
    club.keep_result("2028-03-02T21:00", bo, cy, ann)
    club.manage("end_season", number=1)
    assert club.season(1) == [(1, "Ann", 200, 2), (2, "Bo", 100, 0), (2, "Cy", 100, 0)]
    assert (club.season(2)[0], club.club.seasons.get(number=2).is_over) == ((1, "Bo", 100, 1), False)


def test_a_new_length_stretches_the_season_in_play_and_leaves_the_earlier_ones(table_of_four):
    club = table_of_four().plan(season="month")
    for day in ("01-21", "02-04"):
        club.keep_result(f"2027-{day}T20:00", *club.people)
    club.manage("season", length="year")
    club.keep_result("2027-11-04T20:00", *club.people)
    assert [club.season(1)[0][2], club.season(2)[0][2]] == [100, 200]
    assert "February\u2009–\u2009December 2027" in club.desk.get(club.path).text


def test_past_results_come_along(table_of_four):
    table = table_of_four()
    ann, bo, cy = table.people
    table.keep_result("2026-12-17T20:00", cy, bo, ann)
    table.keep_result("2027-01-07T20:00", ann, bo, cy)
    table.keep_result("2027-01-14T20:00", ann, cy, bo)
    table.plan().plan()
    assert (table.season(1)[0], table.season(2)[0]) == ((1, "Cy", 100, 1), (1, "Ann", 200, 2))
    assert "October\u2009–\u2009December 2026" in table.desk.get(table.path).text
