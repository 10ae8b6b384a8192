import gzip

import pytest
from channels.testing import HttpCommunicator

from table.assets.static_files import StaticFiles

SCRIPT = "export const 王 = 1;".encode()


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "a.js").write_bytes(SCRIPT)
    (tmp_path / "a.js.gz").write_bytes(gzip.compress(SCRIPT))
    (tmp_path / ".complete").touch()

    async def pages(_scope, _receive, send):
        await send({"type": "http.response.start", "status": 404, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    files = StaticFiles(pages, tmp_path, "/static/v/")

    async def answer(name, method="GET", **headers):
        sent = [(key.replace("_", "-").encode(), value) for key, value in headers.items()]
        response = await HttpCommunicator(files, method, f"/static/v/{name}", headers=sent).get_response(30)
        return response["status"], dict(response["headers"]), response["body"]

    return answer


@pytest.mark.parametrize(
    ("accepted", "compressed"),
    [(b"gzip, deflate", True), (b"br, gzip;q=0.5", True), (b"gzip;q=0, br", False), (b"identity", False)],
)
async def test_a_file_is_compressed_for_those_who_can_read_it(ask, accepted, compressed):
    status, headers, body = await ask("a.js", accept_encoding=accepted)
    assert (status, b"content-encoding" in headers, int(headers[b"content-length"])) == (200, compressed, len(body))
    assert (gzip.decompress(body) if compressed else body) == SCRIPT
    assert b"javascript; charset=utf-8" in headers[b"content-type"]


async def test_other_methods_a_kept_copy_and_other_names(ask):
    status, headers, body = await ask("a.js", "HEAD")
    assert (status, body, b"immutable" in headers[b"cache-control"]) == (200, b"", True)
    assert (await ask("a.js", if_none_match=headers[b"etag"]))[::2] == (304, b"")
    assert (await ask("a.js", "POST"))[0] == 405
    assert [(await ask(name))[0] for name in ("a.js.gz", ".complete", "../v/a.js", "")] == [404] * 4
