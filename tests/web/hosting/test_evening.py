"""The host form, previews of an invitation, and results."""

import csv
import re
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.test import Client

from table.admin.tables import TableForm
from table.models import Table
from tests.support.evening import Evening
from tests.support.operators import log_in

FORM = {"name": "Friday", "starting_stack": "1,000"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ("", 0, False, "open")),
        ({"tournament_rounds": "3", "rebuys": "on"}, ("", 3, False, "waiting")),
        ({"format": "rounds", "tournament_rounds": "1", "preset": 14}, ("", 1, False, "waiting")),
        ({"format": "open", "tournament_rounds": "3", "preset": 14}, ("", 0, False, "open")),
        ({"format": "party", "tournament_rounds": "4"}, ("party", 4, False, "waiting")),
        ({"format": "party", "preset": 24, "rebuys": "on"}, ("party", 24, True, "waiting")),
        ({"format": "party", "preset": 8, "tournament_rounds": " 500 "}, ("party", 500, False, "waiting")),
        ({"tournament_rounds": "0"}, "needs 1 to 500 hands"),
        ({"format": "rounds"}, "needs 1 to 500 hands"),
        ({"format": "party"}, "needs 4 to 500 hands"),
        ({"format": "party", "tournament_rounds": "0", "preset": 8}, "needs 4 to 500 hands"),
        ({"format": "party", "tournament_rounds": "3"}, "needs 4 to 500 hands"),
        ({"format": "party", "tournament_rounds": "501"}, "needs 4 to 500 hands"),
        ({"format": "party", "preset": 8, "style": "chemin"}, "Chemin de Fer needs"),
        ({"format": "evening:30", "preset": 14, "rebuys": "on"}, ("evening", 0, False, "waiting")),
        ({"format": "evening", "minutes": " 240 "}, ("evening", 0, False, "waiting")),
        ({"format": "evening"}, "lasts 5 to 240 minutes"),
        ({"format": "evening", "minutes": "4"}, "lasts 5 to 240 minutes"),
        ({"format": "evening", "minutes": "241"}, "lasts 5 to 240 minutes"),
        ({"format": "evening:60", "style": "chemin"}, "Chemin de Fer needs"),
        ({"format": "open", "teams": "Red, Blue"}, "Teams are for an evening"),
        ({"format": "bingo"}, "bingo is not one of the available choices"),
    ],
)
def test_the_host_form(joined, fields, expected):
    answer = joined("Host").post("/host/", FORM | fields)
    made = Table.objects.filter(name="Friday").values_list("format", "tournament_rounds", "rebuys", "status").first()
    if isinstance(expected, str):
        assert (expected in answer.text, made) == (True, None)
    else:
        assert made == expected


def test_the_form_offers_the_party_first_and_a_host_need_not_play(joined):
    host = joined("Host")
    page = host.get("/host/").text
    offered = re.findall(r'name="format" value="([\w:]+)"', page)
    assert offered == ["party", "evening:30", "evening:60", "evening", "open", "rounds"]
    assert re.findall(r'name="format" value="(\w+)" checked', page) == ["party"]
    assert re.findall(r'data-length="[\w:]+">(\d+)<', page) == ["7", "5", "11"]
    host.post("/host/", FORM | {"not_playing": "on"})
    assert host.player.memberships.get().sits_out


def test_an_operator_cannot_put_a_private_tables_minimum_above_its_stack_either(casino, client):
    row = Evening(casino, starting_stack=200).table.row
    log_in(client, User.objects.create_superuser("boss"))
    fields = model_to_dict(row, exclude=["host", "hosts_away_since", "stream_key", "next_start"]) | {"minimum": 201}
    page = client.post(f"/admin/table/table/{row.pk}/change/", fields)
    assert isinstance(form := page.context["adminform"].form, TableForm)
    assert form.errors == {"minimum": ["This cannot be above the starting stack of 200."]}


def fetch_without_cookies(path):
    for _ in range(5):
        answer = Client().get(path)
        if answer.status_code != 302:
            break
        path = answer.url
    return answer, dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', answer.text))


