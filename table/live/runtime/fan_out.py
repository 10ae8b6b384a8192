"""Writes one packet to many sockets. Nearly all of that time is the kernel's, so a second core can take half."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from operator import call

from table.live.runtime.wire import Packet, Wire

LEAST_TO_SHARE = 500
_second_thread = ThreadPoolExecutor(1, thread_name_prefix="fan-out")


def write_to_all(wires: Iterable[Wire], packet: Packet) -> None:
    """The loop stands still until both threads are done, so meanwhile no socket is closed or written to out of turn."""
    clear, others = [], []
    for wire in wires:
        if socket := wire.clear_socket():
            clear.append(socket)
        else:
            others.append(wire)
    data, sends = packet.framed, [socket.socket_send for socket in clear]
    if len(sends) < LEAST_TO_SHARE:
        counts = _send_each(sends, data)
    else:
        half = len(sends) // 2
        second_half = _second_thread.submit(_send_each, sends[half:], data)
        counts = _send_each(sends[:half], data) + second_half.result()
    for socket, sent in zip(clear, counts, strict=True):
        if sent < len(data):
            socket.write_rest(data[sent:])
    for wire in others:
        wire.write(packet)


def _send_each(sends: list[Callable[[bytes], int]], data: bytes) -> list[int]:
    """How many bytes each took. No bytecode runs between sends, so the threads seldom want the interpreter at once."""
    counts: list[int] = []
    calls = map(call, sends, repeat(data))
    while len(counts) < len(sends):
        try:
            counts.extend(calls)
        except OSError:  # full or broken: the server's own write finds out which
            counts.append(0)
    return counts
