"""Signing in through a real OpenID Connect provider on loopback."""

import json
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured

from table.config import providers
from table.config.providers import Provider
from table.models import BarredIdentity, Identity, Player
from table.services.players import erasure, moderation
from table.services.site import housekeeping
from table.web.accounts import provider_clients
from tests.support.clubs import DAY
from tests.support.doors import JSON, you_at
from tests.support.forms import FormBrowser
from tests.support.processes import ROOT, Process, free_port

pytestmark = pytest.mark.processes


@pytest.fixture(scope="module")
def issuer(tmp_path_factory):
    if not (ROOT / ".ci/node_modules/oidc-provider").exists():
        pytest.skip("`make lint` installs the provider")
    port, ways_back = free_port(), [f"http://testserver/sign-in/{name}/back/" for name in ("oidc", "twitch")]
    command = ["node", ROOT / "tests/support/oidc_provider.js", port, *ways_back]
    provider = Process(command, tmp_path_factory.mktemp("provider"), "listening").start()
    yield f"http://127.0.0.1:{port}"
    provider.kill()


@pytest.fixture(autouse=True)
def switched_on(casino, settings, issuer):
    settings.SIGN_IN_PROVIDERS = {
        "oidc": Provider("Acme", issuer, "nine", "secret"),
        "twitch": Provider("Twitch", issuer, "posting", "secret"),
    }


def way_back(browser, login, name="oidc", onward="/"):
    """Goes through the provider's own pages. With no `login`, it cancels there."""
    url, there = browser.get(f"/sign-in/{name}/?next={onward}")["Location"], requests.Session()
    while not url.startswith("http://testserver"):
        answer = there.get(url, allow_redirects=False)
        if not answer.is_redirect and not login:
            answer = there.get(f"{url}/abort", allow_redirects=False)
        elif not answer.is_redirect:
            form = {
                "prompt": re.search(r'name="prompt" value="(\w+)"', answer.text)[1],
                "login": login,
                "password": "x",
            }
            answer = there.post(url, form, allow_redirects=False)
        url = urljoin(url, answer.headers["Location"])
    return url


def signed_in(login, browser=None, **options):
    browser = browser or FormBrowser()
    browser.landing = browser.get(way_back(browser, login, **options), follow=True)
    return browser


def guest(nickname):
    browser = FormBrowser()
    browser.send("/join/", nickname=nickname)
    return browser


@pytest.mark.parametrize("name", ["oidc", "twitch"])
def test_a_guest_who_signs_in_keeps_their_chips_and_places_on_any_device(club, issuer, name):
    laptop = guest("Mei")
    laptop.get(f"/i/{club.row.invitation}/")
    moderation.move_chips("test", Player.objects.get(nickname="Mei"), 23_400, "", "form")
    signed_in("Someone", laptop, name=name)
    club.casino.time.now += 200 * DAY
    club.at(club.casino.time.now)
    housekeeping.prune()
    phone = signed_in("Someone", name=name, onward=club.path)
    assert (phone.who, laptop.who, you_at(club.pk, phone)["nickname"]) == ("Mei", "Mei", "Mei")
    assert phone.landing.request["PATH_INFO"] == club.path
    assert "1,234 chips" in phone.get("/").text
    assert list(Identity.objects.values_list("issuer", "subject")) == [(issuer, "Someone")]


def test_only_an_id_and_a_name_are_kept_and_one_address_joins_no_accounts():
    assert "email" not in FormBrowser().get("/sign-in/oidc/")["Location"]
    first, second = signed_in("Sam#1"), signed_in("Sam#2")
    assert first.who == second.who == "Sam"
    assert Player.objects.count() == 2
    assert "mail.example" not in str([*Identity.objects.values(), *Player.objects.values(), first.session.items()])
    assert not [key for key in first.session.keys() if "token" in key or key.startswith("_state")]  # noqa: SIM118


@pytest.mark.parametrize("login", ["fuck#1", "#1", "x" * 100])
def test_a_name_that_cannot_be_used_here_gives_way_to_one_that_can(login):
    who = signed_in(login).who
    assert 0 < len(who) <= 24
    assert "fuck" not in who


def test_a_place_that_only_this_browser_held_follows_the_sign_in(club):
    ann, phone = club.people[0], FormBrowser()
    phone.send(club.do(club.host, "host", action="recovery_link", player=ann.pk)["link"])
    signed_in("Ann", phone)
    assert you_at(club.pk, signed_in("Ann"))["player"] == ann.pk