def test_an_invitation_and_a_public_table_preview_with_a_name_and_a_picture(casino):
    row = Evening(casino, name='Mei\'s "40th"').table.row
    page, tags = fetch_without_cookies(f"/i/{row.invitation}/")
    assert (page.status_code, tags["title"]) == (200, "Mei&#x27;s &quot;40th&quot;")
    assert "keeps no cookies" in page.text
    assert tags["image"] == f"http://testserver{settings.STATIC_URL}img/preview.png"
    picture = settings.STATICFILES_DIRS[0] / urlsplit(tags["image"]).path.removeprefix(settings.STATIC_URL)
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert fetch_without_cookies("/t/main/")[1]["title"] == Table.objects.get(slug="main").name
    assert fetch_without_cookies(f"/t/{row.slug}/")[1] == fetch_without_cookies("/i/wrong/")[1] == {}
    kept = Client().get(f"/i/{row.invitation}/", follow=True)
    assert (kept.status_code, kept.request["PATH_INFO"]) == (200, f"/t/{row.slug}/")
    Table.objects.filter(pk=row.pk).update(door="members")
    page, locked = fetch_without_cookies(f"/i/{row.invitation}/")
    assert (page.status_code, locked) == (200, tags)
    assert Client().get(f"/i/{row.invitation}/", follow=True).status_code == 403


def rows_of(download):
    return list(csv.reader(download.content.decode("utf-8-sig").splitlines()))


def play_out(night):
    while night.table.row.status != "finished":
        night.table.until("table" if night.table.row.rounds_played >= 4 else "result")


def test_results_are_kept_and_downloads_name_computers_and_automatic_bets(casino, joined):
    casino.stack("2s 9c 3h Kd")
    host, guest = joined("Host"), joined("=Idle")
    night = Evening(casino, guest.player, host=host.player, format="party", tournament_rounds=4)
    results, log = (f"/t/{night.table.slug}/{name}" for name in ("results/", "log.csv"))
    assert "No game has finished" in guest.get(results).text
    night.order("add_computer")
    night.order("start")
    night.table.until("betting")
    night.table.bet(host.player, banker=1000)
    play_out(night)
    first = rows_of(guest.get(f"/t/{night.table.slug}/standings.csv"))
    assert (first[0], first[1][:2]) == (["place", "nickname", "chips", "computer"], ["1", "Host"])
    assert sorted(row[3] for row in first[1:]) == ["no", "no", "yes"]

    night.order("play_again")
    night.order("close")
    assert rows_of(guest.get(f"{results}1.csv")) == first[:3]  # the idle guest has no place
    assert guest.get(f"{results}2.csv").status_code == guest.get(f"{results}2/").status_code == 404
    listed, in_full = guest.get(results).text, guest.get(f"{results}1/").text
    assert (listed.count("data-place"), in_full.count("data-place"), ">Computer<" in in_full) == (2, 2, True)
    assert (log in listed, log in host.get(results).text) == (False, True)

    header, *moves = rows_of(host.get(log))
    assert header[2:4] + header[-2:] == ["nickname", "reason", "winner", "computer"]
    stakes = {
        name: [row[3] for row in moves if row[2] == name and row[4].startswith("-") and row[1]]
        for name in ("Host", "'=Idle")
    }
    assert stakes["Host"] == ["bet", "automatic_bet", "automatic_bet", "forfeit"]
    assert stakes["'=Idle"] == ["automatic_bet", "automatic_bet", "forfeit", "forfeit"]
    assert {row[2] for row in moves if row[-1] == "no"} == set(stakes) != {row[2] for row in moves}


def test_a_tv_that_was_opened_on_loopback_gives_the_address_that_phones_can_open(casino, client, settings):
    settings.PUBLIC_URL = "https://nine.test"
    page = client.get("/tv/", headers={"host": "127.0.0.1:8000"}).text
    assert re.findall(r'(?:data-shared-address="|<b translate="no">)([^"<]+)', page) == ["nine.test/host/"] * 2
