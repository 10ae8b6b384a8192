"""PUBLIC_URL and nothing else, behind real proxies."""

import re
import socket
import ssl
from functools import partial
from types import SimpleNamespace

import pytest

from tests.management.test_installing import play_a_round
from tests.support.certificate import make_certificate
from tests.support.clients import Visitor, guest
from tests.support.go_betweens import start_caddy, start_nginx
from tests.support.processes import ROOT, Site, free_port

CONNECT = socket.create_connection


@pytest.fixture(scope="module")
def tunnelled(tmp_path_factory):
    public = SimpleNamespace(port=(port := free_port()), url=f"https://nine.test:{port}")
    with Site(tmp_path_factory.mktemp("site"), PUBLIC_URL=public.url, GUESTS_PER_ADDRESS=1) as site:
        server = site.past_first_start().serve()
        yield server, public
        assert not re.search("WARNING|ERROR", server.log), server.log


def caddy(server, port, more=""):
    caddyfile = (ROOT / "deploy/Caddyfile").read_text().replace("site:8000", f"127.0.0.1:{server.port} {more}")
    process, authority = start_caddy(server.site, caddyfile, port, f"nine.test:{port}")
    return process, ssl.create_default_context(cafile=authority)


def sparse_nginx(server, port):
    """It rewrites Host, says nothing of HTTPS, and passes on whatever address the client claims."""
    trust = make_certificate(key := server.site.folder / "key.pem")
    trust.check_hostname = False
    configuration = f"""server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate {key}; ssl_certificate_key {key};
        location / {{
            proxy_pass {server.url}; proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}"""
    return start_nginx(server.site, configuration, port), trust


@pytest.mark.parametrize(
    ("number", "proxy"),
    [(1, caddy), (2, partial(caddy, more="{\nheader_up Host {upstream_hostport}\n}")), (3, sparse_nginx)],
    ids=["caddy", "caddy rewriting Host", "nginx"],
)
async def test_friends_join_play_and_are_told_apart(tunnelled, monkeypatch, request, number, proxy):
    server, public = tunnelled
    process, trust = proxy(server, public.port)
    request.addfinalizer(process.kill)

    def come_from(address):
        dial = partial(CONNECT, ("127.0.0.1", public.port), source_address=(address, 0))
        monkeypatch.setattr(socket, "create_connection", lambda *_: dial())

    come_from(f"127.0.{number}.1")
    player = Visitor(public, f"Near {number}", tls=trust)
    assert {cookie.name for cookie in player.jar if cookie.secure} >= {"sessionid", "csrftoken"}
    page = player.get("/t/main/").text
    assert (f"{public.url}/" in page, "127.0.0.1" in page) == (True, False)
    cheat = Visitor(public, tls=trust)
    cheat.opener.addheaders = [("X-Forwarded-For", "192.0.2.66")]
    cheat.post("/join/", nickname=f"Far {number}")
    assert "sessionid" not in cheat.cookie
    come_from(f"127.0.{number}.2")
    Visitor(public, f"Far {number}", tls=trust)
    slug = server.site.table(f"far-{number}", betting=3000)
    await play_a_round(public, slug, player, ssl=trust, host="127.0.0.1", port=public.port)


async def test_the_host_still_plays_on_loopback_and_invites_to_the_public_address(tunnelled):
    server, public = tunnelled
    host = guest(server)
    assert not any(cookie.secure for cookie in host.jar)
    assert f"{public.url}/" in host.get("/t/main/").text
    await play_a_round(server, server.site.table("near", betting=3000), host)
