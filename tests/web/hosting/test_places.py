"""A place that moves to another browser: by a host's link, or because its guest asked."""

import re

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from table.models import Action, Member, Notice, Player, Receipt, RecoveryLink, Table
from table.services.money import audit
from table.services.players import erasure, moderation, players
from table.services.site import housekeeping
from table.services.tables.members import place_requests, roster
from tests.support.doors import Guest, you_at
from tests.support.evening import Evening
from tests.support.forms import FormBrowser


@pytest.fixture
def lost(casino, joined):
    """A party, and the old browser of its guest, who has a password and has played at a public table."""
    browser, public = joined("Eve"), casino.at(Table.objects.get(slug="main"))
    browser.post("/account/", {"action": "password", "password": "green felt 99"})
    public.until("betting")
    public.bet(browser.player, player=5)
    public.until("result")
    night = Evening(casino, browser.player, "Other", format="party", tournament_rounds=8)
    night.order("start")
    night.table.until("betting")
    night.table.bet(browser.player, player=137)
    return night, browser


def holder_of(night, player):
    guest = Guest(night)
    guest.send(night.order("recovery_link", player)["link"])
    return guest


def test_a_hosts_link_moves_the_place_once_takes_back_its_sealed_stake_and_is_announced_and_logged(lost):
    night, old = lost
    link, new = night.order("recovery_link", old.player)["link"], Client()
    assert ["Eve" in new.get(link).text for _ in range(2)] == [True, True]
    assert new.get(f"{link}qr.svg")["Content-Type"] == "image/svg+xml"
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert you_at(night.table.pk, old)["stakes"] == {"player": 13_700}

    assert new.post(link).url == f"/t/{night.table.slug}/"
    you = you_at(night.table.pk, new)
    assert (you["nickname"], you["stakes"], you["balance"], you_at(night.table.pk, old)) == ("Eve", {}, 100_000, None)
    assert [Client().post(link).status_code, new.get(f"{link}qr.svg").status_code] == [404, 404]
    assert f"/t/{night.table.slug}/" in new.get("/").text
    told = Notice.objects.filter(table_id=night.table.pk, frame__type="recovery").order_by("pk")
    assert [(notice.frame["nickname"], notice.frame["used"]) for notice in told] == [("Eve", False), ("Eve", True)]
    assert Action.objects.filter(action__endswith="recovery link", player=old.player).count() == 2
    stored = [list(model.objects.values()) for model in (RecoveryLink, Receipt, Action, Notice, Member)]
    assert link.split("/")[2] not in str(stored)
    assert audit.run().problems == []


def test_a_held_place_opens_no_public_chips_history_password_or_other_table(casino, lost):
    night, old = lost
    other = Evening(casino, old.player, host="Rival")
    before = Player.objects.values().get(pk=old.player.pk)
    new, main = holder_of(night, old.player), Table.objects.get(slug="main")
    assert [you_at(table, new) for table in (main.pk, other.table.pk)] == [None, None]
    for path in ("/history/", "/history.csv", "/account/", "/carry-on/"):
        assert new.get(path).url.startswith("/join/")
    for fields in ({"action": "password", "password": "mine now 123"}, {"action": "delete", "sure": "on"}):
        assert new.submit("/account/", **fields).url.startswith("/join/")
    new.at_place("rename", nickname="Mallory")
    night.table.do(old.player, "colour", colour=5)
    assert (new.you["nickname"], new.you["colour"]) == ("Mallory", 5)
    assert Player.objects.values().get(pk=old.player.pk) == before
    assert [you_at(table, old)["nickname"] for table in (main.pk, other.table.pk)] == ["Eve", "Eve"]


def test_the_old_browser_is_told_and_can_take_the_place_back_without_seeing_a_stake(lost):
    night, old = lost
    new = holder_of(night, old.player)
    night.table.bet(old.player, banker=50)
    assert "Your place has moved" in old.get(f"/t/{night.table.slug}/", follow=True).text
    old.post(f"/t/{night.table.slug}/place/", {"action": "take_back"})
    assert (you_at(night.table.pk, old)["stakes"], new.you) == ({}, None)


def test_a_lost_answer_to_a_link_does_not_lose_the_place(lost):
    night, old = lost
    link, browser = night.order("recovery_link", old.player)["link"], FormBrowser()
    form = browser.fill(link)
    browser.copy().post(link, form)
    assert "Eve" in browser.get(link).text
    browser.post(link, form)
    assert you_at(night.table.pk, browser)["nickname"] == "Eve"


def test_a_host_cannot_stay_beside_a_guest_by_passing_on_the_places_own_link(lost):
    night, old = lost
    hosts, guests = holder_of(night, old.player), Guest(night)
    first, spare = (re.search(r"/back/\w+/", hosts.submit("/carry-on/", table=hosts.slug).text)[0] for _ in range(2))
    guests.send(first)
    assert (hosts.submit(spare).status_code, hosts.you, guests.you["nickname"], guests.who) == (404, None, "Eve", None)


def test_a_host_who_opens_the_link_keeps_their_own_place_and_the_link_still_works(casino, joined):
    host = joined("Host")
    night = Evening(casino, "Eve", host=host.player)
    link = night.order("recovery_link", night.people[1])["link"]
    assert (host.post(link).status_code, Client().post(link).status_code) == (409, 302)


