"""On the host's own machine: its address, Windows's limit on sockets, and Daphne's own command."""

import asyncio
import socket
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr
import pytest
from django.db import connection

from table.live.daphne import connections as daphne_connections
from table.management import greeting, local_network
from tests.management.test_running import one_line
from tests.support.clients import Client, Visitor, guest
from tests.support.processes import ROOT, Site, free_port, wait_for

# select() as Python has it on Windows, with room for fewer sockets.
WINDOWS = """
import selectors, sys
class Select(selectors.SelectSelector):
    def _select(self, readers, writers, errors, timeout):
        if max(len(readers), len(writers)) > {most}:
            raise ValueError("too many file descriptors in select()")
        return super()._select(readers, writers, errors, timeout)
selectors.DefaultSelector = Select
sys.path.insert(0, {root!r})
from table.cli import main
main()
"""


def adapter(name, address, prefix=24):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, prefix, name)])


@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("NordLynx Tunnel", 16),
        ("nordlynx", 10),
        ("Cloudflare WARP Interface Tunnel", 24),
        ("CloudflareWARP", 24),
        ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64", 20),
        ("cscotun0", 20),
        ("A tunnel with a name of its own", 32),
    ],
)
def test_a_vpn_is_not_taken_for_the_wifi(monkeypatch, name, prefix):
    adapters = [adapter(name, "10.5.0.2", prefix), adapter("Wi-Fi", "172.20.10.2")]
    monkeypatch.setattr(local_network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(local_network, "_on_default_route", lambda: "10.5.0.2")
    assert local_network.addresses() == ["172.20.10.2", "10.5.0.2"]


@pytest.mark.parametrize(
    ("default", "first"),
    [("10.0.0.23", "10.0.0.23"), (None, "10.0.0.23"), ("10.8.0.2", "10.0.0.23"), ("172.20.10.2", "172.20.10.2")],
    ids=["wifi", "offline", "vpn", "hotspot"],
)
def test_phones_are_sent_to_the_network_that_the_room_is_on(db, settings, monkeypatch, default, first):
    names = {"127.0.0.1": "lo", "192.168.56.1": "VirtualBox Host-Only Ethernet Adapter", "10.8.0.2": "utun3"}
    names |= {"10.0.0.23": "en0", "172.20.10.2": "en5"}
    adapters = [adapter(name, ip) for ip, name in names.items()]
    monkeypatch.setattr(local_network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(local_network, "_on_default_route", lambda: default)
    settings.PUBLIC_URL = ""
    printed = greeting.compose("0.0.0.0", 8000, lan=True, alone=True)
    assert f"http://{first}:8000" == settings.PUBLIC_URL
    assert all(words in printed for words in (f"open http://{first}:8000/", "http://192.168.56.1:8000", "awake"))


def test_sqlite_syncs_to_the_disk_itself(db):
    with connection.cursor() as cursor:
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 2]


async def test_at_its_limit_it_closes_idle_connections_and_keeps_room_for_players(tmp_path):
    program = sys.executable, "-c", WINDOWS.format(most=36, root=str(ROOT))
    with Site(tmp_path, program, MAX_CONNECTIONS=32) as site, ExitStack() as stack:
        server = site.past_first_start().serve()
        player, late = guest(server), guest(server)
        seat = await player.sit_at("main")
        phones = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(120)]
        for phone in phones[20:]:  # the first never say a word
            phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert {await asyncio.to_thread(phone.recv, 12) for phone in phones[20:]} == {b"HTTP/1.1 200"}
        watchers = [await Visitor(server).sit_at("main") for _ in range(23)]
        assert await Client(await late.dial("main")).closed() == 4102
        assert late.get("/").status == 200
        await player.sit_at("main")  # before the old socket is known to be dead
        await seat.close()
        assert await Client(await late.dial("main")).closed() == 4102
        assert (await player.sit_at("main")).snapshot["you"]
        assert all([await watcher.sync() for watcher in watchers])
        assert ("MAX_CONNECTIONS" in server.log, "Traceback" in server.log) == (True, False)


async def test_daphnes_own_command_deals_alone_and_stops_cleanly(site):
    site.past_first_start().table("dealt", betting=3000)
    site.shell("Table.objects.filter(slug='big').update(awake=True)")
    site.env["PYTHONPATH"] = str(ROOT)
    site.program, port = (sys.executable, "-m", "daphne"), free_port()
    server = site.process(["--port", port, "table.asgi:application"], "Natural Nine is dealing").start()
    server.url = f"http://127.0.0.1:{port}"
    awake = "print(Table.objects.filter(awake=True).count())"
    wait_for(lambda: site.shell(awake) == "0", "a table with no socket to be dealt to sleep")
    second = site.run("--port", free_port(), "table.asgi:application", check=False)
    assert "already running" in one_line(second)
    client = await guest(server).sit_at("dealt")
    guest(server).get("/i/an-invitation/")
    number = (await client.open_round())["round"]
    await client.do("bet", round=number, stakes={"banker": 100})
    await client.do("ready", round=number)
    assert (await client.next("settled"))["staked"] == 100
    assert await asyncio.to_thread(server.stop) == 0
    assert await client.closed() == 4100
    assert (site.shell("print(Dealer.objects.count())"), "Traceback" in server.log) == ("0", False)
    assert ('"GET /i/…/"' in server.log, "an-invitation" in server.log) == (True, False)


def test_a_connection_that_is_closing_after_its_reply_is_given_time():
    closing = SimpleNamespace(_handlingRequest=True, requests=[])
    assert [daphne_connections._is_idle(closing, seconds) for seconds in (6, 31)] == [False, True]
