"""Links that carry a player on in another browser."""

import logging
import re

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.test import Client

from table.config.logs import HideSecretPaths
from table.models import Action, Notice, Player, Receipt, RecoveryLink
from table.services.commands import commands
from table.services.computers import practice
from table.services.money import audit
from table.services.play import snapshots
from table.services.players import moderation, players, recovery
from table.services.site import housekeeping
from table.services.tables import invitations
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


def test_a_hosts_link_works_once_by_post_ends_the_old_session_and_is_announced_and_logged(lost):
    night, old = lost
    link, new = night.order("recovery_link", old.player)["link"], Client()
    assert ["Lost" in new.get(link).text for _ in range(2)] == [True, True]
    assert new.get(f"{link}qr.svg")["Content-Type"] == "image/svg+xml"
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert (who(old), who(new)) == ("Lost", None)

    assert new.post(link).url == f"/t/{night.table.slug}/"
    assert (who(old), who(new)) == (None, "Lost")
    assert [Client().post(link).status_code, new.get(link).status_code, new.get(f"{link}qr.svg").status_code] == [
        404
    ] * 3
    told = Notice.objects.filter(table_id=night.table.pk, frame__type="recovery").order_by("pk")
    assert [(notice.frame["nickname"], notice.frame["used"]) for notice in told] == [("Lost", False), ("Lost", True)]
    assert Action.objects.filter(action__endswith="recovery link", player=old.player).count() == 2
    stored = [list(model.objects.values()) for model in (RecoveryLink, Receipt, Action, Notice)]
    assert link.split("/")[2] not in str(stored)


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


def bet_in_public(night, guest):
    table = night.table.casino.table()
    table.until("betting")
    table.bet(guest, player=5)
    table.do(guest, "clear")
    table.until("result")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda _, guest: players.store_password(guest, make_password("long enough")), "has_password"),
        (bet_in_public, "plays_elsewhere"),
        (lambda night, guest: Evening(night.table.casino, guest, host="Rival"), "plays_elsewhere"),
        (lambda _, guest: invitations.host_table(guest, name="Own"), "plays_elsewhere"),
        (lambda night, guest: night.order("cohost", guest), "not_a_guest"),
        (lambda _, guest: moderation.set_banned("test", guest, True), "not_a_guest"),
        (lambda night, guest: night.order("remove", guest), "no_such_member"),
        (lambda night, _: night.order("hand_over", night.people[2]), "not_host"),
        (lambda night, _: moderation.set_banned("test", night.host, True), "not_joined"),
        (lambda night, _: night.order("close"), "closed"),
    ],
)
def test_a_host_gets_no_link_to_anything_else_and_one_made_earlier_stops_working(lost, change, reason):
    night, old = lost
    link = night.order("recovery_link", old.player)["link"]
    change(night, old.player)
    assert night.reason("recovery_link", old.player) == reason
    assert Client().post(link).status_code == 404


@pytest.mark.parametrize("issuer", ["host", "operator", "password"])
def test_whoever_opens_a_link_that_was_made_for_them_learns_no_sealed_stake(casino, lost, issuer):
    night, old = lost
    second = Evening(casino, old.player, host=night.host, format="party", tournament_rounds=8)
    for each in (night, second):
        each.order("start")
        each.table.until("betting")
    for each in (night, second):
        each.table.bet(old.player, player=137)
    new = Client()
    if issuer == "host":
        new.post(night.order("recovery_link", old.player)["link"])
    elif issuer == "password":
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


def test_a_host_cannot_stay_signed_in_beside_a_guest_by_passing_on_the_guests_own_link(lost):
    night, old = lost
    hosts, guests = Client(), Client()
    hosts.post(night.order("recovery_link", old.player)["link"])
    guests.post(link_in(hosts.post("/carry-on/", {"table": night.table.slug})))
    assert (who(hosts), who(guests)) == (None, "Lost")


def test_a_game_against_computers_alone_does_not_keep_a_guest_from_a_link(casino, lost):
    night, old = lost
    alone = casino.at(practice.start(old.player, "mini", "Practice"))
    alone.until("betting")
    alone.bet(old.player, player=5)
    assert Client().post(night.order("recovery_link", old.player)["link"]).status_code == 302
    assert alone.row.status == "closed"
    invitations.enrol(practice.start(old.player, "big", "With a friend").pk, night.people[2])
    assert night.reason("recovery_link", old.player) == "plays_elsewhere"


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
    for path in ("/join/", "/practice/"):
        assert "Ask your host for a link" in client.post(path, {"nickname": "lost", "game": "mini"}).text
    pages = [client.get(f"/t/{slug}/") for slug in (night.table.slug, "p-000000000000")]
    texts = [re.sub(r'p-\w{12}|value="\w{64}"', "", page.text) for page in pages]
    assert [page.status_code for page in pages] == [404, 404]
    assert texts[0] == texts[1]
    assert "Ask your host for a link" in texts[0]
    night.order("lock")
    assert "Ask your host for a link" in client.get(f"/i/{night.table.row.invitation}/", follow=True).text


def test_a_links_path_stays_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (recovery.path_of("abc123"),)})
    HideSecretPaths().filter(record)
    assert record.getMessage() == "Internal Server Error: /back/…/"
