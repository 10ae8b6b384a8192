"""Bounds what one HTTP connection can make the server hold. Daphne would store whole requests and replies."""

import json
from functools import partial
from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from table.config import uploads
from table.live.daphne import connections as daphne_connections
from table.live.daphne.upload_room import Upload, UploadRoom

# Closing at once would reset the connection, and a client that is still sending would never read the refusal.
LINGER_SECONDS = 5
# A page keeps its request after the client has gone, until Daphne cancels it 10 s later.
ABANDONED_SECONDS = 12
_upload_room = UploadRoom()


class BoundedChannel(HTTPChannel):
    _refused = False
    _chunked_bytes = 0
    _upload: Upload | None = None
    _networkProducer: Any
    _command: Any
    _path: Any

    def connectionMade(self) -> None:
        super().connectionMade()
        daphne_connections.note(self)

    def connectionLost(self, reason: Any = None) -> None:
        if self._upload:
            release = partial(_upload_room.release, self._upload)
            self.callLater(ABANDONED_SECONDS if self._upload.is_whole else 0, release)
        super().connectionLost(reason)

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if daphne_connections.is_crowded() and not request.requestHeaders.hasHeader(b"upgrade"):
            request.responseHeaders.setRawHeaders(b"Connection", [b"close"])
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        """The next request waits until this reply has been read."""
        daphne_connections.note(self)
        if self._upload:
            _upload_room.release(self._upload)
            self._upload = None
        if self._waitingForTransport:
            self.paused = True
            self._networkProducer.pauseProducing()
        super().requestDone(request)

    def resumeProducing(self) -> None:
        super().resumeProducing()
        if self.paused:
            self.paused = False
            self.dataReceived(b"")

    def lineReceived(self, line: bytes) -> None:
        if self._receivedHeaderSize + len(line) > self.totalHeadersSize:
            self.lineLengthExceeded(line)
        else:
            super().lineReceived(line)

    def lineLengthExceeded(self, line: bytes) -> None:
        """Twisted would close the connection without a word."""
        if self.requests:
            self._refuse(b"400", b"Bad Request", b"Headers can have %d kB in all." % (self.totalHeadersSize // 1024))
        else:
            self._refuse(b"414", b"URI Too Long", b"The address is too long.")

    def allHeadersReceived(self) -> None:
        self._chunked_bytes = 0
        request = self.requests[-1]
        takes_a_file = uploads.table_of(self._command.decode("latin-1"), self._path.decode("latin-1").partition("?")[0])
        if takes_a_file and not request.requestHeaders.hasHeader(b"upgrade"):
            self._upload = Upload(self._refuse_for_room)
        if (self.length or 0) > self._most_body_bytes:
            self._refuse_body()
            return
        # Twisted would parse every form on the loop that deals, and Django parses it again.
        request._parsePOSTFormSubmission = False
        # Daphne would let any client choose the site's root.
        request.requestHeaders.removeHeader(b"daphne-root-path")
        super().allHeadersReceived()

    def allContentReceived(self) -> None:
        if self._upload:
            self._upload.is_whole = True
        super().allContentReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._handlingRequest and sum(map(len, self._dataBuffer)) > 2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refused = True  # requests sent this far ahead of their replies
            self.forceAbortClient()
        if self.length is None and not self._refused:
            self._chunked_bytes += len(data)
            if self._chunked_bytes > self._most_body_bytes:
                self._refuse_body()
        if self._upload and not self._upload.is_whole and not self._refused:
            _upload_room.take(self._upload, len(data))
        if not self._refused:
            super().rawDataReceived(data)

    @property
    def _most_body_bytes(self) -> int:
        return uploads.MOST_BODY_BYTES if self._upload else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)

    def _refuse_body(self) -> None:
        if self._upload:
            words = b"A file can have %d MB at most." % (uploads.MOST_FILE_BYTES // uploads.MEGABYTE)
        else:
            words = b"A request can have %d kB at most." % (self._most_body_bytes // 1024)
        self._refuse(b"413", b"Content Too Large", words)

    def _refuse_for_room(self) -> None:
        self._refuse(b"503", b"Service Unavailable", b"Too many files are arriving at once. Try again in a moment.")

    def _refuse(self, status: bytes, reason: bytes, words: bytes) -> None:
        self._refused, body, kind = True, words + b"\n", b"text/plain"
        if self._upload and self.requests:
            request = self.requests[-1]
            if request.content:
                request.content.close()  # what has come is dropped now, and not when the connection ends
            if (request.getHeader(b"accept") or b"").startswith(b"application/json"):
                body, kind = json.dumps({"error": words.decode()}).encode(), b"application/json"
        self.setRawMode()  # where the rest is dropped
        headers = [
            (b"Content-Type", kind),
            (b"Content-Length", b"%d" % len(body)),
            (b"Connection", b"close"),
        ]
        self.writeHeaders(b"HTTP/1.1", status, reason, headers)
        self.write(body)
        self.callLater(LINGER_SECONDS, self.forceAbortClient)


def install(server: Any) -> None:
    """Call it once Daphne's server has made its factories, and before it accepts a connection."""
    server.http_factory.protocol = BoundedChannel
    daphne_connections.limit()
