import json
import sys

import pytest
from websockets.asyncio.client import connect

from tests.support.certificate import make_certificate
from tests.support.processes import ROOT, Process, environment, free_port

SIZES = [1, 57, 58, 70_000, 0, 3, 32_762, 32_763, 5]  # on both sides of each of the frame's three length forms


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
        [sys.executable, "-m", "tests.live.adapter_server", endpoint], tmp_path, "listening", cwd=ROOT, env=env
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
        assert server.stop() == 0
    finally:
        server.kill()
