"""A finished game's report, as a page, a workbook and CSV."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from table.models import Round, Table, Tournament
from table.services.players import erasure
from table.templatetags.avatars import initial
from table.web.reports import wording
from tests.support.evening import Evening
from tests.support.heats import BANKER_WINS
from tests.web.reports.games import sheets, to_the_end, two_heats_and_a_final, words

PLAYER_WINS = "9s 2c Kh 3d"


@pytest.fixture
def host(joined):
    return joined("Host")


@pytest.fixture
def ann(joined):
    return joined("Ann")


def report(night, name="1/"):
    return f"/t/{night.table.slug}/results/{name}"


def play(night, *hands):
    """Each hand has the chips that each person, in order, puts on Banker or, if negative, on Player."""
    for stakes in hands:
        night.table.until("betting")
        for person, chips in zip(night.people, stakes, strict=False):
            if chips:
                night.table.bet(person, **{"banker" if chips > 0 else "player": abs(chips)})
        night.table.until("result")


def started(casino, host, *guests, **settings):
    night = Evening(casino, *guests, host=host.player, **settings)
    if night.table.row.status == "waiting":
        night.order("start")
    return night


def test_an_evening_is_told_on_its_page_in_its_workbook_and_as_csv(casino, host, ann):
    night = two_heats_and_a_final(casino, host.player, ann.player)
    night.order("draw_prize")
    Table.objects.filter(pk=night.table.pk).update(logo="abc")
    page = ann.get(report(night))
    assert night.table.row.logo_url in page.text
    for told in (
        "Ann won the final with",
        "The best team was Red.",
        "Your evening A Ann Place 1st of 4 Points 125",
        "Best hand +900 Heat 2, hand 1 Your team 2nd of 2",
        "Heat 1 4th +25 Heat 2 1st +100",
        "Biggest win +900 A Ann Heat 2, hand 1",
        "Best comeback 4th to 1st A Ann",
        "Longest streak 20 in a row B Banker",
        "Heat winners Heat 1 H Host Heat 2 A Ann Prize draw Prize 1",
        "After heat Ann Host 007 1/2 1 25 100 75 50 2 125 175 125 75",
    ):
        assert told in words(page)
    assert "Every round checks" not in page.text  # no record proves a stacked shoe
    assert "Your evening H Host" in words(host.get(report(night, "")))

    book = sheets(ann.get(report(night, "1.xlsx")))
    assert list(book) == [
        *("Places", "Teams", "Heats", "The race for first place", "The final", "Moments", "Prize draw", "Summary")
    ]
    assert {row[1:4] for row in book["Places"][1:]} == {
        *(("Ann", "=1+1", 125), ("Host", "Red", 175), ("007", "Red", 125), ("1/2", "=1+1", 75))
    }
    assert book["Teams"][1:] == [(1, "Red", 35, 2), (2, "=1+1", -35, 2)]
    assert book["Heats"][1] == ("Ann", 4, 25, 1, 100)
    assert book["The final"][1][:2] == (0, 714)
    assert book["Moments"][1][:3] == ("Biggest win", "Ann", 900)

    kept, now = (ann.get(path).text for path in (report(night, "1.csv"), f"/t/{night.table.slug}/standings.csv"))
    assert kept == now
    assert kept.splitlines()[0] == "\ufeffplace,nickname,chips,points,team,computer"
    assert kept.splitlines()[1].endswith(',125,"\'=1+1","no"')
    assert {Client().get(report(night, name)).status_code for name in ("", "1/", "1.xlsx")} == {404}
    assert ann.get(report(night, "2.xlsx")).status_code == 404


def test_the_story_is_worked_out_once_and_takes_todays_names(casino, host, ann):
    night = started(casino, host, ann.player, tournament_rounds=2)
    play(night, (10, -20), (10, -20))
    to_the_end(night)
    assert Tournament.objects.get().story is None
    assert "Every round checks" in host.get(report(night)).text
    assert "Ann" not in json.dumps(Tournament.objects.get().story)

    night.order("rename", ann.player, text="<r>&</r>")
    with CaptureQueriesContext(connection) as queries:
        page = host.get(report(night)).text
    assert not [query for query in queries if "table_round" in query["sql"] or "table_wager" in query["sql"]]
    assert ("Ann" in page, "<r>" in page, "&lt;r&gt;&amp;" in page) == (False, False, True)
    assert "<r>&</r>" in [row[1] for row in sheets(host.get(report(night, "1.xlsx")))["Places"]]
    erasure.delete(ann.player)
    assert "&lt;r&gt;" not in host.get(report(night)).text
    assert {row[1] for row in sheets(host.get(report(night, "1.xlsx")))["Places"][1:]} == {"Host", "—"}


def test_a_record_that_was_changed_does_not_check(casino, host):
    night = started(casino, host, tournament_rounds=2)
    play(night, (10,), (10,))
    to_the_end(night)
    played = Round.objects.filter(table=night.table.pk).first()
    played.record["house_seed"] = "0" * 64
    played.save()
    page = words(host.get(report(night)))
    assert "Host was the only player" in page
    assert "Every round checks" not in page


def test_an_automatic_stake_is_no_moment(casino, host, ann):
    casino.stack(BANKER_WINS)
    night = started(casino, host, ann.player, format="party", tournament_rounds=4)
    play(night, (-20, -30))
    to_the_end(night)  # each wins two automatic stakes
    assert [row[0] for row in sheets(host.get(report(night, "1.xlsx")))["Moments"][1:]] == [
        *("Longest in the lead", "Longest streak")
    ]


def test_an_abandoned_game_is_not_in_the_next_ones_story_and_earlier_games_are_listed(casino, host, ann):
    casino.stack(PLAYER_WINS)
    night = started(casino, host, ann.player, tournament_rounds=3)
    play(night, (-500, 10))
    night.order("restart")
    night.order("start")
    play(night, (10, -10), (-30, -10), (-30, -10))
    to_the_end(night)
    page = words(ann.get(report(night)))
    for told in ("Host won with 1,050 chips, 20 more than Ann.", "Biggest win +30 H Host Hand 2", "3 in a row A Ann"):
        assert told in page
    assert sheets(ann.get(report(night, "1.xlsx")))["The race for first place"] == [
        *(("After hand", "Host", "Ann"), (0, 1000, 1000), (1, 990, 1010), (2, 1020, 1020), (3, 1050, 1030))
    ]

    night.order("play_again")
    play(night, *[(-10, -10)] * 3)
    to_the_end(night)
    page = words(ann.get(report(night, "")))
    assert "Game 2 Host and Ann shared first place." in page
    assert "Earlier games Game 1 Host won." in page


def test_a_game_in_which_nobody_bet(casino, host):
    night = started(casino, host, "Ann", format="party", tournament_rounds=4)
    to_the_end(night)
    assert "nobody took a place" in words(host.get(report(night)))
    assert len(sheets(host.get(report(night, "1.xlsx")))["Places"]) == 1


def test_a_long_open_table_that_was_finished_early_has_a_race_of_bounded_length(casino, host, ann, monkeypatch):
    monkeypatch.setattr("table.services.tournaments.story.races.MOST_HANDS", 3)
    casino.stack(PLAYER_WINS)
    night = started(casino, host, ann.player)
    play(night, *[(-10, 0)] * 3, *[(-10, 10)] * 2)
    night.order("finish")
    to_the_end(night)
    assert sheets(ann.get(report(night, "1.xlsx")))["The race for first place"][1:] == [
        *((0, 1000, None), (2, 1020, 1000), (4, 1040, 990), (5, 1050, 980))
    ]
    assert "Your game A Ann Place 2nd of 2 Chips 980" in words(ann.get(report(night)))


def test_at_chemin_de_fer_a_bank_counts_as_its_owners_chips(casino, host, ann):
    casino.stack(BANKER_WINS)
    night = started(casino, host, ann.player, style="chemin", tournament_rounds=1)
    night.table.present = set(night.people)
    for person in night.people:
        night.table.ask(person, "sit")
    night.table.until("turn")
    night.table.do(host.player, "bank", amount=10_000)
    night.table.until("turn")
    night.table.do(ann.player, "banco")
    to_the_end(night)
    assert "Host won with 1,095 chips, 195 more than Ann." in words(ann.get(report(night)))
    assert sheets(ann.get(report(night, "1.xlsx")))["The race for first place"][1:] == [(0, 1000, 1000), (1, 1095, 900)]


def test_a_large_game_shows_its_first_places_and_the_reader_until_asked(casino, host, ann, monkeypatch):
    monkeypatch.setattr("table.web.reports.sections.MOST_PLACES_UNASKED", 4)
    casino.stack(PLAYER_WINS)
    night = started(casino, host, *"BCDEFG", ann.player, tournament_rounds=1)
    play(night, range(10, 90, 10))
    to_the_end(night)
    short, whole = ann.get(report(night)), ann.get(report(night) + "?everyone")
    assert [page.text.count("<li data-place") for page in (short, whole)] == [3, 8]
    assert "After hand Host B C D E Ann 1 990 980 970 960 950 920" in words(short)
    assert "Show all 8 places" in short.text


def test_someone_who_left_an_evening_keeps_the_heat_that_they_won(casino, host, ann):
    night = two_heats_and_a_final(
        casino, host.player, ann.player, before_the_end=lambda night: night.table.do(ann.player, "withdraw")
    )
    page = words(ann.get(report(night)))
    assert "None, since you left before the end Heat 1 4th +25 Heat 2 1st +100" in page
    assert "Heat 2 A Ann" in page


def test_ordinals_and_initials():
    assert " ".join(map(wording.ordinal, (1, 2, 3, 4, 11, 12, 21, 113))) == "1st 2nd 3rd 4th 11th 12th 21st 113th"
    assert list(map(initial, ("ann", "🇳🇿 Kiwi", "👩🏽‍🚀x", "किरण", ""))) == ["A", "🇳🇿", "👩🏽‍🚀", "कि", ""]


def test_someone_who_is_removed_after_the_game_keeps_their_place_but_is_not_named(casino, host):
    night = started(casino, host, "Pest", format="rounds", tournament_rounds=1)
    play(night, (20, 500))
    to_the_end(night)
    assert "Pest" in host.get(report(night)).text
    night.order("remove", night.people[1])
    assert "Pest" not in host.get(report(night)).text + str(sheets(host.get(report(night, "1.xlsx"))))
