"""What is believed of a proxy, and what the log says when the set-up is wrong."""

import pytest
from django.test import Client

from table.config import environment, logs
from table.live.runtime import origin

PUBLIC = "https://nine.test"
CLAIMED = "192.0.2.66, 192.0.2.1"  # the client's own claim, then the proxy's entry


@pytest.fixture(autouse=True)
def fresh(monkeypatch):
    monkeypatch.setattr(logs, "_advised", {})
    monkeypatch.setattr(origin, "_tunnel_names_clients", True)
    origin.trusted_proxies.cache_clear()
    yield
    origin.trusted_proxies.cache_clear()


def scope_of(peer, **headers):
    pairs = [(name.replace("_", "-").encode(), text.encode("latin-1")) for name, text in headers.items()]
    return {"client": [peer, 1], "scheme": "http", "headers": pairs}


def seen(peer="127.0.0.1", **headers):
    origin.apply_forwarding(scope := scope_of(peer, **headers))
    return scope["client"][0], f"{scope['scheme']}://{origin.header(scope, b'host')}"


@pytest.mark.parametrize(
    ("name", "value", "peer", "forwarded", "client"),
    [
        ("PUBLIC_URL", PUBLIC, "127.0.0.1", CLAIMED, "192.0.2.1"),
        ("PUBLIC_URL", PUBLIC, "::ffff:127.0.0.1", "192.0.2.66, 127.0.0.1", "127.0.0.1"),
        ("PUBLIC_URL", PUBLIC, "10.0.0.5", CLAIMED, "10.0.0.5"),
        ("PUBLIC_URL", "http://10.0.0.23:8000", "127.0.0.1", CLAIMED, "127.0.0.1"),
        ("TRUSTED_PROXIES", ["0.0.0.0/0"], "10.0.0.5", CLAIMED, "192.0.2.1"),
        ("TRUSTED_PROXIES", ["0.0.0.0/0", "::/0"], "10.0.0.5", "192.0.2.66, 2001:db8::1", "2001:db8::1"),
        ("PROXY_HOPS", 1, "10.0.0.5", CLAIMED, "192.0.2.1"),
        ("PROXY_HOPS", 2, "10.0.0.5", f"{CLAIMED}, 10.0.0.9", "192.0.2.1"),
        ("PROXY_HOPS", 1, "10.0.0.5", "192.0.2.1:50123", "192.0.2.1"),
        ("PROXY_HOPS", 1, "10.0.0.5", "[2001:db8::1]:50123", "2001:db8::1"),
        ("PROXY_HOPS", 1, "10.0.0.5", "192.0.2.66, unknown", "10.0.0.5"),
    ],
)
def test_a_client_cannot_choose_its_address(settings, name, value, peer, forwarded, client):
    setattr(settings, name, value)
    assert seen(peer, host="nine.test", x_forwarded_for=forwarded)[0] == client


@pytest.mark.parametrize(
    ("headers", "site"),
    [
        ({"host": "nine.test"}, PUBLIC),
        ({"host": "nine.test", "x_forwarded_proto": "http"}, "http://nine.test"),
        ({"host": "localhost:8000", "x_forwarded_for": "192.0.2.1"}, PUBLIC),
        ({"host": "127.0.0.1:8000", "origin": PUBLIC}, PUBLIC),
        ({"host": "natural_nine"}, PUBLIC),
        ({"host": "127.0.0.1:8000"}, "http://127.0.0.1:8000"),
        ({"host": "nine.test:8000"}, "http://nine.test:8000"),
        ({"host": "other.test", "x_forwarded_proto": "https"}, "https://other.test"),
    ],
)
def test_a_tunnel_may_keep_or_rewrite_the_host(settings, headers, site):
    settings.PUBLIC_URL = PUBLIC
    assert seen(**headers)[1] == site


def test_a_proxy_on_the_local_network_keeps_its_own_host(settings):
    settings.PUBLIC_URL, settings.TRUSTED_PROXIES = "http://10.0.0.23:8000", ["127.0.0.1"]
    assert seen(host="10.0.0.23:8443", x_forwarded_proto="https")[1] == "https://10.0.0.23:8443"


def test_a_tunnel_that_does_not_write_the_header_is_not_believed(settings, caplog):
    settings.PUBLIC_URL = PUBLIC
    seen(host="nine.test")
    assert "sends no X-Forwarded-For" in caplog.text
    assert seen(host="nine.test", x_forwarded_for="192.0.2.66")[0] == "127.0.0.1"


def test_the_public_url_is_spelt_as_a_browser_spells_it(monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", " HTTPS://Café.Test:443/ ")
    assert environment.public_url() == "https://xn--caf-dma.test"


def test_an_ignored_proxy_and_a_foreign_socket_are_logged_once_and_quoted(caplog):
    for number in range(3):
        seen("10.0.0.5", x_forwarded_for=CLAIMED)
        assert not origin.is_own(scope_of("127.0.0.1", host="localhost", origin=f"https://\x1b%s{number}" + "x" * 999))
    proxy, socket = caplog.messages
    assert "PROXY_HOPS=1" in proxy
    assert ("PUBLIC_URL" in socket, r"'https://\x1b%s0" in socket, len(socket) < 300) == (True, True, True)


def test_an_unknown_host_and_a_foreign_form_name_the_setting(db, caplog):
    assert Client().get("/", headers={"Host": "nine.test"}).status_code == 400
    refused = Client(enforce_csrf_checks=True).post("/join/", headers={"Origin": PUBLIC})
    assert (refused.status_code, "came from another address" in refused.text) == (403, True)
    assert [("nine.test" in line, "set PUBLIC_URL" in line) for line in caplog.messages] == [(True, True)] * 2


def test_a_redirect_loop_names_the_setting_and_one_redirect_does_not(settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    assert (Client().get("/loop/").status_code, caplog.messages) == (301, [])
    for _ in range(5):
        Client().get("/loop/")
    [line] = caplog.messages
    assert "X-Forwarded-Proto" in line
