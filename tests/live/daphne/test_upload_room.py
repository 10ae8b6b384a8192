"""However many uploads arrive, a process holds a fixed number of their bytes."""

import socket
from contextlib import ExitStack

from table.config.uploads import MEGABYTE, MOST_BODY_BYTES
from table.live.daphne.upload_room import Upload, UploadRoom
from tests.support.processes import PATIENCE


def test_the_oldest_unfinished_upload_gives_way():
    room, refused = UploadRoom(), []
    uploads = [Upload(lambda number=number: refused.append(number)) for number in range(7)]
    for number, upload in enumerate(uploads[:6]):
        room.take(upload, 10 * MEGABYTE)
        upload.is_whole = number != 1
    assert refused == [1, 5]
    room.release(uploads[0])
    room.take(uploads[6], 10 * MEGABYTE)
    assert refused == [1, 5]


def test_a_server_refuses_a_file_too_large_at_once_and_stalled_ones_when_it_needs_their_room(server):
    with ExitStack() as links:

        def begin(length, sent=0):
            link = links.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            head = b"POST /t/none/pictures/ HTTP/1.1\r\nHost: localhost\r\nAccept: application/json\r\n"
            link.sendall(head + b"Content-Length: %d\r\n\r\n" % length + bytes(sent))
            return link

        assert begin(MOST_BODY_BYTES + 1).makefile("rb").read(12) == b"HTTP/1.1 413"
        stalled = [begin(10 * MEGABYTE, 9 * MEGABYTE) for _ in range(6)]
        assert stalled[0].recv(12) == b"HTTP/1.1 503"
        for _ in range(7):  # a finished one gives its room back
            assert begin(9 * MEGABYTE, 9 * MEGABYTE).recv(12) == b"HTTP/1.1 404"
