"""Bounds what one HTTP connection can make the server hold. Daphne would store whole requests and replies."""

from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from table.live.daphne import connections as daphne_connections

# Closing at once would reset the connection, and a client that is still sending would never read the refusal.
LINGER_SECONDS = 5


class BoundedChannel(HTTPChannel):
    _refused = False
    _chunked_bytes = 0
    _networkProducer: Any

    def connectionMade(self) -> None:
        super().connectionMade()
        daphne_connections.note(self)

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if daphne_connections.is_crowded() and not request.requestHeaders.hasHeader(b"upgrade"):
            request.responseHeaders.setRawHeaders(b"Connection", [b"close"])
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        """The next request waits until this reply has been read."""
        daphne_connections.note(self)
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
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse_body()
            return
        request = self.requests[-1]
        # Twisted would parse every form on the loop that deals, and Django parses it again.
        request._parsePOSTFormSubmission = False
        # Daphne would let any client choose the site's root.
        request.requestHeaders.removeHeader(b"daphne-root-path")
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._handlingRequest and sum(map(len, self._dataBuffer)) > 2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refused = True  # requests sent this far ahead of their replies
            self.forceAbortClient()
        if self.length is None and not self._refused:
            self._chunked_bytes += len(data)
            if self._chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                self._refuse_body()
        if not self._refused:
            super().rawDataReceived(data)

    def _refuse_body(self) -> None:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        self._refuse(b"413", b"Content Too Large", b"A request can have %d kB at most." % most)

    def _refuse(self, status: bytes, reason: bytes, words: bytes) -> None:
        self._refused, body = True, words + b"\n"
        self.setRawMode()  # where the rest is dropped
        headers = [
            (b"Content-Type", b"text/plain"),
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
