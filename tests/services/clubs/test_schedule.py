"""Expected times are worked out by hand from each zone's rules."""

from datetime import datetime

import pytest

from table.services.clubs.schedule import Schedule
from table.services.common import clock
from tests.support.clubs import utc


def times(first, zone, repeat="weekly", count=3, after="2000-01-01T00:00", changes=None):
    games = Schedule(datetime.fromisoformat(first), zone, repeat, changes or {}).games(utc(after), count)
    return " ".join(f"{clock.as_datetime(game.at):%m-%dT%H:%M}" for game in games)


@pytest.mark.parametrize(
    ("first", "zone", "in_utc"),
    [
        ("2027-03-18T20:00", "Europe/London", "03-18T20:00 03-25T20:00 04-01T19:00"),
        ("2027-10-21T20:00", "Europe/London", "10-21T19:00 10-28T19:00 11-04T20:00"),
        ("2027-03-04T20:00", "America/New_York", "03-05T01:00 03-12T01:00 03-19T00:00"),
        ("2027-03-25T20:00", "Australia/Sydney", "03-25T09:00 04-01T09:00 04-08T10:00"),
        ("2027-09-23T20:00", "Australia/Lord_Howe", "09-23T09:30 09-30T09:30 10-07T09:00"),
        ("2027-03-25T20:00", "Asia/Kathmandu", "03-25T14:15 04-01T14:15 04-08T14:15"),
    ],
)
def test_a_game_keeps_its_local_time_when_the_clocks_change(first, zone, in_utc):
    assert times(first, zone) == in_utc


def test_a_time_that_does_not_exist_is_later_by_the_jump_on_that_day_alone():
    assert times("2027-03-07T02:30", "America/New_York") == "03-07T07:30 03-14T07:30 03-21T06:30"
    assert times("2027-03-14T02:30", "America/New_York", count=2) == "03-14T07:30 03-21T06:30"


def test_a_time_that_comes_twice_is_played_once():
    assert times("2027-10-31T01:30", "America/New_York") == "10-31T05:30 11-07T05:30 11-14T06:30"


@pytest.mark.parametrize(
    ("first", "repeat", "dates"),
    [
        ("2027-01-21", "once", "01-21"),
        ("2027-01-21", "fortnightly", "01-21 02-04 02-18 03-04"),
        ("2027-01-31", "monthly", "01-31 02-28 03-31 04-30"),
        ("2027-01-21", "monthly_weekday", "01-21 02-18 03-18 04-15"),
        ("2027-01-29", "monthly_weekday", "01-29 02-26 03-26 04-30"),
    ],
)
def test_each_way_of_repeating(first, repeat, dates):
    assert times(f"{first}T20:00", "UTC", repeat, 4).replace("T20:00", "") == dates


@pytest.mark.parametrize("repeat", ["weekly", "fortnightly", "monthly", "monthly_weekday"])
def test_starting_years_later_misses_no_game(repeat):
    schedule = Schedule(datetime(2027, 1, 31, 23, 30), "Europe/Berlin", repeat)
    games = schedule.games(0, 300)
    for number in range(0, 299, 7):
        assert schedule.games(games[number].at - 1, 2) == games[number : number + 2]
        assert schedule.games(games[number].at, 1) == [games[number + 1]]


def test_a_skipped_game_is_left_out_and_a_moved_one_takes_its_turn():
    changes = {"2027-01-21T20:00": "2027-02-05T19:00", "2027-01-28T20:00": None}
    assert times("2027-01-21T20:00", "UTC", changes=changes) == "02-04T20:00 02-05T19:00 02-11T20:00"
    assert times("2027-01-21T20:00", "UTC", "once", after="2027-02-01T00:00", changes=changes) == "02-05T19:00"
