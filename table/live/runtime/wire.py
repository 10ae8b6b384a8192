"""Sending to one socket without ever waiting for it."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from django.conf import settings

from table import protocol
from table.game.frames import WireFrame
from table.live.runtime import metrics
from table.live.runtime.workers import spawn

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Packet:
    """A frame, encoded and wrapped for the websocket once, however many sockets it goes to."""

    __slots__ = ("framed", "payload")

    def __init__(self, frame: WireFrame) -> None:
        self.payload = protocol.encode(frame)
        size = len(self.payload)
        if size < 126:
            length = bytes([size])
        else:
            length = b"\x7e" + size.to_bytes(2) if size < 65536 else b"\x7f" + size.to_bytes(8)
        self.framed = b"\x81" + length + self.payload


class ClearSocket(Protocol):
    """A socket for which nothing waits to be sent, so bytes may go straight to the kernel."""

    socket_send: Callable[[bytes], int]  # any thread may call it

    def write_rest(self, data: bytes) -> None:
        """What the kernel did not take."""


class Wire(Protocol):
    def write(self, packet: Packet) -> None: ...

    def clear_socket(self) -> ClearSocket | None: ...

    def close(self, code: int) -> None: ...


class AsgiWire:
    """Works on any ASGI server. `backlog` reports what the server has yet to send, where that can be known."""

    def __init__(self, send: Send, backlog: Callable[[], int] = int, abort: Callable[[], None] | None = None) -> None:
        self._send, self._backlog, self._abort = send, backlog, abort
        self._queue: deque[dict[str, Any]] = deque()
        self._queued_bytes = 0
        self._pumping = self._closed = False

    def write(self, packet: Packet) -> None:
        if self._closed:
            return
        if self._queued_bytes + self._backlog() > settings.MAX_UNSENT_BYTES:
            metrics.CUT_OFF.labels("not_reading").inc()
            self._queue.clear()
            self.close(protocol.Close.FLOODING)
            if self._abort:
                self._abort()
            return
        text = packet.payload.decode()
        self._queued_bytes += len(text)
        self._enqueue({"type": "websocket.send", "text": text})

    def clear_socket(self) -> None:
        return None

    def close(self, code: int) -> None:
        if not self._closed:
            self._closed = True
            self._enqueue({"type": "websocket.close", "code": int(code)})

    def _enqueue(self, message: dict[str, Any]) -> None:
        self._queue.append(message)
        if not self._pumping:
            self._pumping = True
            spawn(self._pump())

    async def _pump(self) -> None:
        try:
            while self._queue:
                message = self._queue.popleft()
                await self._send(message)
                self._queued_bytes -= len(message.get("text", ""))
        except Exception:  # each server has its own error for a socket that has gone
            self._closed = True
            self._queue.clear()
        finally:
            self._pumping = False
