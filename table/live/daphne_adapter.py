"""The one module that knows Daphne's and Twisted's insides. Where they are not as expected, plain ASGI is used."""

import gc
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server, twisted_loop  # installs the reactor, so it comes before Twisted
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import tcp

from table.live import daphne_http, metrics
from table.live.bucket import Bucket
from table.live.wire import AsgiWire, Packet, Send, Wire
from table.live.workers import spawn, stop_signal

LISTEN_BACKLOG = 4096
HANDSHAKE_SECONDS = 30
# Daphne applies this to what it sends as well, so it has to stay above the largest snapshot.
HARD_MESSAGE_BYTES = 256 * 1024
DEAD_PEER_MS = 30_000
SOCKETS_PER_TURN = 16


class DirectWire:
    """Writes straight to the socket while Twisted holds nothing for it, and behind Twisted's bytes otherwise."""

    __slots__ = ("_protocol", "_socket_send", "_transport")

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self._socket_send = protocol.transport.socket.send

    def write(self, packet: Packet) -> None:
        transport, data = self._transport, packet.framed
        if self._protocol.state != WebSocketProtocol.STATE_OPEN:
            return
        if transport.dataBuffer or transport._tempDataLen:
            if _unsent(transport) > settings.MAX_UNSENT_BYTES:
                _cut_off(self._protocol, "not_reading")
            else:
                transport.write(data)
            return
        try:
            sent = self._socket_send(data)
        except OSError:  # full or broken: Twisted's own write finds out which
            sent = 0
        if sent < len(data):
            transport.write(data[sent:])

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
        return DirectWire(protocol)
    return AsgiWire(send, lambda: _unsent(transport), lambda: protocol.dropConnection(abort=True))


class GuardedProtocol(WebSocketProtocol):
    """Daphne queues whatever arrives, without limit. This cuts a flood off before it costs memory or time."""

    CONFIG_ATTRS: list[str]
    heard_at = 0.0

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
        if self._bytes.take(len(data)):
            super().dataReceived(data)
        else:
            _cut_off(self, "flooding")

    def ping(self) -> None:
        self.sendPing()

    def onFrameBegin(self) -> None:
        # Pings and fragments count too: they never reach the consumer.
        if not self._frames.take() or self.application_queue.qsize() > 2 * settings.FLOOD_FRAMES:
            _cut_off(self, "flooding")
        super().onFrameBegin()


def pinger_for(send: Send) -> GuardedProtocol | None:
    """None under a server that `run` did not start, which pings and closes dead sockets in its own way."""
    protocol = next(iter(getattr(send, "args", ())), None)
    return protocol if isinstance(protocol, GuardedProtocol) else None


class QuietServer(Server):
    def timeout_checker(self) -> None:
        """Daphne would ping every socket in one burst, and close those that are slow to answer. See roll_call.py."""
        for protocol in list(self.connections):
            if getattr(protocol, "state", None) != WebSocketProtocol.STATE_OPEN:
                protocol.check_timeouts()
        twisted_loop.call_later(2, self.timeout_checker)


class ShortTurns:
    """Stands in for the loop's epoll, and reports a few ready sockets at a time; the kernel rotates through the rest.

    The loop runs timers only between turns, so a turn that served a whole burst would hold up every card.
    """

    def __init__(self, epoll: Any) -> None:
        self._epoll = epoll

    def poll(self, timeout: float, _: int) -> Any:
        return self._epoll.poll(timeout, SOCKETS_PER_TURN)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._epoll, name)


def _shorten_turns() -> None:
    selector: Any = getattr(twisted_loop, "_selector", None)
    if type(getattr(selector, "_selector", None)).__name__ == "epoll":
        selector._selector = ShortTurns(selector._selector)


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
    # What is loaded by now lives for ever, so the collector need not walk it again.
    gc.freeze()
    gc.set_threshold(5000, 5, 10)
    sys.setswitchinterval(0.001)  # the loop gives up the interpreter at every socket write, and must get it back soon
    _shorten_turns()
    server.run()
    return bool(server.listening_addresses)


def tcp_endpoint(host: str, port: int) -> str:
    interface = host.replace(":", r"\:")
    return f"tcp:port={port}:interface={interface}:backlog={LISTEN_BACKLOG}"
