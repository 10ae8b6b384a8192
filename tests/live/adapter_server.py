"""Daphne with nothing but the adapter: sends the frames that the path asks for, through a tiny socket buffer."""

import socket
import sys

import django

django.setup()

from table.live import daphne_adapter  # noqa: E402
from table.live.wire import Packet  # noqa: E402


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    transport = daphne_adapter._tcp_transport(send.args[0])
    transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)

    async def behind_middleware(message):
        await send(message)

    wire = daphne_adapter.wire_for(behind_middleware if scope["path"] == "/wrapped" else send)
    wire.write(Packet({"wire": type(wire).__name__}))
    while (message := await receive())["type"] == "websocket.receive":
        for size in map(int, message["text"].split()):
            wire.write(Packet({"text": "é" * size}))
        wire.write(Packet({"held_back": daphne_adapter._unsent(transport)}))


async def announce():
    print("listening", flush=True)


daphne_adapter.run(application, sys.argv[1], announce, announce)
