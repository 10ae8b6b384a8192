"""Sockets, through Daphne's and Twisted's insides. Where they are not as expected, plain ASGI is used."""

import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from daphne.server import twisted_loop  # installs the reactor, so it comes before Twisted
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import tcp

from table.live.daphne import http as daphne_http
from table.live.daphne import short_frames
from table.live.daphne.server import QuietServer, shorten_turns
from table.live.runtime import garbage, metrics
from table.live.runtime.bucket import Bucket
from table.live.runtime.wire import AsgiWire, Packet, Send, Wire
from table.live.runtime.workers import keep_running, spawn, stop_signal

LISTEN_BACKLOG = 4096
HANDSHAKE_SECONDS = 30
# Daphne applies this to what it sends as well, so it has to stay above the largest snapshot.
HARD_MESSAGE_BYTES = 256 * 1024
DEAD_PEER_MS = 30_000
_OPEN = WebSocketProtocol.STATE_OPEN
_EMPTY_PING = b"\x89\x00"


class DirectWire:
    """Writes straight to the socket while Twisted holds nothing for it, and behind Twisted's bytes otherwise."""

    __slots__ = ("_protocol", "_transport", "known_clear", "socket_send")

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self.socket_send = protocol.transport.socket.send  # once closed it fails, whoever has its descriptor by then
        self.known_clear = False  # Twisted's own objects are large, and in a full room too slow to ask at every card

    def clear_socket(self) -> "DirectWire | None":
        if not self.known_clear:
            if self._protocol.state != _OPEN or self._transport.dataBuffer or self._transport._tempDataLen:
                return None
            self.known_clear = isinstance(self._protocol, GuardedProtocol)  # no other says when it writes
        return self

    def write(self, packet: Packet) -> None:
        self.write_bytes(packet.framed)

    def write_bytes(self, data: bytes) -> None:
        sent = 0
        if self.clear_socket():
            try:  # noqa: SIM105 - `suppress` would cost as much as all the rest
                sent = self.socket_send(data)
            except OSError:  # full or broken: Twisted's own write finds out which
                pass
        if sent < len(data):
            self.write_rest(data[sent:])

    def write_rest(self, data: bytes) -> None:
        self.known_clear = False
        if self._protocol.state != _OPEN:
            return
        if _unsent(self._transport) > settings.MAX_UNSENT_BYTES:
            _cut_off(self._protocol, "not_reading")
        else:
            self._transport.write(data)

    def close(self, code: int) -> None:
        if self._protocol.state == WebSocketProtocol.STATE_OPEN:
            self._protocol.sendClose(code=int(code))


def _tcp_transport(protocol: Any) -> Any:
    """The connection itself, from under TLS if there is any. None if it is not the kind that we know."""
    transport = getattr(protocol.transport, "transport", protocol.transport)
    known = isinstance(transport, tcp.Connection) and all(
        hasattr(transport, name) for name in ("dataBuffer", "offset", "_tempDataLen", "socket")
    )
    return transport if known else None


def _unsent(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _cut_off(protocol: Any, cause: str) -> None:
    if protocol.state != WebSocketProtocol.STATE_CLOSED:
        metrics.CUT_OFF.labels(cause).inc()
        protocol.dropConnection(abort=True)


def wire_for(send: Send) -> Wire:
    """`send` must be the server's own, from outside all middleware."""
    protocol = next(iter(getattr(send, "args", ())), None)
    if not isinstance(protocol, WebSocketProtocol) or not (transport := _tcp_transport(protocol)):
        return AsgiWire(send)
    with suppress(OSError, AttributeError):
        transport.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, DEAD_PEER_MS)
    plain = transport is protocol.transport and not getattr(transport, "TLS", False)
    if settings.DIRECT_WRITES and plain and getattr(protocol, "_perMessageCompress", True) is None:
        protocol.direct_wire = wire = DirectWire(protocol)
        return wire
    return AsgiWire(send, lambda: _unsent(transport), lambda: protocol.dropConnection(abort=True))


