"""Answers for static files from memory. Their addresses hold their version, so a browser keeps them for good.

Against ServeStatic 4.4 this saves a fifth of the server's CPU time for a guest by a public link (26 ms against 33), and
an eighth by an invitation (36 against 41). Two servers, one with each, took turns at 260 or more of the `one_guest`
benchmark's visits by each way. Go back to the library if that falls below a tenth.
"""

import mimetypes
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, NamedTuple

Application = Callable[[Any, Any, Any], Awaitable[None]]
_ACCEPTS_GZIP = re.compile(rb"\bgzip\b(?! *; *q=0(?:\.0*)? *(?:,|$))")
_types = mimetypes.MimeTypes()  # Python's own list: the Windows registry often calls a script plain text


class _Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""


def _reply(file: Path, tag: bytes) -> _Reply:
    kind, encoding = _types.guess_type(file.name)
    kind, body = kind or "application/octet-stream", file.read_bytes()
    headers = [
        (b"content-type", kind.encode() + (b"" if kind.startswith("image/") else b"; charset=utf-8")),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"max-age=315360000, public, immutable"),
        (b"etag", tag),
        (b"vary", b"Accept-Encoding"),
    ]
    return _Reply(200, [*headers, (b"content-encoding", encoding.encode())] if encoding else headers, body)


class StaticFiles:
    def __init__(self, otherwise: Application, root: Path, prefix: str) -> None:
        self._otherwise, self._tag = otherwise, b'W/"%s"' % root.name.encode()
        files = {prefix + file.relative_to(root).as_posix(): file for file in root.rglob("[!.]*.*")}
        replies = {path: _reply(file, self._tag) for path, file in files.items()}
        self._plain = {path: reply for path, reply in replies.items() if not path.endswith(".gz")}
        self._compressed = {path: replies.get(f"{path}.gz", reply) for path, reply in self._plain.items()}

    def _answer(self, scope: Any) -> _Reply:
        if scope["method"] not in ("GET", "HEAD"):
            return _Reply(405, [(b"allow", b"GET, HEAD")])
        headers = dict(scope["headers"])
        replies = self._compressed if _ACCEPTS_GZIP.search(headers.get(b"accept-encoding", b"")) else self._plain
        reply = replies[scope["path"]]
        return _Reply(304, reply.headers[2:5]) if headers.get(b"if-none-match") == self._tag else reply

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in self._plain:
            await self._otherwise(scope, receive, send)
            return
        status, headers, body = self._answer(scope)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})
