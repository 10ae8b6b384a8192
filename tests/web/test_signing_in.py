"""Signing in with a password, as a player and as an operator."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User

from table import settings as real_settings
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
