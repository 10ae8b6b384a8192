"""One guest, or a crowd of made-up ones, at an address that a whole venue shares."""

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.test import Client

from table.models import Account, HouseRules, Table, Throttle
from table.services.common import clock
from table.services.money import audit
from table.services.players import players
from table.services.status import presence
from table.services.tables import controls, eviction, invitations

PASSWORD = "a long password"


def browser():
    client = Client()
    client.get("/join/")
    return client


def sign_in(nickname, password=PASSWORD, client=None):
    return (client or browser()).post("/sign-in/", {"nickname": nickname, "password": password})


def log_in(username, password=PASSWORD):
    return browser().post("/admin/login/", {"username": username, "password": password})


def enter(code, client=None):
    return (client or browser()).post("/code/", {"code": code})


@pytest.fixture
def party(casino, settings):
    settings.WRONG_GUESSES_PER_ADDRESS, settings.WRONG_GUESSES_PER_BROWSER, settings.LOGIN_ATTEMPTS = 4, 2, 3
    User.objects.create_superuser("boss", password=PASSWORD)
    ann, *others = casino.join("Ann", "Bo", "Cy")
    for player in (ann, *others):
        players.store_password(player, make_password(PASSWORD))
    return invitations.host_table(ann, name="Party")


def test_wrong_codes_lock_out_no_password_and_no_link(party):
    assert ["Too many" in enter("AAAAAA").text for _ in range(5)] == [False] * 4 + [True]
    assert "link or QR code" in enter(party.code).text
    answers = [sign_in("Ann"), log_in("boss"), enter(f"http://localhost/i/{party.invitation}/")]
    assert [answer.status_code for answer in answers] == [302] * 3


def test_one_browser_cannot_spend_the_venues_guesses(party):
    rude = browser()
    for _ in range(9):
        answers = [enter("AAAAAA", rude), sign_in("Ann", "guess", rude)]
    assert ["Too many" in answer.text for answer in answers] == [True, True]
    assert (enter(party.code).status_code, sign_in("Ann").status_code) == (302, 302)


def test_guesses_at_names_without_a_password_lock_out_nobody(party):
    assert ["Too many" in sign_in(f"nobody {n}").text for n in range(5)] == [False] * 4 + [True]
    assert sign_in("Ann").status_code == 302


def test_guessing_passwords_is_bounded_and_spares_operators_and_those_signed_in(party):
    sign_in("Cy", client=(cy := browser()))
    assert ["Too many" in sign_in(name, "guess").text for name in ["Ann", "Bo"] * 3] == [False] * 4 + [True] * 2
    rows = Throttle.objects.count()
    assert ("Too many" in sign_in("Cy").text, Throttle.objects.count()) == (True, rows)
    assert log_in("boss").status_code == 302
    change = {"action": "password", "current": PASSWORD, "password": "another password"}
    assert cy.post("/account/", change).status_code == 302


def test_guesses_at_other_operators_neither_lock_one_out_nor_tell_who_exists(party):
    assert ["Too many" in log_in(f"root{n}").text for n in range(5)] == [False] * 4 + [True]
    assert log_in("boss").status_code == 302
    assert ["Too many" in log_in("boss", "guess").text for _ in range(3)] == [True] * 3
    assert "Too many" in log_in("boss").text


def test_a_clock_set_back_does_not_lengthen_a_lock_out(casino, party):
    assert "Too many" in [log_in("boss", "guess") for _ in range(4)][-1].text
    casino.time.now -= clock.HOUR_MS
    assert log_in("boss").status_code == 302


def host(casino, nickname, tables=1):
    [player] = casino.join(nickname)
    return [invitations.host_table(player, name=nickname) for _ in range(tables)]


def closed():
    return list(Table.objects.filter(status=Table.Status.CLOSED).values_list("name", flat=True))


