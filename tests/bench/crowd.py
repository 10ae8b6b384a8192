"""One light client for every server: thousands of raw sockets on one selector, with no JSON decoded unless asked."""

import json
import selectors
import socket
import struct
import time
from collections import defaultdict

PATIENCE = 180
RESET_ON_CLOSE = struct.pack("ii", 1, 0)  # or closed sockets would use up the ports


def now_ms():
    return time.time() * 1000


class Line:
    __slots__ = ("buffer", "bytes", "greeted", "handshake", "listener", "socket")

    def send(self, frame):
        payload = json.dumps(frame).encode()
        length = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
        self.socket.send(b"\x81" + length + b"\0\0\0\0" + payload)


class Crowd:
    def __init__(self):
        self.selector, self.lines, self.dropped, self.greeted = selectors.DefaultSelector(), set(), 0, 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close(list(self.lines))
        self.selector.close()

    def close(self, lines):
        for line in lines:
            self.lines.remove(line)
            self.selector.unregister(line.socket)
            line.socket.close()

    def dial(self, port, slug, cookie="", listener=None):
        line = Line()
        line.socket, line.buffer, line.bytes, line.greeted, line.listener = socket.socket(), None, 0, False, listener
        line.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        line.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line.socket.setblocking(False)
        line.socket.connect_ex(("127.0.0.1", port))
        line.handshake = (
            f"GET /ws/t/{slug}/ HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            f"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nCookie: sessionid={cookie}\r\n\r\n"
        ).encode()
        self.lines.add(line)
        self.selector.register(line.socket, selectors.EVENT_WRITE, line)
        return line

    def connect(self, port, slug, cookies, listener=None, at_once=400):
        """Returns when each has had its first frame."""
        lines = []
        for start in range(0, len(cookies), at_once):
            goal, dropped = self.greeted + len(cookies[start : start + at_once]), self.dropped
            lines += [self.dial(port, slug, cookie, listener) for cookie in cookies[start : start + at_once]]
            self.until(lambda goal=goal, dropped=dropped: self.greeted >= goal or self.dropped > dropped)
            assert self.dropped == dropped, "the server dropped a connection"
        return lines

    def until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline, "the server stopped answering"
            for key, _ in self.selector.select(0.002):
                self._serve(key.data)

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() >= end)

    def _serve(self, line):
        try:
            if line.handshake:
                line.socket.send(line.handshake)
                line.handshake = None
                self.selector.modify(line.socket, selectors.EVENT_READ, line)
                return
            data = line.socket.recv(65536)
        except OSError:
            data = b""
        if not data:
            self.dropped += 1
            self.close([line])
            return
        line.bytes += len(data)
        data = data.partition(b"\r\n\r\n")[2] if line.buffer is None else line.buffer + data
        while len(data) >= 2:
            size, start = data[1], 2
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            opcode, payload, data = data[0], data[start : start + size], data[start + size :]
            if opcode == 0x89:
                line.socket.send(bytes([0x8A, 0x80 | size]) + b"\0\0\0\0" + payload)
            elif opcode == 0x81:
                self.greeted += not line.greeted
                line.greeted = True
                if line.listener:
                    line.listener(payload[9 : payload.index(b'"', 9)], payload)
        line.buffer = data


class Tally:
    """A listener. For each kind of frame, when each one arrived; and each numbered step once, with its last arrival."""

    def __init__(self, *step_kinds):
        self.times, self.steps, self._kinds = defaultdict(list), {}, {kind.encode() for kind in step_kinds}

    def __call__(self, kind, payload):
        arrived = now_ms()
        if kind not in self._kinds:
            self.times[kind].append(arrived)
        elif step := self.steps.get(payload):
            step["copies"] += 1
            step["last"] = arrived
        else:
            self.steps[payload] = json.loads(payload) | {"copies": 1, "first": arrived, "last": arrived}

    def complete(self, kind, copies=1):
        return [step for step in self.steps.values() if step["type"] == kind and step["copies"] >= copies]
