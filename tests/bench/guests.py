"""Phones at the door: each makes the requests that a browser makes, from a link to a seat."""

import asyncio
import gzip
import json
import re
import time
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.asyncio.client import connect

HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36",
    "Accept-Encoding": "gzip, deflate",
    "Accept-Language": "en-GB,en;q=0.9",
}
CONNECTIONS = 6


class Guest:
    """`files` are those that a real browser fetched on the same visit."""

    def __init__(self, port, nickname, files):
        self.port, self.nickname, self.files = port, nickname, files
        self.cookies, self.requests, self.socket = {}, 0, None
        self._idle, self._slots = [], asyncio.Semaphore(CONNECTIONS)

    @property
    def _headers(self):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return HEADERS | ({"Cookie": cookie} if cookie else {})

    async def _ask(self, path, form=None):
        self.requests += 1
        body, headers = urlencode(form or {}), self._headers | {"Host": f"127.0.0.1:{self.port}", "Accept": "*/*"}
        if form:
            headers |= {
                "Accept": "application/json",
                "Origin": f"http://127.0.0.1:{self.port}",
                "Content-Type": "application/x-www-form-urlencoded",
                "Content-Length": len(body),
            }
        lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", body]
        async with self._slots:
            while self._idle and self._idle[-1][0].at_eof():
                self._idle.pop()[1].close()
            reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
            writer.write("\r\n".join(lines).encode())
            status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            fields = [(name.lower(), value) for name, value in (field.split(": ", 1) for field in fields)]
            answer = dict(fields)
            content = await reader.readexactly(int(answer["content-length"]))
            self._idle.append((reader, writer))
        for name, value in fields:
            if name == "set-cookie":
                self.cookies |= {key: morsel.value for key, morsel in SimpleCookie(value).items()}
        assert status.split()[1] in ("200", "302"), (path, status)
        return answer, content

    async def _sit(self, slug):
        self.requests += 1
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/ws/t/{slug}/",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers=self._headers,
            user_agent_header=None,
            open_timeout=120,
            ping_interval=None,
            max_queue=None,
            proxy=None,
        )
        return json.loads(await self.socket.recv())

    async def visit(self, path, pause=0.0):
        """Returns when they were seated. `pause` stands for typing a nickname."""
        answer, page = await self._ask(path)
        while "location" in answer:
            answer, page = await self._ask(path := answer["location"])
        token = re.search(rb'name="csrfmiddlewaretoken" value="(\w+)"', gzip.decompress(page))[1].decode()
        await asyncio.gather(*map(self._ask, self.files))
        slug = path.split("/")[2]
        assert (await self._sit(slug))["you"] is None
        await asyncio.sleep(pause)
        asked = time.monotonic()
        await self._ask("/join/", {"csrfmiddlewaretoken": token, "next": path, "nickname": self.nickname})
        self.join_seconds = time.monotonic() - asked
        closing = asyncio.create_task(self.socket.close())
        assert (await self._sit(slug))["you"]["nickname"] == self.nickname
        seated = time.time() * 1000
        await closing
        return seated

    def leave(self):
        for _, writer in self._idle:
            writer.close()
        if self.socket:
            self.socket.transport.abort()
