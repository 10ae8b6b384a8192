"""Stays within MAX_CONNECTIONS: closes connections that do nothing, and lets the rest wait in the system's queue."""

import asyncio
import socket
import sys
import time
from itertools import islice
from typing import Any

from django.conf import settings
from twisted.internet import tcp

from table.config import environment, logs

RETRY_SECONDS = 0.05
CLOSED_AT_ONCE = 16
# How long a connection may keep its place from someone who is waiting: with no whole request, and with a slow reply.
IDLE_SECONDS, REPLY_SECONDS = 5, 30
# Each connection's HTTP channel, and when it was made or last answered. A websocket keeps the entry of its request.
_channels: dict[Any, tuple[Any, float]] = {}


def _is_limited() -> bool:
    return bool(settings.MAX_CONNECTIONS < environment.MOST_NUMBER)


def note(channel: Any) -> None:
    if _is_limited():
        _channels[getattr(channel.transport, "transport", channel.transport)] = channel, time.monotonic()


def is_crowded() -> bool:
    return bool(len(_channels) > settings.MAX_CONNECTIONS // 2)


def _is_idle(channel: Any, seconds: float) -> bool:
    if not channel._handlingRequest:
        return seconds > IDLE_SECONDS
    is_websocket = any(request.transport is None for request in channel.requests)
    return not is_websocket and seconds > REPLY_SECONDS


def _has_bytes_waiting(transport: Any) -> bool:
    """A busy server may not yet have read a request, and a slow phone may not yet have taken its reply."""
    try:
        return bool(transport.dataBuffer or transport.socket.recv(1, socket.MSG_PEEK))
    except OSError:
        return False


def _make_room() -> int:
    for transport in [transport for transport in _channels if transport.disconnected]:
        del _channels[transport]
    if (room := settings.MAX_CONNECTIONS - len(_channels)) <= 0:
        now = time.monotonic()
        idle = (
            transport
            for transport, (channel, since) in _channels.items()
            if _is_idle(channel, now - since) and (now - since > REPLY_SECONDS or not _has_bytes_waiting(transport))
        )
        for transport in list(islice(idle, CLOSED_AT_ONCE)):
            transport.abortConnection()
    return int(room)


def _guard(port: Any) -> None:
    accept = port.doRead

    def accept_what_fits() -> None:
        if (room := _make_room()) > 0:
            port.numberAccepts = min(room, port.numberAccepts)
            accept()
            return
        logs.advise(f"All {settings.MAX_CONNECTIONS} connections (MAX_CONNECTIONS) are in use, so new ones wait.")
        port.stopReading()
        asyncio.get_running_loop().call_later(RETRY_SECONDS, lambda: port.connected and port.startReading())

    port.doRead = accept_what_fits


def limit() -> None:
    """Call it before the reactor runs."""
    reactor: Any = sys.modules["twisted.internet.reactor"]  # importing it could install the wrong one

    def guard_ports() -> None:
        for reader in reactor.getReaders():
            if isinstance(reader, tcp.Port):
                _guard(reader)

    if _is_limited():
        reactor.callWhenRunning(guard_ports)
