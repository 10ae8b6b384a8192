import icalendar
import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from table.models import Club, Table
from table.services.common import clock
from table.services.tables import invitations
from tests.support.clubs import DAY, FIRST, MINUTE, utc
from tests.support.doors import JSON

WEEK = 7 * DAY


@pytest.fixture
def member(club, joined):
    browser = joined("Mei")
    browser.get(f"/i/{club.row.invitation}/")
    return browser


def test_the_contract(table_of_four):
    table = table_of_four().plan("2027-03-04T20:00", "America/New_York")
    found = table.desk.get(f"/api/tables/{table.slug}/club/").json()
    assert found["games"][:3] == [utc("2027-03-05T01:00"), utc("2027-03-12T01:00"), utc("2027-03-19T00:00")]
    assert len(found["games"]) == 10
    assert found["calendar"].startswith("http://testserver/calendar/")


@pytest.mark.parametrize(
    "typed",
    [
        {"first_game": " 2027-03-04  20:00 "},
        {"first_game": "2027-3-4t20:00:00"},
        {"time_zone": " america/new york "},
        {"time_zone": "America / New_York"},
        {"repeat": " Weekly"},
    ],
)
def test_ordinary_typing_gives_the_same_schedule(table_of_four, typed):
    table = table_of_four().plan(**{"first_game": "2027-03-04T20:00", "time_zone": "America/New_York"} | typed)
    assert table.next_games[:2] == [utc("2027-03-05T01:00"), utc("2027-03-12T01:00")]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(({"time_zone": zone}, "time zone") for zone in ("America", "../../etc/passwd", "Mars/Olympus", "+02:00")),
        *(
            ({"first_game": when}, "a date and a time")
            for when in ("2027-02-30T20:00", "2027-03-04", "2027-03-04T20:00Z", "04/03/2027 20:00", "9999-12-31T23:59")
        ),
        ({"first_game": "2040-01-01T20:00"}, "5 years"),
        ({"first_game": "2027-01-14T20:00", "repeat": "once"}, "has passed"),
        ({"repeat": "daily"}, "valid choice"),
    ],
)
def test_a_bad_schedule_is_refused_with_its_reason(table_of_four, typed, why):
    table = table_of_four()
    answer = table.desk.post(table.path, {"first_game": "2027-03-04T20:00", "time_zone": "UTC"} | typed, headers=JSON)
    assert (answer.status_code, why in answer.json()["error"], Club.objects.exists()) == (400, True, False)


