"""HTTP as it is on the wire."""

import gzip
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, IncompleteRead
from pathlib import Path

import pytest

from tests.support.clients import Visitor, guest
from tests.support.processes import PATIENCE, Site, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = (sys.executable, Path(__file__).with_name("telling_server.py"))
    with Site(tmp_path_factory.mktemp("site"), program) as site:
        yield site.serve()


def connect(server):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", server.port))
    return line


def request(path, method="GET", **headers):
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{lines}\r\n".encode()


def test_requests_sent_ahead_wait_until_their_replies_are_read(server):
    script = re.search(r'src="([^"]*pages/table.js)"', Visitor(server).get("/t/main/").text)[1]
    with connect(server) as line:
        line.sendall(request(script) * 299 + request(script, Connection="close"))
        for _ in range(100):  # each takes the server several turns of its loop
            Visitor(server).get("/healthz")
        assert 0 < server.log.count(f"Asked for {script}") < 100
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
        assert line.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 300


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (request("/", Long="x" * 17_000), b"400"),
        (request("/", **{f"Long-{number}": "x" * 6000 for number in range(30)}), b"400"),
        (request("/" + "x" * 17_000), b"414"),
    ],
    ids=["one header", "many headers", "address"],
)
def test_too_much_before_the_body_is_refused_in_words(server, sent, status):
    with connect(server) as line:
        line.sendall(sent)
        assert line.recv(4096).split()[1] == status


def test_head_on_a_streamed_download_sends_no_body(server):
    with connect(server) as line:
        line.sendall(request("/long.csv", "HEAD") + request("/healthz", Connection="close"))
        first, second, _ = line.makefile("rb").read().split(b"\r\n\r\n", 2)
    assert (first[:15], second[:15]) == (b"HTTP/1.1 200 OK", b"HTTP/1.1 200 OK")


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_download_that_fails_says_so_and_breaks_the_connection(server, encoding):
    link = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    link.request("GET", "/long.csv", headers={"Accept-Encoding": encoding})
    with pytest.raises(IncompleteRead) as cut:
        link.getresponse().read()
    text = gzip.decompress(cut.value.partial) if encoding == "gzip" else cut.value.partial
    assert text.splitlines()[-1].startswith(b'"ERROR: this file is incomplete')
    wait_for(lambda: "the database went away" in server.log, "the cause to be logged")


def test_passwords_are_checked_one_at_a_time_while_other_pages_go_on(server):
    (gate := server.site.folder / "hold-passwords").touch()
    with ThreadPoolExecutor(12) as pool:
        signing_in = [pool.submit(Visitor(server).post, "/sign-in/", nickname=n, password="x") for n in range(12)]
        wait_for(lambda: "Hashing" in server.log, "the first hash")
        assert guest(server).get("/").status == 200
        assert server.log.count("Hashing") == 1
        gate.unlink()
        assert ["do not match" in answer.result().text for answer in signing_in] == [True] * 12
