"""Operators' logins: they never cost the browser its guest, nor the site its last admin."""

from copy import deepcopy

import pytest
from django.contrib import auth
from django.contrib.auth.models import Group, Permission, User
from django.contrib.sessions.models import Session
from django.test import Client

from table.admin.sessions import COOKIE
from table.config import cookies
from table.models import Player
from table.services.identity import operators
from table.services.players import sessions
from tests.admin.test_forms import Form, address
from tests.support.forms import FormBrowser

OLD, NEW = "green felt 99", "another felt 77"
LOCK_OUT = "would lock the last admin out"


def log_in(browser, name, password=OLD):
    return browser.post("/admin/login/", {"username": name, "password": password, "next": "/admin/"})


def is_in(browser):
    return browser.get("/admin/").status_code == 200


@pytest.fixture
def both(joined):
    """A browser with the guest Ann and the admin boss."""
    browser = joined("Ann")
    browser.user = User.objects.create_superuser("boss", password=OLD)
    log_in(browser, "boss")
    return browser


def change_elsewhere(_):
    user = User.objects.get(username="boss")
    user.set_password(NEW)
    user.save()


def as_another(browser):
    User.objects.create_superuser("other", password=OLD)
    log_in(browser, "other")


@pytest.mark.parametrize(
    ("event", "still_in"),
    [
        (change_elsewhere, False),
        (as_another, True),
        (lambda browser: browser.post("/admin/logout/"), False),
        (lambda _: User.objects.update(is_active=False), False),
        (lambda _: User.objects.all().delete(), False),
        (
            lambda browser: browser.post(
                f"/admin/auth/user/{browser.user.pk}/password/", {"password1": NEW, "password2": NEW}
            ),
            True,
        ),
    ],
)
def test_the_guest_keeps_their_very_session(both, event, still_in):
    key = both.cookies["sessionid"].value
    event(both)
    assert is_in(both) == still_in
    assert (both.cookies["sessionid"].value, both.get("/account/").status_code) == (key, 200)


def test_a_password_change_survives_a_lost_reply_and_voids_copied_cookies(both):
    form, copy = Form(both, "/admin/password_change/"), Client()
    form.fields |= {"old_password": OLD, "new_password1": NEW, "new_password2": NEW}
    before = deepcopy(both.cookies)
    form.send()
    both.cookies, copy.cookies = before, deepcopy(before)
    assert (is_in(copy), copy.get("/account/").status_code) == (False, 200)
    assert "has been changed" in form.send().text
    assert (is_in(both), User.objects.get().check_password(NEW)) == (True, True)


def test_cookies_from_before_a_login_do_not_open_the_panel(joined):
    browser, copy = joined("Ann"), Client()
    User.objects.create_superuser("boss", password=OLD)
    for _ in range(2):  # the second time, with the cookie of an earlier login
        copy.cookies = deepcopy(browser.cookies)
        browser.post("/admin/logout/")
        log_in(browser, "boss")
        assert (is_in(browser), is_in(copy)) == (True, False)


def panel_cookie():
    return f"{COOKIE}_{cookies.installation()}"


def test_the_panels_cookie_goes_only_to_the_panel_and_is_no_players_session(casino, client):
    User.objects.create_superuser("boss", password=OLD)
    cookie = log_in(client, "boss").cookies[panel_cookie()]
    assert (cookie["path"], cookie["httponly"], "sessionid" in client.cookies) == ("/admin/", True, False)
    assert sessions.is_ours(Session.objects.get().session_data)


def test_a_key_that_was_planted_before_a_login_opens_nothing(both):
    planted = deepcopy(both.cookies)
    User.objects.create_superuser("other", password=OLD)
    log_in(both, "other")
    assert both.cookies[panel_cookie()].value != planted[panel_cookie()].value
    both.cookies = planted
    assert not is_in(both)


def test_an_operators_keys_in_a_players_session_open_nothing(joined):
    browser, user = joined("Ann"), User.objects.create_superuser("boss")
    session = sessions.SessionStore(browser.cookies["sessionid"].value)
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.save()
    assert not is_in(browser)
    browser.cookies[panel_cookie()] = session.session_key
    assert (is_in(browser), browser.get("/account/").status_code) == (False, 200)


def test_a_refresh_that_left_before_a_new_password_does_not_delete_the_new_cookie(both):
    on_its_way = Client()
    on_its_way.cookies = deepcopy(both.cookies)
    change_own_password(both)
    assert not {panel_cookie(), "sessionid"} & set(on_its_way.get("/admin/").cookies)