def test_a_refusal_changes_nothing():
    browser = guest("Mei")
    answer = browser.get(way_back(browser, None))
    assert (answer.status_code, "Acme did not sign you in" in answer.text) == (403, True)
    assert (browser.who, Identity.objects.count()) == ("Mei", 0)


def test_a_replayed_callback_signs_nobody_in():
    browser = FormBrowser()
    back = way_back(browser, "Ann")
    with_its_old_cookies = browser.copy()
    browser.get(back)
    assert [each.get(back).status_code for each in (browser, with_its_old_cookies)] == [400, 400]
    assert (browser.who, with_its_old_cookies.who) == ("Ann", None)


def test_a_foreign_callback_signs_nobody_in():
    foreign, victim = way_back(FormBrowser(), "Eve"), guest("Mei")
    assert victim.get(foreign).status_code == 400
    own_state = parse_qs(urlsplit(victim.get("/sign-in/oidc/")["Location"]).query)["state"][0]
    assert victim.get(foreign.replace("/oidc/", "/twitch/")).status_code == 400
    assert victim.get(re.sub(r"state=\w+", f"state={own_state}", foreign)).status_code == 502  # its code is not ours
    assert victim.get("/sign-in/oidc/back/").status_code == 400
    assert (victim.who, Identity.objects.count()) == ("Mei", 0)


def test_a_sign_in_begun_before_the_browser_became_someone_else_is_void():
    browser = FormBrowser()
    back = way_back(browser, "Ann")
    browser.send("/join/", nickname="Bo")
    assert (browser.get(back).status_code, Identity.objects.count()) == (400, 0)


@pytest.mark.parametrize(("choice", "who"), [("switch", "Ann"), ("stay", "Bo")])
def test_an_identity_that_is_someone_elses_is_never_taken_and_the_guest_chooses(choice, who):
    signed_in("Someone", guest("Ann"))
    browser = signed_in("Someone", guest("Bo"), onward="/leaderboard/")
    assert ("gone for good" in browser.landing.text, browser.who) == (True, "Bo")
    assert browser.send("/which-player/", action=choice)["Location"] == "/leaderboard/"
    assert (browser.who, Identity.objects.get().player.nickname) == (who, "Ann")
    assert browser.get("/which-player/").status_code == 302


def test_a_second_account_at_one_provider_is_refused():
    browser = signed_in("Other", signed_in("Ann"))
    assert (browser.landing.status_code, Identity.objects.get().subject) == (409, "Ann")