class GuardedProtocol(WebSocketProtocol):
    """Daphne queues whatever arrives, without limit. This cuts a flood off before it costs memory or time."""

    CONFIG_ATTRS: list[str]
    heard_at = 0.0
    direct_wire: DirectWire | None = None

    def __init__(self) -> None:
        super().__init__()
        self._bytes = Bucket(2 * HARD_MESSAGE_BYTES, settings.COMMANDS_PER_SECOND * settings.MAX_FRAME_BYTES)
        self._frames = Bucket(2 * settings.FLOOD_FRAMES, 4 * settings.COMMANDS_PER_SECOND)

    @classmethod
    def adopt_options(cls, factory: Any) -> None:
        """Autobahn would copy its forty options into every connection, and pretty-print them for a log that is off."""
        for name in cls.CONFIG_ATTRS:
            value = getattr(factory, name)
            setattr(cls, name, staticmethod(value) if callable(value) else value)
        cls.CONFIG_ATTRS = []

    def onOpen(self) -> None:
        """Lets go of the HTTP request that became this socket, which would otherwise live as long as it does."""
        super().onOpen()
        if _tcp_transport(self) is self.transport:
            self.transport.unregisterProducer()
        self.http_request_data = self.http_response_data = None

    def dataReceived(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        if not self._bytes.take(len(data)):
            _cut_off(self, "flooding")
            return
        if self.state == _OPEN and not (self.data or self.current_frame or self.inside_message):
            texts, data = short_frames.split(data)
            for text in texts:
                if not self._count_frame():
                    return
                if text is not None:
                    self.onMessage(text, isBinary=False)
        if data:
            super().dataReceived(data)

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:
        """All that Autobahn itself sends, such as a pong or the closing frame, waits in Twisted's buffer."""
        if self.direct_wire:
            self.direct_wire.known_clear = False
        super().sendData(data, *args, **options)

    def ping(self) -> None:
        if self.direct_wire:
            self.direct_wire.write_bytes(_EMPTY_PING)
        else:
            self.sendPing()

    def onFrameBegin(self) -> None:
        self._count_frame()
        super().onFrameBegin()

    def _count_frame(self) -> bool:
        """Pings and fragments count too: they never reach the consumer. False if it was one too many."""
        if self._frames.take() and self.application_queue.qsize() <= 2 * settings.FLOOD_FRAMES:
            return True
        _cut_off(self, "flooding")
        return False


def pinger_for(send: Send) -> GuardedProtocol | None:
    """None under a server that `run` did not start, which pings and closes dead sockets in its own way."""
    protocol = next(iter(getattr(send, "args", ())), None)
    return protocol if isinstance(protocol, GuardedProtocol) else None


def run(
    application: Any, endpoint: str, start: Callable[[], Awaitable[None]], drain: Callable[[], Awaitable[None]]
) -> bool:
    """Serve until SIGTERM or SIGINT, then drain. False if it could not listen."""

    def ready() -> None:
        daphne_http.install(server)
        server.ws_factory.protocol = GuardedProtocol
        GuardedProtocol.adopt_options(server.ws_factory)
        twisted_loop.call_soon(lambda: spawn(begin()))

    async def begin() -> None:
        stopping = stop_signal()
        keep_running(garbage.collect_when_grown)
        try:
            await start()
            await stopping.wait()
            await drain()
        finally:
            server.stop()

    server = QuietServer(
        application,
        endpoints=[endpoint],
        signal_handlers=False,
        ready_callable=ready,
        verbosity=0,
        websocket_timeout=-1,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        websocket_max_message_size=max(HARD_MESSAGE_BYTES, settings.MAX_FRAME_BYTES),
        websocket_max_frame_size=max(HARD_MESSAGE_BYTES, settings.MAX_FRAME_BYTES),
    )
    sys.setswitchinterval(0.001)  # the loop gives up the interpreter at every socket write, and must get it back soon
    shorten_turns()
    server.run()
    return bool(server.listening_addresses)


def tcp_endpoint(host: str, port: int) -> str:
    interface = host.replace(":", r"\:")
    return f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"
