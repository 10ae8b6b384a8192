import asyncio
import json
import sys

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.certificate import make_certificate
from tests.support.processes import ROOT, Process, environment, free_port

SIZES = [1, 57, 58, 70_000, 0, 3, 32_762, 32_763, 5]  # on both sides of each of the frame's three length forms


async def check_fragments_and_endings(client, url):
    await client.send(["co", "un", "t"])
    assert "connections" in await client.recv()
    async with connect(url, proxy=None) as leaving, connect(url, proxy=None) as failing:
        await leaving.recv(), await failing.recv()
        await failing.send("fail")
        await failing.wait_closed()
    async with asyncio.timeout(30):  # until the server has let go of both
        while await client.send("count") or json.loads(await client.recv()) != {"connections": 1}:
            await asyncio.sleep(0.05)
    await client.send("close")
    with pytest.raises(ConnectionClosed, match="4100"):
        await client.recv()


@pytest.mark.parametrize(
    ("case", "wire"),
    [("plain", "DirectWire"), ("tls", "AsgiWire"), ("wrapped", "AsgiWire"), ("switched off", "AsgiWire")],
)
async def test_frames_arrive_whole_and_in_order_through_partial_writes(tmp_path, case, wire):
    port, options = free_port(), {}
    endpoint = f"tcp:port={port}:interface=127.0.0.1"
    if case == "tls":
        options = {"ssl": make_certificate(tmp_path / "key.pem"), "server_hostname": "localhost"}
        endpoint = f"ssl:port={port}:interface=127.0.0.1:privateKey={tmp_path / 'key.pem'}"
    env = environment(
        DJANGO_SETTINGS_MODULE="tests.settings", PLAIN_ASGI=int(case == "switched off"), MAX_UNSENT_BYTES=10**7
    )
    server = Process(
        [sys.executable, "-m", "tests.live.daphne.adapter_server", endpoint], tmp_path, "listening", cwd=ROOT, env=env
    )
    try:
        server.start()
        async with connect(
            f"{'wss' if options else 'ws'}://127.0.0.1:{port}/{case.split()[0]}", proxy=None, **options
        ) as client:
            assert json.loads(await client.recv()) == {"wire": wire}
            for _ in range(2):  # the second time, the buffer has drained and direct writes start again
                await client.send(" ".join(map(str, SIZES)))
                assert [json.loads(await client.recv()) for _ in SIZES] == [{"text": "é" * size} for size in SIZES]
                assert json.loads(await client.recv())["held_back"] > 0 or wire == "AsgiWire"
            if case == "plain":
                await check_fragments_and_endings(client, f"ws://127.0.0.1:{port}/")
        assert server.stop() == 0
    finally:
        server.kill()
