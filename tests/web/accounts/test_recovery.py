"""Links that carry a player on in another browser."""

import logging
import re

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.test import Client

from table.config.logs import HideSecretPaths
from table.models import Action, Player, RecoveryLink
from table.services.commands import commands
from table.services.money import audit
from table.services.play import snapshots
from table.services.players import moderation, players, recovery
from table.services.site import housekeeping
from tests.support.casino import command
from tests.support.evening import Evening
from tests.support.operators import log_in


@pytest.fixture
def lost(casino, joined):
    """A party, and the old browser of its guest."""
    browser = joined("Lost")
    return Evening(casino, browser.player, "Other", format="party", tournament_rounds=8), browser


def who(browser):
    page = browser.get("/account/")
    return page.context["me"].nickname if page.status_code == 200 else None


def link_in(page):
    return re.search(r"/back/\w+/", page.text)[0]


@pytest.mark.parametrize(
    ("origin", "start"), [("http://localhost:8000", "https://nine.test"), ("https://10.0.0.5", "https://10.0.0.5")]
)
def test_a_resent_command_gets_the_same_link_at_an_address_that_others_can_open(lost, settings, origin, start):
    settings.PUBLIC_URL = "https://nine.test"
    night, old = lost
    sent = command("host", "once", action="recovery_link", player=old.player.pk)
    request = commands.Request(night.host.pk, sent, origin=origin)
    first, again = (commands.carry_out(night.table.pk, [request])[0]["link"] for _ in range(2))
    assert first == again != night.order("recovery_link", old.player)["link"]
    assert first.startswith(f"{start}/back/")
    assert RecoveryLink.objects.count() == 2


@pytest.mark.parametrize("issuer", ["operator", "password"])
def test_whoever_opens_a_link_that_was_made_for_them_learns_no_sealed_stake(casino, lost, issuer):
    night, old = lost
    second = Evening(casino, old.player, host=night.host, format="party", tournament_rounds=8)
    for each in (night, second):
        each.order("start")
        each.table.until("betting")
    for each in (night, second):
        each.table.bet(old.player, player=137)
    new = Client()
    if issuer == "password":
        moderation.impose_password("operator", old.player, make_password("green felt 99"))
        new.post("/sign-in/", {"nickname": "Lost", "password": "green felt 99"})
    else:
        new.post(recovery.path_of(recovery.issue_as_operator("operator", old.player)))
    for each in (night, second):
        you = snapshots.admit(each.table.pk, [new.session.session_key], 0).greetings[0].you
        assert (you["nickname"], you["stakes"], you["balance"]) == ("Lost", {}, 100_000)
    assert audit.run().problems == []


@pytest.mark.parametrize(("ms", "status"), [(recovery.LINK_MS - 1, 200), (recovery.LINK_MS, 404), (-3_600_000, 404)])
def test_a_link_lasts_ten_minutes_and_is_then_pruned(casino, lost, ms, status):
    night, old = lost
    link = night.order("recovery_link", old.player)["link"]
    casino.time.now += ms
    assert Client().get(link).status_code == status
    housekeeping.prune()
    assert RecoveryLink.objects.exists() == (status == 200)


def test_an_operator_cannot_stay_signed_in_beside_a_guest_by_passing_on_the_guests_own_link(lost):
    night, old = lost
    operators, guests = Client(), Client()
    operators.post(recovery.path_of(recovery.issue_as_operator("operator", old.player)))
    guests.post(link_in(operators.post("/carry-on/", {"table": night.table.slug})))
    assert (who(operators), who(guests)) == (None, "Lost")


def test_ones_own_link_keeps_the_old_session_and_its_stake_and_warns_whoever_it_would_replace(lost, joined):
    night, old = lost
    night.order("start")
    night.table.until("betting")
    night.table.bet(old.player, player=137)
    assert 'action="/carry-on/"' in old.get("/account/").text
    link, new = link_in(old.post("/carry-on/", {"table": night.table.slug})), joined("Second name")
    assert "will be signed out" in new.get(link).text
    assert new.post(link).url == f"/t/{night.table.slug}/"
    assert (who(old), who(new), night.table.chips(old.player)) == ("Lost", "Lost", 863)

    link = link_in(old.post("/carry-on/"))
    old.post("/account/", {"action": "password", "password": "green felt 99"})
    assert Client().post(link).status_code == 404
    assert [old.post("/carry-on/").status_code for _ in range(recovery.OWN_LINKS - 1)][-2:] == [200, 429]


def test_an_operator_makes_a_link_for_any_person_but_does_nothing_to_a_computer(lost, client):
    night, _ = lost
    log_in(client, User.objects.create_superuser("boss"))
    players.store_password(night.host, make_password("green felt 99"))
    new = Client()
    new.post(link_in(client.post(f"/admin/table/player/{night.host.pk}/do/link/")))
    assert who(new) == "Host"
    assert Action.objects.get(action="issue recovery link").actor == "operator boss"

    night.order("add_computer")
    computer = Player.objects.exclude(way="").get()
    page = client.get(f"/admin/table/player/{computer.pk}/change/")
    assert ("computer" in page.text, page.context["buttons"]) == (True, [])
    assert client.post(f"/admin/table/player/{computer.pk}/do/link/").status_code == 404
    assert "belongs to a computer" in Client().post("/join/", {"nickname": computer.nickname.upper()}).text


def test_a_lost_guest_is_told_the_way_back_and_a_stranger_learns_nothing(lost, client):
    night, _ = lost
    assert "type your old name there" in client.post("/join/", {"nickname": "lost"}).text
    pages = [client.get(f"/t/{slug}/") for slug in (night.table.slug, "p-000000000000")]
    texts = [re.sub(r'p-\w{12}|value="\w{64}"', "", page.text) for page in pages]
    assert [page.status_code for page in pages] == [404, 404]
    assert texts[0] == texts[1]
    assert "type your old name there" in texts[0]
    night.order("lock")
    assert "Type the name that you had here" in client.get(f"/i/{night.table.row.invitation}/", follow=True).text


def test_a_links_path_stays_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (recovery.path_of("abc123"),)})
    HideSecretPaths().filter(record)
    assert record.getMessage() == "Internal Server Error: /back/…/"
