"""Carries bulletins between processes over the channel layer. Nothing waits for it, and it notices what it loses."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from channels.layers import channel_layers
from django.conf import settings
from django.db import Error as DatabaseFailure
from redis.connection import parse_url

from table.live.runtime.workers import Alarm, Worker, spawn
from table.services.common.events import Bulletin
from table.services.site import site_id

logger = logging.getLogger(__name__)
GROUP = "natural-nine"
PING_SECONDS = 0.5
SILENCE_SECONDS = 2.0
MOST_QUEUED = 2000
_decode = msgspec.json.Decoder(list[Bulletin]).decode


async def _own_group() -> str:
    """Redis's pub/sub ignores database numbers, so every site on a server would hear a group with a fixed name."""
    worker = Worker("bus", keeps_connection=False)
    while True:
        with suppress(DatabaseFailure):  # the dealers and the admission report an outage
            return f"{GROUP}.{await worker.run(site_id.read)}"
        await asyncio.sleep(PING_SECONDS)


def _cause_of(error: Exception) -> str:
    words = str(error)
    if password := parse_url(settings.REDIS_URL).get("password"):  # an old server quotes the command that it refuses
        words = words.replace(password, "…")
    cause = f"{type(error).__name__}: {words[:300]}" if words else type(error).__name__
    if "CERTIFICATE_VERIFY_FAILED" in words:
        return f"{cause} To trust it, add ?ssl_ca_certs=FILE to REDIS_URL, or ?ssl_cert_reqs=none to check nothing"
    return cause


class Bus:
    def __init__(self, name: str, deliver: Callable[[Bulletin], None], on_loss: Callable[[], None]) -> None:
        self.healthy = False
        self._name, self._deliver, self._on_loss = name, deliver, on_loss
        self._outbox: deque[Bulletin] = deque()
        self._sent = 0
        self._heard: dict[str, tuple[int, float]] = {}  # each process's last message number, and when it came
        self._alarm = Alarm()
        self._was_down = False

    def publish(self, bulletin: Bulletin) -> None:
        if len(self._outbox) >= MOST_QUEUED:
            self._outbox.clear()
            self._sent += 1  # a skipped number tells the others that something was lost
        self._outbox.append(bulletin)
        self._alarm.ring()

    async def run(self) -> None:
        group = await _own_group()
        while True:
            layer = channel_layers.make_backend("default")
            try:
                await self._use(layer, group)
            except Exception as error:
                if not self._was_down:
                    logger.warning("Redis is not answering (%s); news goes by the database", _cause_of(error))
                self.healthy, self._was_down = False, True
            finally:
                with suppress(Exception):
                    await asyncio.wait_for(layer.flush(), PING_SECONDS)
            await asyncio.sleep(PING_SECONDS)

    async def _use(self, layer: Any, group: str) -> None:
        async with asyncio.timeout(SILENCE_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(group, channel)
        listener = spawn(self._listen(layer, channel))
        unheard_since = time.monotonic()
        echoed = self._sent
        try:
            while True:
                batch, self._outbox = list(self._outbox), deque()
                self._sent += 1
                message = {"from": self._name, "number": self._sent, "bulletins": msgspec.json.encode(batch)}
                async with asyncio.timeout(SILENCE_SECONDS):
                    await layer.group_send(group, message)
                await self._alarm.sleep(PING_SECONDS)
                # Hearing our own messages is the only proof that the subscription is alive.
                if (latest := self._heard.get(self._name, (0, 0))[0]) > echoed:
                    echoed, unheard_since = latest, time.monotonic()
                elif time.monotonic() - unheard_since > SILENCE_SECONDS:
                    raise TimeoutError
        finally:
            listener.cancel()

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            sender, number, now = message["from"], message["number"], time.monotonic()
            last, _ = self._heard.get(sender, (number - 1, now))
            self._heard = {name: heard for name, heard in self._heard.items() if now - heard[1] < 3600}
            self._heard[sender] = (number, now)
            if sender != self._name:
                for bulletin in _decode(message["bulletins"]):
                    self._deliver(bulletin)
            if self._was_down:
                logger.info("Redis is answering again")
            if self._was_down or number != last + 1:
                self._on_loss()
            self.healthy, self._was_down = True, False
