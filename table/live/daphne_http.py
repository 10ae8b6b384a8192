"""Refuses a large request while it arrives. Daphne would store all of it before the application saw any."""

from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from table.live import daphne_connections

# Closing at once would reset the connection, and a client that is still sending would never read the refusal.
LINGER_SECONDS = 5


class BoundedChannel(HTTPChannel):
    _refused = False
    _chunked_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        daphne_connections.note(self)

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if daphne_connections.is_crowded() and not request.requestHeaders.hasHeader(b"upgrade"):
            request.responseHeaders.setRawHeaders(b"Connection", [b"close"])
            return False
        return bool(super().checkPersistence(request, version))

    def requestDone(self, request: Any) -> None:
        daphne_connections.note(self)
        super().requestDone(request)

    def allHeadersReceived(self) -> None:
        self._chunked_bytes = 0
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
            return
        request = self.requests[-1]
        # Twisted would parse every form on the loop that deals, and Django parses it again.
        request._parsePOSTFormSubmission = False
        # Daphne would let any client choose the site's root.
        request.requestHeaders.removeHeader(b"daphne-root-path")
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self.length is None and not self._refused:
            self._chunked_bytes += len(data)
            if self._chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                self._refuse()
        if not self._refused:
            super().rawDataReceived(data)

    def _refuse(self) -> None:
        self._refused = True
        body = b"A request can have %d kB at most.\n" % (settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024)
        headers = [
            (b"Content-Type", b"text/plain"),
            (b"Content-Length", b"%d" % len(body)),
            (b"Connection", b"close"),
        ]
        self.writeHeaders(b"HTTP/1.1", b"413", b"Content Too Large", headers)
        self.write(body)
        self.callLater(LINGER_SECONDS, self.forceAbortClient)


def install(server: Any) -> None:
    """Call it once Daphne's server has made its factories, and before it accepts a connection."""
    server.http_factory.protocol = BoundedChannel
    daphne_connections.limit()
