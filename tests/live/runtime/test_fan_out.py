import os
import socket
from contextlib import ExitStack, suppress

import pytest

from table.live.runtime import fan_out
from table.live.runtime.wire import Packet


class Line:
    """A wire over a real socket. It keeps what a server would buffer."""

    def __init__(self, stack, *, clear=True):
        self.near, self.far = map(stack.enter_context, socket.socketpair())
        self.near.setblocking(False)
        self.far.setblocking(False)
        self.socket_send, self.clear, self.buffered = self.near.send, clear, b""

    def clear_socket(self):
        return self if self.clear else None

    def write_rest(self, data):
        self.buffered += data

    def write(self, packet):
        self.buffered += packet.framed

    def arrived(self):
        with suppress(BlockingIOError):
            return self.far.recv(2**20)
        return b""


@pytest.mark.parametrize("least_to_share", [2, 1000])
def test_each_socket_gets_the_packet_once_whatever_befalls_its_neighbours(monkeypatch, least_to_share):
    monkeypatch.setattr(fan_out, "LEAST_TO_SHARE", least_to_share)
    packet = Packet({"text": "a" * 20_000})
    with ExitStack() as stack:
        groups = [[*(Line(stack) for _ in range(5)), Line(stack, clear=False)] for _ in range(2)]
        strangers = []
        for closed, _, narrow, broken, *_ in groups:
            narrow.near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
            strangers.append(Line(stack))
            # It closes, and a stranger's socket takes its number.
            stack.callback(os.close, os.dup2(strangers[-1].near.fileno(), closed.near.detach()))
            broken.far.shutdown(socket.SHUT_RD)

        fan_out.write_to_all([line for group in groups for line in group], packet)

        assert [stranger.arrived() for stranger in strangers] == [b"", b""]
        for closed, sound, narrow, broken, also_sound, behind in groups:
            assert {(line.arrived(), line.buffered) for line in (sound, also_sound)} == {(packet.framed, b"")}
            assert {(line.arrived(), line.buffered) for line in (closed, broken, behind)} == {(b"", packet.framed)}
            assert 0 < len(narrow.buffered) < len(packet.framed)
            assert narrow.arrived() + narrow.buffered == packet.framed