@pytest.mark.parametrize("each", [1, 3])
def test_unplayed_tables_of_a_crowd_give_way_and_tomorrows_party_does_not(casino, each):
    HouseRules.objects.update(hosted_tables=27)
    host(casino, "Tomorrow", tables=3)
    casino.time.now += clock.DAY_MS
    for number in range(24 // each):
        host(casino, f"Rude {number}", each)
    for number in range(30):
        casino.time.now += 1000
        host(casino, f"Late {number}")
    assert (len(closed()), "Tomorrow" in closed(), "Late 29" in closed()) == (30, False, False)
    assert audit.run().problems == []


def test_a_table_gives_way_only_if_it_is_spare_or_forgotten(casino):
    HouseRules.objects.update(hosted_tables=4)
    [played], [watched], _ = host(casino, "Played"), host(casino, "Watched"), host(casino, "Two", tables=2)
    casino.at(played).until("betting")
    casino.at(played).bet(played.host, banker=1)
    with pytest.raises(ValidationError, match="no room"):
        invitations.host_table(watched.host, name="A second unplayed one")
    host(casino, "First")
    with pytest.raises(ValidationError, match="no room"):
        host(casino, "Too soon")
    assert closed() == ["Two"]
    casino.time.now += eviction.GRACE_MS + 1
    presence.report("web", watched.pk, set(), 1)
    host(casino, "Second")
    host(casino, "Third")
    with pytest.raises(ValidationError, match="no room"):
        host(casino, "Fourth")
    assert sorted(closed()) == ["First", "Two", "Two"]


def test_a_hosts_only_watched_table_is_not_the_one_that_gives_way(casino):
    controls.change_house_rules("test", hosted_tables=2)
    watched, spare = host(casino, "Two", tables=2)
    presence.report("web", watched.pk, set(), 1)
    host(casino, "Next")
    assert list(Table.objects.filter(status="closed")) == [spare]


def test_a_table_whose_first_bet_comes_as_it_is_chosen_does_not_give_way(casino, monkeypatch):
    controls.change_house_rules("test", hosted_tables=2)
    first, _ = host(casino, "Two", tables=2)
    casino.at(first).until("betting")

    def chosen_as_a_bet_comes(_):
        casino.at(first).bet(first.host, banker=1)
        return first.pk

    monkeypatch.setattr(eviction, "_least_needed", chosen_as_a_bet_comes)
    with pytest.raises(ValidationError, match="no room"):
        host(casino, "Next")


def test_a_rank_needs_twenty_rounds_and_newcomers_are_listed_below(casino, joined):
    me = joined("Me")
    regular, tied, almost, *crowd = casino.join("Regular", "Tied", "Almost", *(f"New {n}" for n in range(25)))
    for who, rounds, net in [([regular, tied], 20, -500), ([almost], 19, 0), (crowd, 1, 9000), ([me.player], 1, -1)]:
        Account.objects.filter(player__in=who).update(rounds=rounds, net=net)
    page = me.get("/leaderboard/")
    assert [(place, row.player) for place, row in page.context["rows"]] == [(1, regular), (1, tied)]
    assert [row.player for _, row in page.context["newcomers"]] == [almost, *crowd[:19], me.player]
    assert page.text.index("Tied") < page.text.index("takes 20 rounds") < page.text.index("Almost")


def practise(nickname, address):
    return Client(REMOTE_ADDR=address).post("/practice/", {"nickname": nickname, "game": "mini"}).status_code == 302


def test_an_address_that_holds_every_practice_table_gives_way_to_others(casino, settings):
    settings.PRACTICE_TABLES = 4
    assert [practise(f"Rude {number}", "192.0.2.1") for number in range(5)] == [True] * 4 + [False]
    for table in Table.objects.filter(practice=True):
        presence.report("web", table.pk, set(), 1)
    assert [practise(f"Other {number}", "192.0.2.2") for number in range(3)] == [True, True, False]
    assert (practise("Rude again", "192.0.2.1"), len(closed())) == (False, 2)


def test_unused_practice_tables_give_way_to_a_neighbour_and_a_game_in_progress_does_not(casino, settings):
    settings.PRACTICE_TABLES = 2
    assert [practise(name, "192.0.2.1") for name in ("Playing", "Rude")] == [True, True]
    played = casino.at(Table.objects.get(host__nickname="Playing"))
    played.until("betting")
    played.bet(played.row.host, banker=5)
    casino.time.now += 10_000
    assert practise("Neighbour", "192.0.2.1")
    assert list(Table.objects.filter(status="closed").values_list("host__nickname", flat=True)) == ["Rude"]


def test_one_guest_cannot_host_and_close_without_end(casino):
    [rude] = casino.join("Rude")
    for _ in range(invitations.MOST_HOSTED_AN_HOUR):
        casino.at(invitations.host_table(rude, name="Again")).do(rude, "host", action="close")
    with pytest.raises(ValidationError, match="many games"):
        invitations.host_table(rude, name="Again")
    host(casino, "Other")


def test_one_address_cannot_hold_more_than_half_of_the_private_tables(casino, monkeypatch):
    monkeypatch.setattr(invitations, "LEAST_FOR_AN_ADDRESS", 1)
    controls.change_house_rules("test", hosted_tables=4)
    first, second, third = casino.join("Rude 1", "Rude 2", "Rude 3")
    for rude in (first, second):
        invitations.host_table(rude, name="Held", address="192.0.2.1")
    with pytest.raises(ValidationError, match="no room"):
        invitations.host_table(third, name="Held", address="192.0.2.1")
    invitations.host_table(third, name="From elsewhere", address="192.0.2.2")
