"""A printed card opens its guest's place, in one browser at a time."""

import logging

import pytest

from table.config.logs import HideSecretPaths
from table.models import Notice, PlaceRequest, Table
from table.services.common import clock
from table.services.money import audit
from table.services.players import erasure
from table.services.site import housekeeping
from table.services.tables.members import places
from tests.support.doors import Guest, you_at
from tests.support.forms import FormBrowser
from tests.support.guest_lists import Organiser


@pytest.fixture
def host(casino, joined):
    organiser = Organiser(casino, joined)
    organiser.store("Name,Team\nAnna,Sales\nBob,Legal")
    return organiser


def recoveries():
    return Notice.objects.filter(frame__type="recovery").count()


def at_desk(host, name, **fields):
    return host.browser.post(f"{host.path}guests/{host.member(name).player_id}/", fields)


def test_looking_changes_nothing_and_one_button_lets_the_guest_in(host):
    page = FormBrowser().get(host.card("Anna"))
    assert ("Anna" in page.text, "no-store" in page["Cache-Control"]) == (True, True)
    assert host.member("Anna").admission == "listed"
    phone = host.arrive("Anna")
    assert (you_at(host.table.pk, phone)["nickname"], recoveries()) == ("Anna", 0)
    assert phone.get(host.card("Anna")).url == host.path


def test_each_use_moves_the_place_with_a_fresh_key_and_tells_the_room(host):
    first, keys = host.arrive("Anna"), {host.member("Anna").key}
    second = host.arrive("Anna")
    assert [each.get(host.path).status_code for each in (first, second)] == [404, 200]
    keys.add(host.member("Anna").key)
    first.send(host.card("Anna"))
    assert [each.get(host.path).status_code for each in (first, second)] == [200, 404]
    assert (len({*keys, host.member("Anna").key}), recoveries()) == (3, 2)


def test_a_lost_answer_is_given_again(host):
    phone = FormBrowser()
    form = phone.fill(host.card("Anna"))
    twin = phone.copy()
    for browser in (twin, phone):
        browser.post(host.card("Anna"), form)
    assert ([each.get(host.path).status_code for each in (twin, phone)], recoveries()) == ([200, 200], 0)


@pytest.mark.parametrize("kind", ["evening", "party", "open"])
def test_a_guest_who_comes_after_the_start_can_bet(casino, joined, kind):
    host = Organiser(casino, joined, format=kind, tournament_rounds=20 if kind == "party" else 0)
    host.store("Anna\nBob")
    host.arrive("Bob")
    if kind != "open":
        host.night.order("start")
    host.table.until("betting")
    host.arrive("Anna")
    host.table.bet(host.member("Anna").player, player=100)
    assert audit.run().problems == []


def test_the_hosts_browser_keeps_its_own_place(host):
    assert host.browser.post(host.card("Anna")).status_code == 409
    assert host.member("Anna").admission == "listed"


def test_a_card_never_opens_the_place_of_someone_who_runs_the_table(host):
    phone = host.arrive("Anna")
    host.night.order("cohost", host.member("Anna").player)
    assert "helps to run" in FormBrowser().get(host.card("Anna")).text
    assert phone.get(host.card("Anna")).url == host.path
    assert at_desk(host, "Anna", action="strike").status_code == 400


def test_a_lost_card_is_replaced_once_however_often_the_form_arrives(host, client):
    old, page = host.card("Anna"), host.browser.get(f"{host.path}guests/{host.member('Anna').player_id}/")
    cards = set()
    for _ in range(2):
        at_desk(host, "Anna", action="replace", edition=page.context["edition"])
        cards.add(host.card("Anna"))
    assert len(cards - {old}) == len(cards) == 1
    assert "It has been replaced" in client.post(old).text
    host.arrive("Anna")


def test_the_cards_of_the_struck_off_and_of_a_closed_table_are_refused(host, client):
    phone, cards = host.arrive("Anna"), [host.card("Anna"), host.card("Bob")]
    for name in ("Anna", "Bob"):
        at_desk(host, name, action="strike")
    host.store("Anna")
    assert "has removed you" in phone.get(cards[0]).text
    assert "no longer on the list" in client.post(cards[1]).text
    assert "<svg" not in host.browser.get(f"{host.path}guests/cards/").text.partition("<footer")[0]
    log = b"".join(host.browser.get(f"{host.path}log.csv")).decode()
    assert ("Anna" in log, "Bob" in log) == (True, False)
    host.night.order("readmit", host.member("Anna").player)
    host.arrive("Anna")
    host.night.order("close")
    assert "This table is closed" in client.post(cards[0]).text


def test_a_guest_with_no_card_asks_the_host_and_comes_in(host):
    guest = Guest(host.night)
    guest.at_place("ask", old_name="anna")
    host.night.order("answer_request", request=PlaceRequest.objects.get().pk)
    assert (guest.status, guest.you["nickname"], recoveries()) == ("inside", "Anna", 0)


def test_a_cards_link_survives_a_chat_app_and_stays_out_of_the_log(host, client):
    card = host.card("Anna")
    assert client.get(card.replace("card", "Card").rstrip("/") + ").").url == card
    record = logging.makeLogRecord({"msg": f"{card} and /?card={host.member('Anna').card}"})
    HideSecretPaths().filter(record)
    assert host.member("Anna").card not in record.getMessage()


def test_a_card_takes_the_place_of_one_that_its_guest_had_by_the_link_but_not_of_another_cards(host):
    host.night.order("set_door", text="anyone")
    phone = FormBrowser()
    phone.get(f"/i/{host.table.row.invitation}/")
    phone.send("/join/", nickname="Annie", table=host.table.slug)
    phone.get(host.path)
    assert host.member("Annie").admission == "inside"
    for name in ("Bob", "Anna"):
        phone.send(host.card(name))
    assert [host.member(name).admission for name in ("Annie", "Bob", "Anna")] == ["removed", "inside", "inside"]


def test_a_table_with_cards_waits_a_year_for_its_evening(host, casino):
    for days, status in ((364, "waiting"), (2, "closed")):
        casino.time.now += days * clock.DAY_MS
        Table.objects.update(awake=False)
        housekeeping.prune()
        assert host.table.row.status == status


def test_deleting_the_account_that_a_card_was_tied_to_leaves_no_name_and_no_card(host, casino):
    host.arrive("Anna")
    [account], place = casino.join("Someone"), host.member("Anna")
    places.tie(place, account)
    erasure.delete(account)
    place.refresh_from_db()
    assert (place.card, place.nickname, place.player.nickname) == (None, "—", "—")


def test_one_more_guest_with_a_team_leaves_the_rule_for_teams_as_it_is(host):
    host.night.order("set_teams", rule="dealt")
    host.store("Name,Team\nCleo,Design")
    assert (host.table.row.team_rule, host.table.row.teams) == ("dealt", ["Sales", "Legal", "Design"])


def test_a_guest_with_no_card_can_ask_for_their_place_without_its_accents(host):
    host.store("Name\nZoë Martin")
    phone = FormBrowser()
    assert "without your card?" in phone.get(f"/i/{host.table.row.invitation}/", follow=True).text
    phone.send(f"{host.path}place/", action="ask", old_name="zoe martin")
    assert PlaceRequest.objects.get().member.nickname == "Zoë Martin"