@pytest.mark.parametrize(
    ("action", "fields", "why"),
    [
        ("move", {"game": "2027-01-28T20:00", "to": "2027-01-14T20:00"}, "has passed"),
        ("move", {"game": "2027-01-28T20:00", "to": "2027-02-04T20:15"}, "within half an hour"),
        ("move", {"game": "2027-01-28T20:00", "to": "soon"}, "a date and a time"),
        ("skip", {"game": "2027-01-14T20:00"}, "no longer to come"),
        ("skip", {"game": "nonsense"}, "no longer to come"),
        ("pin", {"text": "x" * 301}, "300 characters"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(club, action, fields, why):
    before, answer = club.next_games, club.manage(action, **fields)
    assert (answer.status_code, why in answer.text, club.next_games) == (400, True, before)


def test_a_game_is_skipped_moved_and_restored_and_a_new_schedule_drops_what_no_longer_fits(club):
    for _ in range(2):
        club.manage("skip", game="2027-01-21T20:00")
        club.manage("move", game="2027-02-04T20:00", to="2027-02-05T20:00")
    assert club.next_games[:2] == [FIRST + WEEK, FIRST + 2 * WEEK + DAY]
    club.manage("restore", game="2027-01-21T20:00")
    assert club.plan(repeat="fortnightly").next_games[:3] == [FIRST, FIRST + 2 * WEEK + DAY, FIRST + 4 * WEEK]
    assert club.plan("2027-01-20T20:00").next_games[2] == FIRST + 2 * WEEK - DAY
    assert club.club.changes == {}


def test_who_is_coming_is_asked_again_for_each_game(club, member):
    def say(game, answer="yes"):
        return member.post(f"{club.path}coming/", {"game": game, "coming": answer}, follow=True).text

    say(FIRST)
    assert "You are coming" in say(FIRST)
    assert "1 is coming" in club.desk.get(club.path).text
    assert "is coming" not in say(FIRST, "no")
    say(FIRST)
    club.at(FIRST + DAY)
    from_an_old_tab = say(FIRST)
    assert ("no longer to come" in from_an_old_tab, "is coming" in from_an_old_tab) == (True, False)


def test_a_pinned_notice_reaches_those_who_were_not_connected_and_stays_text(club, member):
    club.manage("pin", text="  <b>Friday</b>  next week ")
    assert "&lt;b&gt;Friday&lt;/b&gt; next week" in member.get(club.path).text
    club.manage("pin", text=" ")
    assert club.row.pinned == ""


def test_the_lobby_shows_my_clubs_and_nobody_elses(club, member, joined):
    lobby = member.get("/").text
    assert all(part in lobby for part in ('datetime="2027-01-21T20:00:00+00:00"', club.path, f'"/t/{club.slug}/"'))
    assert club.slug not in joined("Stranger").get("/").text
    club.do(club.host, "host", action="remove", player=member.player.pk)
    assert club.slug not in member.get("/").text


def test_an_invitation_leads_to_the_club_between_games_and_to_the_table_once_it_opens(club):
    def landing():
        return Client().get(f"/i/{club.row.invitation}/", follow=True)

    assert landing().request["PATH_INFO"] == club.path
    assert 'name="nickname"' in landing().text
    club.at(FIRST - 10 * MINUTE)
    assert landing().request["PATH_INFO"] == f"/t/{club.slug}/"


def test_a_members_record(club):
    ann, bo, cy = club.people
    club.keep_result("2027-01-21T20:00", bo, ann, cy)
    club.keep_result("2027-01-28T20:00", ann, bo, cy, club.host)
    club.keep_result("2027-02-04T20:00", ann, cy, club.host, bo)
    club.at(utc("2027-04-01T00:00"))
    records = [club.desk.get(f"{club.path}members/{who.pk}/") for who in (ann, bo)]
    assert [page.context["record"] for page in records] == [
        {"games": 3, "wins": 2, "podiums": 3, "best": "1st"},
        {"games": 3, "wins": 1, "podiums": 2, "best": "1st"},
    ]
    assert ["Champion: January\u2009–\u2009March 2027" in page.text for page in records] == [True, False]
    club.do(club.host, "host", action="remove", player=ann.pk)
    assert club.desk.get(f"{club.path}members/{ann.pk}/").status_code == 404
    assert not any("Ann" in club.desk.get(club.path + page).text for page in ("", "games/", "members/", "seasons/1/"))


def test_the_page_asks_no_more_of_an_old_club_than_of_a_young_one(club):
    def queries():
        club.desk.get(club.path)
        with CaptureQueriesContext(connection) as asked:
            club.desk.get(club.path)
        return len(asked)

    counts = []
    for week in range(0, 120, 4):
        club.keep_result(f"{clock.as_datetime(FIRST + week * WEEK):%Y-%m-%dT%H:%M}", *club.people)
        counts += [queries()] if week in (16, 116) else []
    assert counts[0] == counts[1]


def events_of(address):
    answer = Client().get(address)
    assert (answer["Content-Type"], dict(answer.cookies)) == ("text/calendar; charset=utf-8", {})
    return {str(event.uid): event for event in icalendar.Calendar.from_ical(answer.content).events}


def test_the_calendar_follows_a_move_and_a_skip_and_keeps_tonights_game(club, member):
    address = member.get(f"/api/tables/{club.slug}/club/").json()["calendar"]
    first, second, third, *_ = before = events_of(address)
    assert [before[uid].start.timestamp() * 1000 for uid in (first, second)] == [FIRST, FIRST + WEEK]
    club.manage("move", game="2027-01-28T20:00", to="2027-01-29T20:00")
    club.manage("skip", game="2027-02-04T20:00")
    club.at(FIRST - 10 * MINUTE)
    club.at(FIRST, *club.people)
    after = events_of(address)
    assert (first in after, after[second].start.timestamp() * 1000, third in after) == (True, FIRST + 8 * DAY, False)


def test_a_name_stays_text_in_the_calendar(table_of_four):
    club = table_of_four().plan()
    Table.objects.filter(pk=club.pk).update(name=(name := "A, B; END:VEVENT \\ 龍"))
    events = events_of(club.desk.get(f"/api/tables/{club.slug}/club/").json()["calendar"])
    assert {str(event.summary) for event in events.values()} == {name}


def test_the_calendars_address_opens_nothing_else_and_ends_with_a_removal(club, member):
    address, stranger = member.get(f"/api/tables/{club.slug}/club/").json()["calendar"], Client()
    feed, secret = stranger.get(address).text.replace("\r\n ", ""), address.split("-")[-1].removesuffix(".ics")
    assert not any(private in feed for private in (club.row.invitation, club.row.code, "Mei", "Ann"))
    tried = [club.path, *(f"/{kind}/{secret}/" for kind in ("i", "me", "card", "back", "stream"))]
    assert {stranger.get(path).status_code for path in [*tried, address.replace("calendar/", "calendar/1")]} == {404}
    club.do(club.host, "host", action="remove", player=member.player.pk)
    assert stranger.get(address).status_code == 404


def test_a_practice_table_cannot_be_a_club(casino, joined):
    desk = joined("Alone")
    path = desk.post("/practice/", {"game": "mini"})["Location"]
    assert desk.post(f"{path}club/", {"first_game": "2027-03-04T20:00", "time_zone": "UTC"}).status_code == 400


def test_a_club_still_counts_among_its_hosts_tables(club):
    invitations.host_table(club.host, name="Two"), invitations.host_table(club.host, name="Three")
    with pytest.raises(ValidationError, match="already host"):
        invitations.host_table(club.host, name="Four")