def test_a_provider_that_hangs_or_is_down_is_given_up_on(settings, monkeypatch, caplog):
    monkeypatch.setattr(provider_clients, "TIMEOUT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (silent.getsockname()[1], free_port()):
            settings.SIGN_IN_PROVIDERS = {"oidc": Provider("Acme", f"http://127.0.0.1:{port}", "nine", "secret")}
            answer = FormBrowser().get("/sign-in/oidc/")
            assert (answer.status_code, "Acme did not answer" in answer.text) == (502, True)
            assert "Sign in with Acme" in FormBrowser().get("/sign-in/").text  # no other page asks it anything
    assert re.findall(r"Acme failed: (\w+)", caplog.text) == ["ReadTimeout", "ConnectionError"]


class Discord(BaseHTTPRequestHandler):
    """Its token and user routes, as its docs describe them."""

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        if form["code"] == ["hang"]:
            self.rfile.read()
        else:
            self.answer(self.path == "/api/oauth2/token", access_token="t0ken", token_type="Bearer", scope="identify")

    def do_GET(self):
        allowed = (self.path, self.headers["Authorization"]) == ("/api/users/@me", "Bearer t0ken")
        self.answer(allowed, id="80351110224678912", username="nelly", global_name=None)

    def answer(self, allowed, **body):
        self.send_response(200 if allowed else 401)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(("code", "who"), [("good", "nelly"), ("hang", None)])
def test_discord_which_is_plain_oauth(settings, monkeypatch, code, who):
    monkeypatch.setattr(provider_clients, "TIMEOUT_SECONDS", 5 if who else 0.2)
    with ThreadingHTTPServer(("127.0.0.1", 0), Discord) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        settings.SIGN_IN_PROVIDERS = {"discord": Provider("Discord", f"http://127.0.0.1:{mock.server_port}", "1", "2")}
        browser = FormBrowser()
        asked = parse_qs(urlsplit(browser.get("/sign-in/discord/")["Location"]).query)
        answer = browser.get(f"/sign-in/discord/back/?code={code}&state={asked['state'][0]}")
        mock.shutdown()
    assert (asked["scope"], answer.status_code, browser.who) == (["identify"], 302 if who else 502, who)


def invited(club, browser=None):
    browser = browser or FormBrowser()
    browser.landing = browser.get(f"/i/{club.row.invitation}/", follow=True)
    return browser


def test_where_a_host_requires_it_nobody_new_plays_or_watches_without_it(club):
    club.do(club.host, "host", action="require_sign_in")
    for browser in (invited(club), invited(club, guest("Mei"))):
        assert "Sign in to come in" in browser.landing.text
        form = browser.fill("/code/", nickname="Mei", table=club.slug)
        assert browser.post("/join/", form, headers=JSON).status_code == 403
        assert browser.get(f"/api/tables/{club.slug}/standings/").status_code == 404
    assert you_at(club.pk, signed_in("Someone", browser))["nickname"] == "Mei"
    assert you_at(club.pk, club.desk)["nickname"] == "Host"


def test_a_removal_sticks_whatever_the_member_does_with_their_account(club, issuer):
    club.do(club.host, "host", action="require_sign_in")
    troll = signed_in("Troll", invited(club))
    assert "requires its members" in troll.send("/account/", action="disconnect", issuer=issuer).text
    club.do(club.host, "host", action="remove", player=you_at(club.pk, troll)["player"])
    assert you_at(club.pk, signed_in("Troll", invited(club))) is None
    troll.send("/account/", action="disconnect", issuer=issuer)
    again = signed_in("Troll", invited(club), onward=f"/t/{club.slug}/")
    assert (you_at(club.pk, again), "has removed you" in again.landing.text) == (None, True)
    for player in Player.objects.filter(nickname="Troll"):
        erasure.delete(player)
    assert "Troll" not in str([*Identity.objects.values(), *BarredIdentity.objects.values()])
    assert you_at(club.pk, signed_in("Troll", invited(club))) is None


def test_letting_someone_back_in_lifts_the_bar(club):
    member = signed_in("Mei", invited(club))
    player = you_at(club.pk, member)["player"]
    for action in ("remove", "readmit"):
        club.do(club.host, "host", action=action, player=player)
    assert (you_at(club.pk, member)["player"], BarredIdentity.objects.count()) == (player, 0)


def test_a_ban_follows_the_identity():
    signed_in("Troll")
    moderation.set_banned("test", Player.objects.get(), True)
    assert (signed_in("Troll").get("/host/").status_code, Player.objects.count()) == (403, 1)


def test_with_no_provider_none_is_offered_or_required(club, settings):
    settings.SIGN_IN_PROVIDERS = {}
    assert "Sign in with" not in FormBrowser().get("/sign-in/").text + club.desk.get("/account/").text
    assert FormBrowser().get("/sign-in/discord/").status_code == 404
    assert club.ask(club.host, "host", action="require_sign_in")["reason"] == "no_provider"


CLIENT = {"OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b"}


@pytest.mark.parametrize("typed", [" https://id.example/realm/ ", f"https://id.example/realm{providers.DISCOVERY}"])
def test_the_issuer_may_be_typed_as_its_provider_shows_it(monkeypatch, typed):
    monkeypatch.setattr("os.environ", CLIENT | {"OIDC_ISSUER": typed})
    assert providers.read() == {"oidc": Provider("id.example", "https://id.example/realm", "a", "b")}


@pytest.mark.parametrize(
    "environment",
    [{"DISCORD_CLIENT_ID": "1"}, CLIENT, CLIENT | {"OIDC_ISSUER": "http://id.example"}, {"OIDC_ISSUER": "https://a"}],
)
def test_half_a_provider_stops_the_start(monkeypatch, environment):
    monkeypatch.setattr("os.environ", environment)
    with pytest.raises(ImproperlyConfigured):
        providers.read()


def test_on_a_shared_laptop_a_sign_in_is_added_to_an_account_only_when_that_was_asked_for():
    laptop = guest("Mei")
    Identity.objects.create(player=Player.objects.get(), issuer="elsewhere", subject="1")
    assert "Sign out first" in signed_in("Bo", laptop).landing.text
    assert Identity.objects.count() == 1
    assert "/sign-in/oidc/?add&amp;next=" in laptop.get("/account/").text
    signed_in("Her own", laptop, onward="/account/&add")
    assert signed_in("Her own").who == "Mei"
    moderation.impose_password("op", Player.objects.get(), "!")
    assert Identity.objects.count() == 0


def test_of_two_places_that_a_browser_has_opened_the_sign_in_keeps_the_one_it_plays(club):
    phone = FormBrowser()
    for who in club.people[:2]:
        phone.send(club.do(club.host, "host", action="recovery_link", player=who.pk)["link"])
    signed_in("Someone", phone)
    assert you_at(club.pk, signed_in("Someone"))["nickname"] == "Bo"
