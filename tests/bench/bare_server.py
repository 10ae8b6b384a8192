"""Baseline: a bare `websockets` server that broadcasts a card whenever a client asks."""

import asyncio
import json
import logging
import sys
import time

from websockets.asyncio.server import broadcast, serve


def card():
    """The size of the product's."""
    call = {"code": "card", "hand": "player", "rank": "9", "third": False, "total": None}
    frame = {
        "type": "card",
        "at": time.time() * 1000,
        "round": 1,
        "hand": "player",
        "index": 0,
        "card": "9s",
        "call": call,
    }
    return json.dumps(frame, separators=(",", ":"))


async def main(port):
    async def handle(socket):
        await socket.send('{"type":"snapshot"}')
        async for _ in socket:
            broadcast(server.connections, card())

    async with serve(handle, "127.0.0.1", port, compression=None, ping_interval=None, backlog=4096) as server:
        print("listening", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    logging.disable()  # the client resets its connections
    asyncio.run(main(int(sys.argv[1])))
