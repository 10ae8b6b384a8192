import json

import pytest
from django.core.management import CommandError, call_command

from tests.support.clients import Visitor
from tests.support.processes import Site
from tests.support.records import make_record, make_shoe

RECORD = make_record(1)
TEXT = json.dumps(RECORD)


def verify(tmp_path, data):
    (tmp_path / "record.json").write_bytes(data)
    call_command("verify", str(tmp_path / "record.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("record", [RECORD, make_shoe(3)], ids=["round", "shoe"])
def test_a_record_is_read_however_it_was_saved(tmp_path, capsys, encoding, record):
    verify(tmp_path, (json.dumps(record, indent="\t", sort_keys=True).replace("\n", "\r\n") + "\r\n").encode(encoding))
    assert capsys.readouterr().out.startswith("Verified")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
@pytest.mark.parametrize("wrapping", ["{}\x1a", "{}\r\n\0\0", "\ufeff{}", "```\n{}\n```\n", "```json\r\n{}```"])
def test_what_editors_and_chats_put_around_a_record_is_ignored(tmp_path, capsys, encoding, wrapping):
    verify(tmp_path, wrapping.format(TEXT).encode(encoding))
    assert capsys.readouterr().out.startswith("Verified")


def test_a_record_pasted_from_a_chat_with_its_numbers_rewritten_is_read(tmp_path, capsys):
    verify(tmp_path, f"```json\n{json.dumps(RECORD | {'decks': 8.0, 'number': 1.0, 'round': 35.0})}\n```".encode())
    assert capsys.readouterr().out.startswith("Verified round 35, hand 1 of shoe ")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "it is empty"),
        (b"<!doctype html>", "web page"),
        (TEXT[:-9].encode(), "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\x00", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"name": "x"}', "not the record"),
        (b'{"winner": "tie", ' + TEXT[1:].encode(), "appears twice"),
        (b" " * (20 * 2**20 + 1), "too large"),
    ],
    ids=range(8),
)
def test_what_is_not_a_record_is_named(tmp_path, data, words):
    with pytest.raises(CommandError, match=words):
        verify(tmp_path, data)


async def test_it_checks_files_and_addresses_with_no_data_folder(server, tmp_path):
    watcher = await Visitor(server).sit_at(server.site.table("quick", betting=0.05))
    opened = await watcher.next("betting")
    await watcher.next("result")
    (tmp_path / "bad.json").write_text(json.dumps(RECORD | {"winner": "nobody"}))
    with Site(tmp_path, no_proxy="*") as elsewhere:
        for path in (f"/api/rounds/{opened['round']}/", f"/rounds/{opened['round']}/", f"/shoes/{opened['shoe']}/"):
            assert elsewhere.run("verify", server.url + path).stdout.startswith("Verified")
        assert "404" in elsewhere.run("verify", f"{server.url}/api/rounds/999999/", check=False).stderr
        failed = elsewhere.run("verify", "bad.json", check=False)
        assert (failed.returncode, "FAILED (winner)" in failed.stdout, elsewhere.data.exists()) == (1, True, False)


def test_an_unknown_home_folder_is_named():
    with pytest.raises(CommandError, match="Cannot read ~nobody-here"):
        call_command("verify", "~nobody-here/record.json")
