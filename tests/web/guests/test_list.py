"""Previewing a guest list, storing it, and the desk."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.models import Player
from table.services.common import clock
from table.services.money import audit
from table.services.site import housekeeping
from table.services.status import standings
from tests.support.doors import JSON, Guest
from tests.support.guest_lists import EXAMPLES, EXPECTED, Organiser

THREE = "Name,Team\nAnna,Sales\nZoë,Legal\nJon,Slaes"


@pytest.fixture
def host(casino, joined):
    return Organiser(casino, joined)


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.iterdir() if path.suffix != ".json"))
def test_a_preview_answers_with_the_guests_and_stores_nothing(host, name):
    answer = host.send("guests", (EXAMPLES / name).read_bytes())
    assert (answer.status_code, answer.json()) == (200, {"guests": EXPECTED})
    assert (Player.objects.count(), host.table.row.teams) == (1, [])


def test_pasted_text_may_be_long(host):
    pasted = "\n".join(f"Émile {number}" for number in range(900))
    guests = host.browser.post(f"{host.path}guests/", {"text": pasted}, headers=JSON).json()["guests"]
    assert (len(guests), guests[0]) == (900, {"name": "Émile 0", "team": None})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4", "PDF"),
        ("Name,Team\n" + "".join(f"G{number},T{number}\n" for number in range(51)), "50 teams"),
        ("Name,Team\nAnna,fuck", "could offend"),
    ],
    ids=range(3),
)
def test_a_refusal_is_told_to_scripts_and_on_the_page(host, content, cause):
    for answer in (host.send("guests", content), host.send("guests", content, action="store")):
        assert (answer.status_code, cause in answer.json()["error"]) == (400, True)
    assert cause in host.send("guests", content, headers={}).text
    assert host.listed == []


def test_every_line_is_kept_and_each_change_is_pointed_out(host):
    long = "Maximiliane von Hohenzollern"
    typed = ["Anna", "anna", "Anna 2", "Host", long, long + "-S", "fuck", "Аnna", "<b>Bo</b>"]
    short = [long[:24], long[:22] + " 2"]
    names = ["Anna", "anna 3", "Anna 2", "Host 2", *short, "Guest", "Аnna 4", "<b>Bo</b>"]
    content = "Name;No\n" + "\n".join(typed) + "\n;9"
    answer = host.send("guests", content).json()
    assert [guest["name"] for guest in answer["guests"]] == names
    assert [note["row"] for note in answer["notes"]] == [3, 5, 6, 7, 8, 9, 11]
    page = host.send("guests", content, headers={}).text
    assert all(words in page for words in ("Shortened to 24", "gets a number", "word filter", "Left out", "&lt;b&gt;"))
    assert [host.store(content)["added"] for _ in range(2)] == [9, 0]
    assert [name for name, _ in host.listed] == names


def test_a_computer_players_name_is_pointed_out(host):
    host.night.order("add_computer")
    reserved = Player.objects.exclude(way="").get().nickname
    answer = host.send("guests", reserved).json()
    assert (answer["guests"][0]["name"], "computer player" in answer["notes"][0]["note"]) == ("Guest", True)


def test_long_team_names_that_begin_alike_stay_apart(host):
    host.store("Name,Team\nAl,Research and Development East\nBo,Research and Development West\nCy,red\nDi,RED.")
    assert host.table.row.teams == ["Research and Development", "Research and Developme 2", "red"]


def test_the_host_corrects_the_columns(host):
    host.store("Name,x,Red\nSmith,Anna,Red", start=0, name=1, family=0, team="")
    assert host.listed == [("x Name", None), ("Anna Smith", None)]


def test_listed_guests_have_chips_and_teams_and_are_unseen_until_they_come(host):
    host.store(THREE)
    assert (host.table.row.teams, host.table.row.team_rule) == (["Sales", "Legal", "Slaes"], "list")
    assert host.table.chips(host.member("Anna").player) == host.table.chips(host.night.host) > 0
    host.arrive("Zoë")
    rows = standings.of_table(host.table.pk)["rows"]
    assert {(row["nickname"], row["team"]) for row in rows} == {("Host", None), ("Zoë", "Legal")}
    assert audit.run().problems == []


def test_a_corrected_list_keeps_cards_and_strikes_off_the_misspelt(host):
    host.store(THREE)
    card, corrected = host.card("Anna"), "Name,Team\nAnna,Legal\nZoë,Legal\nJohn,Sales"
    assert 'value="strike" checked' in host.send("guests", corrected, headers={}).text
    assert 'value="strike">' in host.send("guests", "Late Comer", headers={}).text
    assert host.store(corrected, missing="strike") == {"added": 1, "struck_off": 1}
    assert host.listed == [("Anna", "Legal"), ("Zoë", "Legal"), ("John", "Sales")]
    assert (host.card("Anna"), host.table.row.teams, audit.run().problems) == (card, ["Sales", "Legal"], [])
    assert host.table.chips(Player.objects.get(nickname="Jon")) == 0


def test_a_list_recognises_namesakes_and_the_renamed_and_spares_those_who_came(host):
    host.store("Name,Team\nAnna,Sales\nAnna,Legal\nBob,Sales\nCy,Sales")
    host.arrive("Cy")
    host.browser.post(f"{host.path}guests/{host.member('Bob').player_id}/", {"action": "rename", "name": "Rob"})
    host.store("Name,Team\nBob,Sales\nAnna,Legal", missing="strike")
    assert host.listed == [("Anna 2", "Legal"), ("Rob", "Sales"), ("Cy", "Sales")]


def test_five_thousand_are_stored_in_a_few_statements_and_no_more_fit(host):
    with CaptureQueriesContext(connection) as queries:
        host.store("Name,Team\n" + "".join(f"Guest {number},Team {number % 20}\n" for number in range(5000)))
    assert (len(queries) < 80, len(host.listed)) == (True, 5000)
    assert "5,000 guests" in host.browser.post(f"{host.path}guests/", {"action": "add", "name": "One More"}).text
    cards = host.browser.get(f"{host.path}guests/cards/?team=Team+3&page=2").text
    assert (cards.partition("<footer")[0].count("<svg"), cards.count('"card-sheet"')) == (50, 7)


def test_the_desk_counts_searches_and_adds(host):
    host.store(THREE)
    host.arrive("Anna")
    for _ in range(2):
        host.browser.post(f"{host.path}guests/", {"action": "add", "name": "Eve", "team_name": "Legal"}, follow=True)

    def shown(query):
        page = host.browser.get(f"{host.path}guests/?{query}").text
        assert "<b>1</b> of 4 has come" in page
        return [name for name in ("Anna", "Eve", "Jon", "Zoë") if f">{name}</bdi>" in page]

    assert (shown("q=ZOE"), shown("show=inside"), shown("team=Legal&page=x")) == (["Zoë"], ["Anna"], ["Eve", "Zoë"])


def test_only_those_who_run_the_table_reach_its_list(host, client):
    host.store(THREE)
    pages = ["guests/", "guests/cards/", f"guests/{host.member('Jon').player_id}/", "pictures/"]
    anna = host.arrive("Anna")
    for browser in (client, Guest(host.night), anna):
        assert [browser.get(host.path + page).status_code for page in pages] == [404] * 4
    assert client.post(f"{host.path}guests/", {"text": "Eve", "action": "store"}).status_code == 404
    host.night.order("cohost", host.member("Anna").player)
    assert [anna.get(host.path + page).status_code for page in pages] == [200] * 4


def test_housekeeping_spares_the_listed_guests_of_an_open_table(host):
    host.store(THREE)
    host.store("Anna\nZoë", missing="strike")
    Player.objects.update(seen_at=clock.now() - 400 * clock.DAY_MS)
    assert (housekeeping.prune()["guests"], len(host.listed)) == (1, 2)
    host.night.order("close")
    housekeeping.prune()
    assert (host.listed, audit.run().problems) == ([], [])
