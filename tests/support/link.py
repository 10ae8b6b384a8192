"""A bad connection: a TCP proxy on loopback that delays, stalls, silently drops or cuts what it carries."""

import asyncio
import threading
from contextlib import suppress

UP, DOWN = "to the server", "to the browser"


class Link:
    """Runs in a thread of its own, so that it carries on while a test waits."""

    def __init__(self, port):
        self.delay = 0.0  # seconds, each way
        self.bits_a_second = None  # each way, over all connections. With it, a new one also takes a round trip
        self._free_at = {UP: 0.0, DOWN: 0.0}
        self._server_port, self._writers = port, []
        self._stalled, self._dropping, self._trap = set(), set(), None
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listening.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._finished.set)
        self._thread.join()

    def stall(self, *directions):
        """Holds everything until `mend`, and loses nothing."""
        self._stalled = set(directions or (UP, DOWN))

    def stall_at(self, text, seconds):
        """Stalls for a while, just before the browser would next be sent `text`."""
        self._trap = (text.encode(), seconds)

    def drop(self, *directions):
        """Tells neither end. A connection that has lost anything never recovers, and new ones hang."""
        self._dropping = set(directions or (UP, DOWN))

    def cut(self):
        """Closes every connection, as both ends will notice."""
        self._call(self._close_all)

    def mend(self):
        self._stalled, self._dropping = set(), set()

    def _call(self, function):
        async def call():
            function()

        asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def _close_all(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _serve(self):
        self._loop, self._finished = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._listening.set()
        await self._finished.wait()
        listener.close()
        self._close_all()

    async def _connect(self, from_browser, to_browser):
        self._writers.append(to_browser)
        if self.bits_a_second:
            await asyncio.sleep(2 * self.delay)
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        except OSError:
            to_browser.close()
            return
        self._writers.append(to_server)
        with suppress(asyncio.CancelledError):  # the link is being taken down
            await asyncio.gather(self._carry(from_browser, to_server, UP), self._carry(from_server, to_browser, DOWN))

    async def _carry(self, reader, writer, direction):
        on_the_way = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(4096 if self.bits_a_second else 65536):
                    on_the_way.put_nowait((self._sent_at(data, direction) + self.delay, data))
            on_the_way.put_nowait((self._loop.time() + self.delay, b""))

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await self._wait(due, data, direction)
                if direction in self._dropping or writer.is_closing():
                    return
                if not data:
                    writer.close()
                    return
                writer.write(data)

        await asyncio.gather(take(), deliver())

    def _sent_at(self, data, direction):
        if not self.bits_a_second:
            return self._loop.time()
        self._free_at[direction] = max(self._free_at[direction], self._loop.time()) + 8 * len(data) / self.bits_a_second
        return self._free_at[direction]

    async def _wait(self, due, data, direction):
        await asyncio.sleep(due - self._loop.time())
        if direction == DOWN and self._trap and self._trap[0] in data:
            self._loop.call_later(self._trap[1], self.mend)
            self._trap = None
            self.stall()
        while direction in self._stalled:
            await asyncio.sleep(0.01)
