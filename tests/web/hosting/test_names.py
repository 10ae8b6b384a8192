"""A name belongs to its table, and is clean unless the host says otherwise."""

import re

import pytest
from django.test import Client
from django.utils import translation

from table.models import HouseRules, Notice, Player, Table
from table.services.identity import friendly_names, word_filter
from table.services.play import chat, snapshots
from table.services.players import moderation, players
from table.services.status import standings
from table.services.tables import codes, invitations
from tests.support.doors import Guest, you_at
from tests.support.evening import Evening


def names_at(night):
    return [row["nickname"] for row in standings.of_table(night.table.pk)["rows"]]


def test_anna_is_anna_at_every_party_until_she_needs_a_name_for_the_whole_site(casino):
    casino.join("Anna")
    first, second = (Guest(Evening(casino, host=host), " anna ".title()) for host in ("Host", "Other"))
    assert (first.you["nickname"], second.you["nickname"]) == ("Anna", "Anna")
    assert [Guest(first.night).join(name).json()["taken"] for name in ("ANNA", "Аnnа", "host")] == [True] * 3
    assert Player.objects.filter(nickname_key__startswith="GUEST").count() == 2

    main = Table.objects.get(slug="main")
    assert you_at(main.pk, first) is None
    assert casino.at(main).refusal(Player.objects.get(pk=first.pk), "chat", text="hi") == "not_joined"
    assert 'value="Anna"' in first.get("/t/main/").text
    assert first.submit("/join/", nickname="Anna").json()["taken"]
    assert first.submit("/join/", nickname="Anna K").json()["player"] == first.pk
    assert (you_at(main.pk, first)["nickname"], first.you["nickname"]) == ("Anna K", "Anna")

    assert "nickname is taken" in second.submit("/account/", action="password", password="green felt 99").text
    second.submit("/account/", action="password", password="green felt 99", nickname="Anna B")
    phone = Client()
    phone.post("/sign-in/", {"nickname": "anna b", "password": "green felt 99"})
    assert you_at(second.night.table.pk, phone)["nickname"] == "Anna"


def test_a_name_at_a_party_keeps_nobody_from_it_on_the_site_and_the_second_to_come_gets_a_number(casino, joined):
    night = Evening(casino)
    Guest(night, "Anna")
    other = joined("Anna")
    page = other.get(f"/i/{night.table.row.invitation}/", follow=True)
    assert "you have another here" in page.text
    assert names_at(night) == ["Host", "Anna", "Anna 2"]
    other.post(f"/t/{night.table.slug}/place/", {"action": "rename", "nickname": "Annie"})
    assert (names_at(night)[2], Player.objects.get(pk=other.player.pk).nickname) == ("Annie", "Anna")


@pytest.mark.parametrize(
    ("path", "fields"), [("/host/", {"name": "Party", "starting_stack": 100}), ("/practice/", {"game": "mini"})]
)
def test_a_host_too_needs_no_name_for_the_whole_site(casino, client, path, fields):
    casino.join("Anna")
    assert client.post(path, {"nickname": "Anna", **fields}).status_code == 302
    assert you_at(Table.objects.latest("pk").pk, client)["nickname"] == "Anna"


def test_joining_a_table_takes_its_invitation_and_a_lost_answer_makes_no_second_guest(casino, client):
    night = Evening(casino)
    for slug in (night.table.slug, "p-000000000000"):
        assert client.post("/join/", {"nickname": "Anna", "table": slug}).status_code == 403
    guest = Guest(night)
    twin = guest.copy()
    first = twin.post(
        "/join/", {"csrfmiddlewaretoken": guest.cookies["csrftoken"].value, "nickname": "Anna", "table": guest.slug}
    )
    assert (first.url, guest.join("Anna").status_code, names_at(night)) == (f"/t/{guest.slug}/", 200, ["Host", "Anna"])


def test_rude_names_are_refused_and_rude_words_masked_unless_the_host_switches_that_off(casino, joined, client):
    night = Evening(casino)
    assert "could offend" in Guest(night).join("sh1t head").json()["error"]
    assert "could offend" in client.post("/join/", {"nickname": "xXfuckXx"}).text
    assert "could offend" in joined("Ann").post("/host/", {"name": "F u c k it", "starting_stack": 100}).text
    assert night.reason("rename", night.host, text="Shithead") == "name_rude"
    for name in ("Scunthorpe", "Dickson", "Cockburn", "Shital", "Assad", "Fukuda"):
        Guest(night, name)
    for line in ("bet 455 on tie", "oh shit, a nine"):
        night.table.do(night.host, "chat", text=line)
    night.order("filter_words", on=False)
    night.table.do(night.host, "chat", text="oh shit")
    assert [line["text"] for line in chat.recent(night.table.pk)] == ["bet 455 on tie", "oh ****, a nine", "oh shit"]

    friend, strict = Guest(night, "Shithead"), Evening(casino, host="Teacher")
    friend.get(f"/i/{strict.table.row.invitation}/")
    assert re.fullmatch(r"\w+ \w+", you_at(strict.table.pk, friend)["nickname"])
    assert "could offend" in friend.submit("/join/", nickname="Shithead").json()["error"]


