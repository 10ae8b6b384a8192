"""Signing in with a password, as a player and as an operator."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User

from table import settings as real_settings
from table.models import Player, Table
from table.services.players import moderation, players
from tests.support.forms import FormBrowser

PASSWORD = "a long password"


def player(nickname="Ann"):
    browser = FormBrowser()
    browser.send("/join/", nickname=nickname)
    browser.send("/account/", action="password", password=PASSWORD)
    return browser


def sign_in(browser, name, password=PASSWORD, **headers):
    page, field = ("/admin/login/", "username") if name == "boss" else ("/sign-in/", "nickname")
    return browser.post(page, browser.fill(page, **{field: name}, password=password), **headers)


@pytest.fixture(autouse=True)
def _casino(casino):
    pass


def test_a_new_iteration_count_signs_no_other_device_out(settings, monkeypatch):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 10)
    User.objects.create_superuser("boss", password=PASSWORD)
    sign_in(first := player(), "boss")
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 20)
    assert [sign_in(FormBrowser(), name).status_code for name in ("Ann", "boss")] == [302, 302]
    assert (first.who, first.get("/admin/").status_code) == ("Ann", 200)


@pytest.mark.parametrize("name", ["Ann", "boss"])
def test_a_strangers_guesses_do_not_lock_out_a_browser_that_has_been_that_person(name, settings):
    settings.WRONG_GUESSES_PER_ADDRESS = settings.LOGIN_ATTEMPTS
    User.objects.create_superuser("boss", password=PASSWORD)
    sign_in(own := player(), "boss")
    own.post("/admin/logout/", own.fill("/account/"))
    own.post("/sign-out/", own.fill("/account/"))
    stranger = player("Stranger")
    assert "Too many" in [sign_in(stranger, name, "guess") for _ in range(11)][-1].text
    assert "Too many" in sign_in(FormBrowser(), name).text
    assert sign_in(own.copy(), name).status_code == 302
    assert "Too many" in [sign_in(own, name, "guess") for _ in range(11)][-1].text


def test_right_passwords_are_limited_too_but_not_for_the_players_own_browser(casino):
    own = player()
    own.post("/sign-out/", own.fill("/account/"))
    assert [sign_in(FormBrowser(), "Ann").status_code for _ in range(51)] == [302] * 50 + [200]
    assert sign_in(own, "Ann").status_code == 302


def test_a_player_whom_the_operator_renamed_signs_in_by_the_old_name_and_is_told():
    player("Rude")
    moderation.rename("op", Player.objects.get(), "Polite")
    players.dismiss_notice(Player.objects.get())
    FormBrowser().send("/join/", nickname="Rude")
    browser = FormBrowser()
    assert "do not match" in sign_in(browser, "rude", "guess").text
    sign_in(browser, " rude")
    assert "The operator has changed your nickname to \u2068Polite" in browser.get("/").text
    assert browser.who == "Polite"


def test_a_name_that_the_player_gave_up_signs_nobody_in_but_finds_them_in_the_panel(admin_client):
    player("Ann").send("/account/", action="rename", nickname="Bo")
    moderation.set_muted("op", Player.objects.get(), True)
    assert "do not match" in sign_in(FormBrowser(), "Ann").text
    assert ">Bo<" in admin_client.get("/admin/table/player/?q=ann").text
    assert ">mute<" in admin_client.get("/admin/table/action/?q=ann").text


def test_a_request_for_json_gets_json():
    player()
    json, browser = {"HTTP_ACCEPT": "application/json"}, FormBrowser()
    refusals = [sign_in(browser, "Ann", password, **json) for password in ("guess", "")]
    refusals.append(browser.post("/sign-in/", {"nickname": "Ann"}, **json))
    assert [(answer.status_code, answer.json()["error"][:22]) for answer in refusals] == [
        (400, "That nickname and pass"),
        (400, "password: This field i"),
        (403, "That form has expired."),
    ]
    form = browser.fill("/sign-in/", nickname="Ann", password=PASSWORD)
    for sender in (browser.copy(), browser):  # the first answer is lost
        assert sender.post("/sign-in/", form, **json).json()["player"] == Player.objects.get().pk
    assert browser.who == "Ann"


def test_a_banned_player_can_read_their_history_sign_out_and_in_and_delete_their_account():
    browser = player()
    browser.send("/host/", name="Friday", starting_stack=1000)
    moderation.set_banned("op", Player.objects.get(), True)
    assert [browser.get(page).status_code for page in ("/history/", "/history.csv")] == [200, 200]
    assert 'href="/account/"' in browser.get("/").text
    browser.send("/account/", action="rename", nickname="Worse")
    browser.post("/sign-out/", browser.fill("/account/"))
    assert browser.who is None
    sign_in(browser, "Ann")
    assert (browser.who, browser.get("/carry-on/").status_code) == ("Ann", 302)
    browser.send("/account/", action="delete", current=PASSWORD, sure="on")
    assert Player.objects.get().is_deleted
    assert Table.objects.get(name="Friday").status == "open"


def test_a_names_earlier_owner_cannot_spend_the_checks_of_its_new_owners_browser():
    earlier = player("Sam")
    moderation.rename("op", Player.objects.get(), "Samuel")
    later = player("Sam")
    later.post("/sign-out/", later.fill("/account/"))
    for _ in range(50):
        sign_in(earlier.copy(), "Sam")
    assert sign_in(later, "Sam").status_code == 302
