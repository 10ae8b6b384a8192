"""A form acts only for the player that it was drawn for, whoever the browser has become in another tab."""

import pytest

from table.models import Member, Player, RecoveryLink, Table
from table.services.players import players, recovery
from table.services.tables import invitations
from tests.support.forms import FormBrowser
from tests.support.processes import ROOT

PASSWORD = "a long password"


def stored():
    return [list(model.objects.values()) for model in (Player, Table, Member, RecoveryLink)]


def forms(browser):
    """Each form's address, and its fields."""
    code = invitations.host_table(host := players.join("Host"), name="Friday").code
    host.set_password(PASSWORD)
    host.save()
    link = recovery.path_of(recovery.issue_own(host, None))
    own = {} if browser.who else {"nickname": "Ann"}
    return [
        ("/account/", browser.fill("/account/", action="delete", sure="on")),
        ("/account/", browser.fill("/account/", action="rename", nickname="Anna")),
        ("/account/", browser.fill("/account/", action="password", password=PASSWORD)),
        ("/sign-out/", browser.fill("/account/")),
        ("/account/news-read/", browser.fill("/account/")),
        ("/carry-on/", browser.fill("/account/")),
        ("/sign-in/", browser.fill("/sign-in/", nickname="Host", password=PASSWORD)),
        ("/host/", browser.fill("/host/", name="Mine", starting_stack=1000, **own)),
        ("/practice/", browser.fill("/practice/", game="mini", **own)),
        ("/code/", browser.fill("/code/", code=code)),
        (link, browser.fill(link)),
    ]


@pytest.mark.parametrize("first", ["Ann", None])
def test_no_form_from_an_old_tab_acts_for_the_new_guest(casino, first):
    browser = FormBrowser()
    if first:
        browser.send("/join/", nickname=first)
    old_tabs = forms(browser)
    browser.post("/sign-out/", browser.fill("/account/"))
    browser.send("/join/", nickname="Bo")
    before = stored()
    for address, form in old_tabs:
        answer = browser.post(address, form)
        assert (address, answer.status_code, "Nothing was done" in answer.text) == (address, 409, True)
    assert browser.post(*old_tabs[6], HTTP_ACCEPT="application/json").json()["error"]
    assert (stored(), browser.who) == (before, "Bo")


def test_only_forms_that_act_for_no_player_go_without_the_mark():
    pages = {page.name: page.read_text() for page in (ROOT / "templates").rglob("*.html") if "admin" not in page.parts}
    assert {name for name, text in pages.items() if "csrf_token" in text} == {
        "token.html",
        "join_form.html",
        "language.html",
    }


@pytest.mark.parametrize(
    ("page", "fields"),
    [("/account/", {"action": "password", "password": PASSWORD}), ("/host/", {"name": "Mine", "starting_stack": 1})],
)
def test_a_form_whose_player_has_signed_out_says_that_nothing_was_done(casino, page, fields):
    browser = FormBrowser()
    browser.send("/join/", nickname="Ann")
    form = browser.fill(page, **fields)
    browser.post("/sign-out/", browser.fill("/account/"))
    assert "has been signed out since" in browser.post(page, form, follow=True).text
