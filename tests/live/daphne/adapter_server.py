"""Daphne with nothing but the adapter: sends the frames that the path asks for, through a tiny socket buffer."""

import socket
import sys

import django

django.setup()

from table.live.daphne import adapter as daphne_adapter  # noqa: E402
from table.live.runtime.fan_out import write_to_all  # noqa: E402
from table.live.runtime.wire import Packet  # noqa: E402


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
        if message["text"] == "count":
            wire.write(Packet({"connections": len(send.args[0].server.connections)}))
            continue
        if message["text"] == "fail":
            raise RuntimeError("as asked")
        if message["text"] == "close":
            wire.close(4100)
            write_to_all([wire], Packet({"after": "the closing frame"}))
            continue
        for turn, size in enumerate(map(int, message["text"].split())):
            packet = Packet({"text": "é" * size})
            wire.write(packet) if turn % 2 == 0 else write_to_all([wire], packet)
        wire.write(Packet({"held_back": daphne_adapter._unsent(transport)}))


async def announce():
    print("listening", flush=True)


daphne_adapter.run(application, sys.argv[1], announce, announce)
