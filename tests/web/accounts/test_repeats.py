"""Every form, sent again: after a lost reply, after a reply that arrived, and by someone else."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from table.models import FormReceipt, Member, Player, Table
from table.services.money import audit
from table.services.players import players, recovery
from table.services.tables import invitations
from tests.support.forms import FormBrowser

PASSWORD = "a long password"
TABLE = {"name": "Friday", "starting_stack": "1000"}
JSON = {"HTTP_ACCEPT": "application/json"}


@pytest.fixture(autouse=True)
def quick_hashes(casino, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def ann():
    browser = FormBrowser()
    browser.send("/join/", nickname="Ann")
    return browser


@pytest.fixture(params=["lost", "arrived"])
def twice(request):
    def send(browser, page, **fields):
        form = browser.fill(page, **fields)
        first = (browser.copy() if request.param == "lost" else browser).post(page, form)
        second = browser.post(page, form)
        assert (second.status_code, second.get("Location")) == (302, first.url)
        return browser.get(second.url).text

    return send


@pytest.mark.parametrize(
    ("page", "fields", "tables"), [("/join/", {}, 0), ("/host/", TABLE, 1), ("/practice/", {"game": "mini"}, 1)]
)
def test_a_visitor_becomes_one_guest_with_one_table(twice, page, fields, tables):
    browser = FormBrowser()
    twice(browser, page, nickname="Ann", **fields)
    assert (browser.who, Player.objects.filter(way="").count(), Table.objects.exclude(host=None).count()) == (
        "Ann",
        1,
        tables,
    )
    assert audit.run().problems == []


def test_a_host_gets_one_table_for_each_showing_of_the_form(ann, twice):
    twice(ann, "/host/", **TABLE)
    twice(ann, "/host/", **TABLE)
    assert Table.objects.exclude(host=None).count() == 2


def test_the_account_forms_say_once_that_they_worked(ann, twice):
    assert twice(ann, "/account/", action="password", password=PASSWORD).count("Password saved") == 1
    assert twice(ann, "/account/", action="password", current=PASSWORD, password=PASSWORD * 2).count("saved") == 1
    assert twice(ann, "/account/", action="rename", nickname="Anna").count("has been changed") == 1
    assert ann.who == "Anna"
    assert twice(ann, "/account/", action="delete", current=PASSWORD * 2, sure="on").count("been deleted") == 1
    assert ann.who is None


def test_signing_in_by_password_or_by_link_and_signing_out(ann, twice):
    ann.send("/account/", action="password", password=PASSWORD)
    by_password, by_link = FormBrowser(), FormBrowser()
    by_password.send("/join/", nickname="Bo")
    twice(by_password, "/sign-in/", nickname="ann", password=PASSWORD)
    link = recovery.path_of(recovery.issue_own(Player.objects.get(nickname="Ann"), None))
    twice(by_link, link)
    assert (by_password.who, by_link.who, FormBrowser().get(link).status_code) == ("Ann", "Ann", 404)
    form = by_link.fill("/account/")
    by_link.copy().post("/sign-out/", form)
    assert (by_link.post("/sign-out/", form).url, by_link.who) == ("/", None)


def test_a_code_gives_one_place(ann, twice):
    table = invitations.host_table(players.join("Host"), name="Friday")
    twice(ann, "/code/", code=table.code)
    assert table.members.count() == 2


def test_a_reloaded_page_still_has_its_invitation_and_leads_to_the_same_guest():
    table, browser = invitations.host_table(players.join("Host"), name="Friday"), FormBrowser()
    form = browser.fill(f"/i/{table.invitation}/", nickname="Ann")
    browser.copy().post("/join/", form, **JSON)
    answer = browser.post("/join/", browser.fill(table.get_absolute_url(), nickname=" ann"), **JSON)
    assert (answer.status_code, list(answer.json()), browser.who) == (200, ["csrf", "player"], "Ann")
    assert Member.objects.filter(player__nickname="Ann").count() == 1


@pytest.mark.parametrize("invited_before", [False, True])
def test_an_invitation_opened_after_a_lost_join_leads_to_the_same_guest_at_that_table(invited_before):
    earlier, table = (invitations.host_table(players.join(host), name="Friday") for host in ("Bo", "Cy"))
    browser = FormBrowser()
    form = browser.fill(f"/i/{earlier.invitation}/" if invited_before else "/join/", nickname="Ann")
    browser.copy().post("/join/", form)
    answer = browser.post("/join/", browser.fill(f"/i/{table.invitation}/", nickname="Ann"), **JSON)
    assert (answer.status_code, browser.who, browser.get(table.get_absolute_url()).status_code) == (200, "Ann", 200)
    assert table.members.filter(player__nickname="Ann").exists()


def test_a_link_whose_answer_was_lost_opens_again_in_that_browser_alone():
    link, browser = recovery.path_of(recovery.issue_as_operator("op", players.join("Ann"))), FormBrowser()
    form = browser.fill(link)
    browser.copy().post(link, form)
    assert FormBrowser().get(link).status_code == 404
    assert (browser.send(link).status_code, browser.who) == (302, "Ann")


def test_nobody_else_is_given_the_guest():
    browser, stranger = FormBrowser(), FormBrowser()
    form = browser.fill("/join/", nickname="Ann")
    knew_the_cookies = browser.copy()
    browser.post("/join/", form)
    assert stranger.post("/join/", form).status_code == 403
    answer = stranger.post("/join/", stranger.fill("/join/", nickname="Ann"), **JSON)
    assert (answer.status_code, answer.json()["taken"]) == (400, True)
    assert browser.who == "Ann"
    assert "is taken" in knew_the_cookies.send("/join/", nickname="Ann").text
    assert (stranger.who, knew_the_cookies.who) == (None, None)


@pytest.mark.parametrize("page", ["/join/", "/sign-in/"])
@pytest.mark.parametrize("later", ["/sign-out/", "/account/"])
def test_a_late_repeat_undoes_no_sign_out_or_new_password(ann, page, later):
    ann.send("/account/", action="password", password=PASSWORD)
    browser = FormBrowser()
    form = browser.fill(page, nickname="Bo" if page == "/join/" else "Ann", password=PASSWORD)
    late = browser.copy()
    browser.post(page, form)
    browser.post(later, browser.fill("/account/", action="password", current=PASSWORD, password=PASSWORD * 2))
    assert "sessionid" not in late.post(page, form).cookies
    assert (browser.who is None) == (later == "/sign-out/")


def test_a_request_that_left_with_the_old_cookie_does_not_delete_the_new_one(ann):
    on_its_way = ann.copy()
    ann.post("/sign-out/", ann.fill("/account/"))
    assert "sessionid" not in on_its_way.get("/").cookies


def test_a_join_at_an_invited_table_is_one_transaction():
    table, browser = invitations.host_table(players.join("Host"), name="Friday"), FormBrowser()
    form = browser.fill(f"/i/{table.invitation}/", nickname="Ann")
    with CaptureQueriesContext(connection) as queries:
        assert browser.post("/join/", form, **JSON).status_code == 200
    statements = [query["sql"].split()[0] for query in queries]
    assert set(statements[: statements.index("SAVEPOINT")]) == {"SELECT"}
    assert queries[-1]["sql"] == f"RELEASE {queries[statements.index('SAVEPOINT')]['sql']}"


def test_signing_in_from_a_links_page_leaves_the_link_out_of_the_receipt(ann):
    ann.send("/account/", action="password", password=PASSWORD)
    token, browser = recovery.issue_as_operator("op", players.join("Bo")), FormBrowser()
    page = re.search(r'href="(/sign-in/[^"]*)"', browser.get(recovery.path_of(token)).text)[1]
    browser.send(page, nickname="Ann", password=PASSWORD)
    stored = str(list(FormReceipt.objects.values()))
    assert (browser.who, token in stored, PASSWORD in stored) == ("Ann", False, False)
