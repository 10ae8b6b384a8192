"""Scripted visitors, written against the public routes and frames alone."""

import asyncio
import json
import re
import ssl
import urllib.error
import urllib.parse
import urllib.request
from http.cookiejar import CookieJar
from itertools import count
from uuid import uuid4

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.processes import PATIENCE

_numbers = count()
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the default one takes a while to load its certificates


class Visitor:
    """A cookie jar. Given a nickname, it joins."""

    def __init__(self, server, nickname=None, tls=None):
        self.url, self.nickname, self.jar = server.url, nickname, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=tls or _NO_TLS),
            urllib.request.HTTPCookieProcessor(self.jar),
        )
        if nickname:
            self.post("/join/", nickname=nickname)
            assert "sessionid" in self.cookie, f"{nickname} could not join"

    @property
    def cookie(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar)

    def get(self, path, data=None, **headers):
        request = urllib.request.Request(
            self.url + path, data, {name.replace("_", "-"): text for name, text in headers.items()}
        )
        try:
            response = self.opener.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            response.text = response.read().decode(errors="replace")
        return response

    def json(self, path):
        return json.loads(self.get(path).text)

    def post(self, path, **fields):
        if "csrftoken" not in self.cookie:
            self.get("/join/")
        token = next(cookie.value for cookie in self.jar if cookie.name == "csrftoken")
        return self.get(
            path, urllib.parse.urlencode({"csrfmiddlewaretoken": token, **fields}).encode(), Origin=self.url
        )

    def dial(self, slug, server=None, **options):
        url = server.url if server else self.url
        defaults = {"origin": url, "additional_headers": {"Cookie": self.cookie}, "proxy": None, "ping_interval": None}
        return connect(f"{url.replace('http', 'ws', 1)}/ws/t/{slug}/", **(defaults | {"close_timeout": 0.2} | options))

    async def sit_at(self, slug, server=None, **options):
        client = Client(await self.dial(slug, server, **options))
        client.snapshot = await client.next("snapshot")
        return client


def guest(server):
    return Visitor(server, f"Guest {next(_numbers)}")


def operator(server, visitor=None):
    visitor = visitor or Visitor(server)
    link = re.search(r"/admin/setup/\S+/", server.log)[0]
    visitor.post(link, username="operator", password1="nine natural nines", password2="nine natural nines")
    return visitor


class Client:
    """Keeps every frame. `next` reads on from where it last stopped."""

    def __init__(self, socket):
        self.socket, self.frames, self.cursor = socket, [], 0
        self._news = asyncio.Event()
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        try:
            async for text in self.socket:
                self.frames.append(json.loads(text))
                self._news.set()
        except ConnectionClosed:
            pass
        finally:
            self._news.set()

    async def _find(self, start, test, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while True:
                for index in range(start, len(self.frames)):
                    if test(self.frames[index]):
                        return index
                start = len(self.frames)
                if self.reader.done():
                    raise ConnectionError(f"closed with {self.socket.close_code}")
                self._news.clear()
                await self._news.wait()

    async def next(self, *kinds, patience=PATIENCE, **fields):
        def wanted(frame):
            return frame["type"] in kinds and all(frame.get(name) == value for name, value in fields.items())

        self.cursor = await self._find(self.cursor, wanted, patience) + 1
        return self.frames[self.cursor - 1]

    async def fresh(self, *kinds, **fields):
        self.cursor = len(self.frames)
        return await self.next(*kinds, **fields)

    async def open_round(self):
        """The round that is taking bets now, or the next one to."""
        snapshot = await self.sync()
        if snapshot["round"] and snapshot["round"]["phase"] == "betting":
            return snapshot["round"] | {"round": snapshot["round"]["id"]}
        return await self.next("betting")

    async def sync(self):
        self.cursor = len(self.frames)
        await self.send({"type": "sync"})
        return await self.next("snapshot")

    async def send(self, frame):
        await self.socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    async def answer_to(self, frame, command_id):
        start = len(self.frames)
        await self.send(frame)
        index = await self._find(start, lambda got: got["type"] in ("ack", "refused") and got["id"] == command_id)
        return self.frames[index]

    async def ask(self, kind, **fields):
        command = {"type": kind, "id": uuid4().hex, **fields}
        return await self.answer_to(command, command["id"])

    async def do(self, kind, **fields):
        while (answer := await self.ask(kind, **fields)).get("code") == "rate_limited":
            await asyncio.sleep(0.1)
        assert answer["type"] == "ack", answer
        return answer

    async def closed(self):
        await asyncio.wait_for(asyncio.shield(self.reader), PATIENCE)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()

    def of(self, *kinds):
        return [frame for frame in self.frames if frame["type"] in kinds]

    @property
    def steps(self):
        return [frame for frame in self.frames if "seq" in frame and frame["type"] not in ("snapshot", "heartbeat")]