def test_the_operator_adds_and_allows_words_and_a_stored_name_keeps_working(casino, admin_client, joined):
    night, old = Evening(casino), joined("Voldemort")
    rules = {"hosting": "on", "tables_per_host": 3, "hosted_tables": 9, "clubs": 9}
    words = {"refused_words": " voldemort ,\r\n\r\n笨蛋", "allowed_words": "Wank"}
    admin_client.post(f"/admin/table/houserules/{HouseRules.objects.get().pk}/change/", rules | words)
    assert [Guest(night).join(name).status_code for name in ("V0ldemort", "大笨蛋", "Wank")] == [400, 400, 200]
    assert old.post("/account/", {"action": "password", "password": "green felt 99"}).status_code == 302
    assert Client().post("/sign-in/", {"nickname": "Voldemort", "password": "green felt 99"}).status_code == 302


def test_a_code_that_spells_a_rude_word_is_drawn_again(casino, monkeypatch):
    letters = iter("FVCK22" + "5H1T77" + "P7W3Y9")
    monkeypatch.setattr(codes.secrets, "choice", lambda _: next(letters))
    assert invitations.fresh_invitation()["code"] == "P7W3Y9"


@pytest.mark.parametrize(
    ("language", "shape"), [("en", r"[A-Z][a-z]+ [A-Z][a-z]+"), ("zh-hans", r"[\u4e00-\u9fff]{3,7}")]
)
def test_a_suggested_name_is_friendly_free_and_in_the_readers_language(casino, language, shape):
    guest = Guest(Evening(casino))
    suggested = guest.get(f"/api/nickname/?table={guest.slug}", headers={"Accept-Language": language}).json()[
        "nickname"
    ]
    assert re.fullmatch(shape, suggested)
    assert guest.join(suggested).status_code == 200
    taken, words = set(), word_filter.current()
    with translation.override(language):
        for _ in range(2000):
            taken.add(friendly_names.suggest(lambda name: name not in taken))
    assert len(taken) == 2000
    assert [name for name in taken if words.refuses(name) or len(name) > 24] == []


@pytest.mark.parametrize("style", ["big", "chemin"])
def test_a_hosts_renaming_reaches_every_screen_and_file_of_that_table_and_no_other(casino, joined, style):
    host = joined("Host")
    night = Evening(casino, "Gross", host=host.player, style=style, tournament_rounds=1)
    table, gross = night.table, night.people[1]
    elsewhere = Evening(casino, gross, host="Other")
    table.present = set(night.people)
    table.do(gross, "chat", text="hello")
    night.order("start")
    if style == "chemin":
        for person in (gross, night.host):
            table.do(person, "sit")
        table.until("turn")
        table.do(gross, "bank", amount=1000)
        table.until("turn")
        table.do(night.host, "banco")
    else:
        table.until("betting")
        table.bet(gross, banker=10)
    table.until("locked")

    assert night.reason("rename", gross, text=" HOST") == "name_taken"
    night.order("rename", gross, text="  Sam ")
    assert Notice.objects.filter(
        table_id=table.pk, frame__type="renamed", frame__nickname="Sam", frame__by_host=True
    ).exists()
    assert "Gross" not in table.row.state_json
    table.until("result")
    played = table.play.id
    table.until("table")
    paths = [f"/t/{table.slug}/{name}" for name in ("results/", "results/1.csv", "standings.csv", "log.csv")]
    seen = [host.get(path).text for path in (*paths, f"/rounds/{played}/", f"/api/tables/{table.slug}/members/")]
    seen.append(str(snapshots.admit(table.pk, [None], 0)))
    assert [("Sam" in text, "Gross" in text) for text in seen] == [(True, False)] * 7

    night.order("hide_name", gross)
    assert "Sam" not in host.get(paths[1]).text
    gross.refresh_from_db()
    assert (gross.nickname, names_at(elsewhere)) == ("Gross", ["Other", "Gross"])


def test_a_name_that_a_host_chose_or_approved_is_not_the_guests_to_change(casino):
    named, approved, free = (Evening(casino, host=host) for host in "ABC")
    (bo,) = casino.join("Bo")
    for night in (named, approved, free):
        invitations.enrol(night.table.pk, bo)
    named.order("rename", bo, text="Sam")
    approved.order("set_door", text="approval")
    players.rename(bo, "Cheeky")
    assert [names_at(night)[1] for night in (named, approved, free)] == ["Sam", "Bo", "Cheeky"]
    moderation.rename("operator", bo, "Plain")
    assert [names_at(night)[1] for night in (named, approved, free)] == ["Plain"] * 3

    guest = Guest(free, "Cy")
    free.order("language", text="zh-hans")
    free.order("hide_name", guest)
    assert "Only the host" in guest.at_place("rename", nickname="Cy").text
    guest.join("Cy")
    assert not guest.you["nickname"].isascii()
