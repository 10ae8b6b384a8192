"""Runs Django's pages on a few lasting threads.

Django's own handler starts a thread and a database connection for every request, and reads a download whole.
"""

import asyncio
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO, Any, TypeVar

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections
from django.http.response import HttpResponse, HttpResponseBase
from django.urls import set_script_prefix

from table.config import logs
from table.services.common import db
from table.web.http.page_queue import PageQueue, TooBusyError
from table.web.http.password_queue import PasswordQueue

THREADS = 8
LONGEST_TURN_SECONDS = 0.05  # after this a slow page carries on beside the next ones
LONGEST_WAIT_SECONDS = 60
PASSWORD_FORMS = ("/sign-in/", "/account/", "/admin/login/")  # those that anyone can send
PROVIDER_PAGES = re.compile(r"/sign-in/.+")  # they wait for another server, so they have threads of their own
PROVIDER_THREADS = 8
Result = TypeVar("Result")


def _start_of(response: HttpResponseBase) -> dict[str, Any]:
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", cookie.OutputString().encode("ascii")) for cookie in response.cookies.values()]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    try:
        chunk = next(chunks, None)
        if db.is_sqlite():  # or a long download would fill the cache of every thread that it visits
            db.run("PRAGMA shrink_memory")
        return chunk
    finally:
        close_old_connections()  # a slow reader must not keep a connection from the pool


class ThreadedPages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")
        self._free_threads = asyncio.Semaphore(THREADS)
        self._provider_threads = ThreadPoolExecutor(PROVIDER_THREADS, thread_name_prefix="providers")
        self._free_provider_threads = asyncio.Semaphore(PROVIDER_THREADS)
        self._passwords = PasswordQueue(LONGEST_WAIT_SECONDS)
        self._queue = PageQueue(1 if db.is_sqlite() else 2)  # one can wait for PostgreSQL while the other runs

    async def _on_thread(self, job: Callable[..., Result], *args: object, newcomer: bool = False) -> Result:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS) as waiting, self._queue.taken(newcomer=newcomer):
                await self._free_threads.acquire()
                waiting.reschedule(None)  # work that has begun is seen through, so a form is never half done
                answer = asyncio.get_running_loop().run_in_executor(self._threads, job, *args)
                answer.add_done_callback(lambda _: self._free_threads.release())
                await asyncio.wait([answer], timeout=LONGEST_TURN_SECONDS)
        except TimeoutError:
            raise TooBusyError from None
        return await answer

    async def _on_provider_thread(self, job: Callable[[], Result]) -> Result:
        try:
            await asyncio.wait_for(self._free_provider_threads.acquire(), LONGEST_WAIT_SECONDS)
        except TimeoutError:
            raise TooBusyError from None
        answer = asyncio.get_running_loop().run_in_executor(self._provider_threads, job)
        answer.add_done_callback(lambda _: self._free_provider_threads.release())
        return await asyncio.shield(answer)

    async def _answer(self, scope: Any, body: IO[bytes], left: asyncio.Task[Any]) -> Any:
        newcomer = not any(name == b"cookie" for name, _ in scope["headers"])
        try:
            if scope["method"] == "POST" and scope["path"] in PASSWORD_FORMS:
                sender = (scope["path"], (scope.get("client") or [""])[0])
                return await self._passwords.run(sender, partial(self._respond, scope, body, left))
            if PROVIDER_PAGES.match(scope["path"]):
                return await self._on_provider_thread(partial(self._respond, scope, body, left))
            return await self._on_thread(self._respond, scope, body, left, newcomer=newcomer)
        except TooBusyError:
            logs.advise(f"A page waited {LONGEST_WAIT_SECONDS} s for its turn, and was refused.")
            words = "The server is too busy, and has done nothing with this request. Try again in a moment.\n"
            return HttpResponse(words, "text/plain", 503, headers={"Retry-After": "10"})

    def _respond(self, scope: Any, body: IO[bytes], left: asyncio.Task[Any]) -> Any:
        if left.done() and scope["method"] == "GET":
            return None
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request:
            response = self.get_response(request)
        assert response is not None
        (close_old_connections if response.streaming else response.close)()
        return response

    async def _stream(self, response: Any, chunks: Iterator[bytes], send: Any, left: asyncio.Task[Any]) -> None:
        try:
            while not left.done() and (chunk := await self._on_thread(_next_chunk, chunks)) is not None:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        finally:
            await self._on_thread(response.close)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        left = asyncio.create_task(receive())  # after the body, the only message is that the client has gone
        try:
            if (response := await self._answer(scope, body, left)) is None:
                return
            await send(_start_of(response))
            wants_body = scope["method"] != "HEAD"
            if response.streaming:
                await self._stream(response, iter(response if wants_body else ()), send, left)
            body_left = response.content if wants_body and not response.streaming else b""
            await send({"type": "http.response.body", "body": body_left})
        finally:
            left.cancel()
            body.close()