@pytest.mark.parametrize(
    "change",
    [
        lambda night, guest: night.order("remove", guest),
        lambda night, guest: night.order("hand_over", guest),
        lambda night, _: night.order("hand_over", night.people[2]),
        lambda night, _: moderation.set_banned("test", night.host, True),
        lambda night, _: night.order("close"),
    ],
)
def test_a_link_stops_working_once_its_host_could_not_make_it_again(lost, change):
    night, old = lost
    link = night.order("recovery_link", old.player)["link"]
    change(night, old.player)
    assert night.reason("recovery_link", old.player)
    assert Client().post(link).status_code == 404


def test_its_holder_ties_a_place_to_their_own_account_which_gains_nothing_of_the_old_one(casino, lost):
    night, old = lost
    new = holder_of(night, old.player)
    assert new.at_place("tie").url.startswith("/join/")
    account = Player.objects.get(pk=new.submit("/join/", nickname="Evie").json()["player"])
    new.at_place("tie")
    players.store_password(account, make_password("another one 99"))
    laptop = Client()
    laptop.post("/sign-in/", {"nickname": "Evie", "password": "another one 99"})
    laptop.get(f"/i/{night.table.row.invitation}/")
    assert (you_at(night.table.pk, laptop)["player"], night.table.row.members.count(), new.you) == (
        old.player.pk,
        3,
        None,
    )

    night.table.bet(old.player, player=40)
    night.table.until("result")
    assert [row.split(",")[2] for row in laptop.get("/history.csv").text.splitlines()[1:]] == ['"Friday"']
    assert f"/t/{night.table.slug}/" in laptop.get("/").text
    moderation.set_banned("op", account, True)
    assert night.table.refusal(old.player, "chat", text="hi") == "not_joined"

    erasure.delete(account)
    assert (night.table.chips(old.player), night.reason("readmit", old.player)) == (0, "no_such_member")
    assert (you_at(Table.objects.get(slug="main").pk, old)["nickname"], audit.run().problems) == ("Eve", [])


def test_a_held_place_is_not_pruned_with_the_guest_who_first_took_it(casino):
    night = Evening(casino, "Eve")
    new = holder_of(night, night.people[1])
    casino.time.now += 40 * 86_400_000
    night.order("announce", text="Still here")
    housekeeping.prune()
    assert new.you["nickname"] == "Eve"


@pytest.mark.parametrize("door", ["anyone", "approval", "members"])
def test_a_guest_who_types_their_old_name_asks_the_host_who_gives_the_place_back(lost, door):
    night, old = lost
    night.order("set_door", text=door)
    eve, impostor = Guest(night), Guest(night)
    for asker in (eve, eve, impostor):
        asker.at_place("ask", nickname=" eve")
    first, second = roster.at_the_door(night.table.row)["requests"]
    assert (eve.status, eve.you, first["number"] != second["number"]) == ("pending", None, True)
    assert f'"number">{first["number"]}<' in eve.get(f"/t/{eve.slug}/place/").text
    assert night.reason("answer_request", by=night.people[2], request=first["request"]) == "not_host"

    night.order("answer_request", request=first["request"])
    assert (eve.status, eve.you["nickname"], eve.you["stakes"], eve.who) == ("inside", "Eve", {}, None)
    assert (impostor.status, impostor.you, you_at(night.table.pk, old)) == ("refused", None, None)
    assert night.reason("answer_request", request=second["request"]) == "no_such_request"
    assert night.table.row.members.count() == 3


def test_a_request_can_be_refused_lapses_and_is_limited(casino, lost):
    night, _ = lost
    guest = Guest(night)
    problems = [guest.at_place("ask", nickname=name).text for name in ("Nobody", "Host")]
    assert ("no place with that name" in problems[0], "the host&#x27;s place" in problems[1]) == (True, True)
    assert Client().post(f"/t/{guest.slug}/place/", {"action": "ask", "nickname": "Eve"}).status_code == 404
    for _ in range(place_requests.MOST_BY_A_BROWSER):
        guest.at_place("ask", nickname="Eve")
        night.order("answer_request", request=place_requests.pending(night.table.row).get().pk, on=False)
        assert (guest.status, guest.you) == ("refused", None)
    assert "Too many requests" in guest.at_place("ask", nickname="Eve").text
    Guest(night).at_place("ask", nickname="Eve")
    asked = place_requests.pending(night.table.row).get()
    casino.time.now += place_requests.LASTS_MS
    assert night.reason("answer_request", request=asked.pk) == "no_such_request"


def test_once_a_place_is_tied_elsewhere_its_first_account_can_neither_take_it_back_nor_delete_it(lost):
    night, old = lost
    new = holder_of(night, old.player)
    new.submit("/join/", nickname="Evie")
    new.at_place("tie")
    old.post(f"/t/{night.table.slug}/place/", {"action": "take_back"})
    assert "tied to another account" in old.get(f"/t/{night.table.slug}/", follow=True).text
    erasure.delete(Player.objects.get(pk=old.player.pk))
    assert (new.you["nickname"], new.you["balance"], audit.run().problems) == ("Eve", 100_000, [])


def test_a_second_place_that_was_taken_meanwhile_goes_when_the_first_is_given_back(lost):
    night, _ = lost
    eve = Guest(night, "Eve2")
    eve.at_place("ask", old_name="Eve")
    night.order("answer_request", request=place_requests.pending(night.table.row).get().pk)
    eve.at_place("tie")
    assert [row["nickname"] for row in roster.of_table(night.table.pk)] == ["Host", "Eve", "Other"]
    assert (eve.you["nickname"], Member.objects.get(nickname="Eve").owner_id) == ("Eve", eve.pk)