def test_setting_up_survives_a_lost_reply(casino, client):
    form = Form(client, f"/admin/setup/{operators.setup_token()}/")
    assert "permission" not in form.page.text
    form.fields |= {"username": "boss", "password1": OLD, "password2": OLD}
    before = deepcopy(client.cookies)
    form.send()
    client.cookies = before
    assert (form.send().redirect_chain, is_in(client), User.objects.count()) == ([("/admin/", 302)], True, 1)
    assert "This link has been used" in Client().get(form.path).text


@pytest.mark.parametrize("route", ["is_staff", "is_active", "is_superuser", "delete", "bulk", "no password"])
def test_only_the_last_admin_cannot_be_locked_out(both, route):
    def attempt():
        base = f"/admin/auth/user/{both.user.pk}/"
        if route == "delete":
            return both.post(f"{base}delete/", {"post": "yes"}, follow=True).text
        if route == "bulk":
            chosen = {"action": "delete_selected", "_selected_action": both.user.pk, "post": "yes"}
            return both.post("/admin/auth/user/", chosen, follow=True).text
        if route == "no password":
            return both.post(f"{base}password/", {"usable_password": "false"}, follow=True).text
        form = Form(both, f"{base}change/")
        del form.fields[route]
        return form.send().text

    User.objects.create_superuser("gone", password=OLD, is_active=False)
    before, page = list(User.objects.values()), attempt()
    assert (LOCK_OUT in page, "uccessfully" in page, list(User.objects.values())) == (True, False, before)
    User.objects.create_superuser("other", password=OLD)
    assert LOCK_OUT not in attempt()
    assert before[0] not in list(User.objects.values())


def test_the_last_group_that_manages_operators_stays(both):
    group = Group.objects.create(name="managers")
    group.permissions.set(Permission.objects.filter(content_type__app_label="auth"))
    group.user_set.add(both.user)
    User.objects.update(is_superuser=False)
    assert LOCK_OUT in Form(both, address(group)).send(permissions=[]).text
    assert LOCK_OUT in Form(both, address(both.user)).send(groups=[]).text
    assert LOCK_OUT in both.post(f"/admin/auth/group/{group.pk}/delete/", {"post": "yes"}, follow=True).text


def test_a_site_that_was_locked_out_gets_a_new_setup_link(both):
    assert operators.setup_token() is None
    User.objects.update(is_staff=False)
    assert operators.is_valid(operators.setup_token())


def test_floor_staff_are_added_in_one_form(both):
    typed = {"username": "sam", "password1": OLD, "password2": OLD, "groups": [Group.objects.get().pk]}
    form = Form(both, "/admin/auth/user/add/")
    assert [form.send(**typed).text.count("was added successfully") for _ in range(2)] == [1, 1]
    log_in(sam := Client(), "sam")
    page = sam.get("/admin/").context
    assert [entry.label for entry in page["tabs"] + page["more"]] == [
        "Floor",
        "Tables",
        "Players",
        "Rounds",
        "Clubs",
        "Chat lines",
        "Bets",
    ]


@pytest.mark.parametrize("page", ["login", "setup"])
def test_a_login_that_is_sent_again_after_its_cookies_arrived_leads_to_the_floor(casino, page):
    if page == "login":
        User.objects.create_superuser("boss", password=OLD)
    browser, path = FormBrowser(), "/admin/login/" if page == "login" else f"/admin/setup/{operators.setup_token()}/"
    form = browser.fill(path, username="boss", password=OLD, password1=OLD, password2=OLD, next="/admin/")
    assert FormBrowser().post(path, form).status_code == 403
    assert [browser.post(path, form).get("Location") for _ in range(2)] == ["/admin/", "/admin/"]
    assert is_in(browser)


def change_own_password(browser):
    Form(browser, "/admin/password_change/").send(old_password=OLD, new_password1=NEW, new_password2=NEW)


@pytest.mark.parametrize("event", [as_another, change_own_password])
def test_an_old_form_sent_again_does_not_fetch_a_newer_session(both, event):
    copy = FormBrowser()
    both.get("/admin/")
    copy.cookies = deepcopy(both.cookies)
    path = f"/admin/table/player/{Player.objects.get(nickname='Ann').pk}/do/mute/"
    form = copy.fill(path)
    assert copy.post(path, form).status_code == 302
    event(both)
    copy.post(path, form)
    assert (is_in(both), is_in(copy)) == (True, False)
