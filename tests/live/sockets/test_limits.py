import asyncio
import json
import socket
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from table.live.runtime import origin
from tests.support.clients import Client, Visitor, guest
from tests.support.processes import Site


def cut_off(server, cause):
    metrics = Visitor(server).get("/metrics", Authorization="Bearer metrics-token").text
    return f'cut_off_total{{cause="{cause}"}}' in metrics


async def test_commands_beyond_the_burst_are_put_off_and_can_be_sent_again(server):
    client = await guest(server).sit_at(server.site.table("burst", betting=3000))
    bet = {"round": (await client.open_round())["round"], "stakes": {"player": 100}}
    answers = await asyncio.gather(*(client.ask("bet", id=str(number), **bet) for number in range(150)))
    later = [answer["id"] for answer in answers if answer.get("code") == "rate_limited"]
    assert 38 <= 150 - len(later) < 150
    assert (await client.do("bet", id=later[0], **bet))["balance"] == 100_000 - 100 * (151 - len(later))


async def test_a_players_sockets_at_a_table_share_one_burst(tmp_path):
    with Site(tmp_path, COMMANDS_PER_SECOND=1, COMMAND_BURST=4) as site:
        player = guest(site.past_first_start().serve())
        tabs = [await player.sit_at("main") for _ in range(10)]
        answers = await asyncio.gather(*(tab.ask("refill") for tab in tabs for _ in range(4)))
        assert [answer["code"] for answer in answers].count("refill_refused") < 20


async def test_snapshots_are_charged_by_their_size_and_the_last_sync_is_still_answered(server):
    watcher = await Visitor(server).sit_at(server.site.table("syncs", betting=3000))
    await watcher.open_round()
    started, asked = time.monotonic(), 35
    for _ in range(asked):
        await watcher.sync()
    sent = sum(len(json.dumps(frame, separators=(",", ":"))) for frame in watcher.of("snapshot")[-asked:])
    assert 64_000 < sent <= 64_000 + 8000 * (time.monotonic() - started) + 5000


@pytest.mark.parametrize("frame", ["{}", "x" * 200_000, "ping"], ids=["small", "large", "ping"])
async def test_a_flood_is_cut_off_and_the_table_plays_on(server, frame):
    flooder, other = await Visitor(server).sit_at("main"), await Visitor(server).sit_at("main")
    with suppress(ConnectionClosed):
        for _ in range(5000):
            await (flooder.socket.ping() if frame == "ping" else flooder.send(frame))
    await flooder.closed()
    assert cut_off(server, "flooding")
    assert await other.sync()


@pytest.mark.parametrize("plain_asgi", [0, 1])
async def test_a_client_that_stops_reading_is_cut_off(tmp_path, plain_asgi):
    roomy = {"COMMANDS_PER_SECOND": 5000, "FLOOD_FRAMES": 5000, "CHAT_LINES_PER_PLAYER": 50}
    with Site(tmp_path, METRICS_TOKEN="metrics-token", PLAIN_ASGI=plain_asgi, **roomy) as site:
        server = site.past_first_start().serve()
        talker = await guest(server).sit_at("main")
        for _ in range(30):
            await talker.do("chat", text="龙" * 300)  # makes each snapshot large
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        deaf = await Visitor(server).dial("main", sock=narrow)
        deaf.transport.pause_reading()
        for _ in range(2000):
            if cut_off(server, "not_reading"):
                break
            with suppress(ConnectionClosed):
                await deaf.send('{"type":"sync"}')
            await talker.sync()
        deaf.transport.abort()
        assert cut_off(server, "not_reading")
        assert await talker.sync()


async def test_sockets_are_limited_per_player_and_per_process(tmp_path):
    with Site(tmp_path, SOCKETS_PER_PLAYER=2, SOCKETS_PER_PROCESS=4) as site:
        server = site.past_first_start().serve()
        player = guest(server)
        kept = [await player.sit_at(slug) for slug in ("main", "big")]
        assert await Client(await player.dial("main")).closed() == 4009
        kept += [await Visitor(server).sit_at("main") for _ in range(2)]
        assert await Client(await Visitor(server).dial("main")).closed() == 4102
        assert all([await client.sync() for client in kept])


@pytest.mark.parametrize(
    ("trusted", "peer", "address", "scheme"),
    [
        ([], "10.0.0.1", "10.0.0.1", "http"),
        (["10.0.0.0/8"], "192.0.2.9", "192.0.2.9", "http"),
        (["10.0.0.0/8"], "10.0.0.1", "192.0.2.2", "https"),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(settings, trusted, peer, address, scheme):
    settings.TRUSTED_PROXIES = trusted
    origin.trusted_proxies.cache_clear()
    headers = [(b"x-forwarded-for", b"192.0.2.1, 192.0.2.2, 10.0.0.7"), (b"x-forwarded-proto", b"https")]
    scope = {"client": [peer, 1], "scheme": "http", "headers": headers}
    origin.apply_forwarding(scope)
    assert (scope["client"][0], scope["scheme"]) == (address, scheme)
