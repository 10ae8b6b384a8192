"""What a release stored, and what it sent, against today's server."""

import hashlib
import json
import sqlite3
import time
from contextlib import closing
from http.cookiejar import Cookie

import msgspec
import pytest

from table.game import frames
from table.rules import proof
from tests.released import evening
from tests.released.shapes import fields_of
from tests.support.clients import Visitor
from tests.support.processes import ROOT

RELEASED = ROOT / "tests/data/released"
RELEASES = sorted(RELEASED.iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=[folder.name for folder in RELEASES])


def returning(server, session):
    visitor = Visitor(server)
    place = ("127.0.0.1", False, False, "/", True)
    visitor.jar.set_cookie(Cookie(0, "sessionid", session, None, False, *place, False, None, False, None, None, {}))
    return visitor


async def test_every_field_that_any_release_sent_is_still_sent(tmp_path):
    recorded = [
        json.loads(line) for release in RELEASES for line in (release / "frames.jsonl").read_text().splitlines()
    ]
    with evening.site_of(tmp_path, ROOT) as site:
        _, clients = await evening.play(site.serve())
    msgspec.convert([frame for client in clients for frame in client.frames], list[frames.Outgoing])  # and no others
    sent = set().union(*(fields_of(frame) for client in clients for frame in client.frames))
    assert sorted(set().union(*map(fields_of, recorded)) - sent) == []


@each_release
async def test_stored_data_migrates_plays_on_and_passes_the_audit(tmp_path, release):
    with evening.site_of(tmp_path, ROOT) as site:
        site.program = (site.program[0], ROOT / "manage.py")  # the repeatable shoes are already in the data
        with closing(sqlite3.connect(site.data / "natural-nine.sqlite3")) as database:
            database.executescript((release / "database.sql").read_text(encoding="utf-8"))
            [(paused,), (cup,), *_] = database.execute(
                "SELECT slug FROM table_table WHERE code IS NOT NULL ORDER BY id"
            )
            in_play = dict(
                database.execute(
                    "SELECT slug, r.id FROM table_round r JOIN table_table t ON t.id = table_id WHERE ended_at IS NULL"
                )
            )
            database.execute("UPDATE table_action SET actor = 'operator Sam' WHERE actor = 'test'").connection.commit()
        assert {"old-mini", "old-big", "old-chemin", cup} <= in_play.keys()
        server = site.serve()
        people = [returning(server, key) for key in json.loads((release / "sessions.json").read_text()).values()]
        ann, bo = people

        mini = await ann.sit_at("old-mini")
        assert mini.snapshot["you"]["nickname"] == "Ann"
        resent = await mini.ask("bet", id="open-bet", round=in_play["old-mini"], stakes={"banker": 700})
        assert resent["type"] == "ack"
        for slug in ("old-mini", "old-big", "old-chemin", cup):
            await play_out([await who.sit_at(slug) for who in people], in_play[slug])

        party = await ann.sit_at(paused)
        assert (await party.ask("host", action="resume"))["code"] == "not_allowed"  # the operator paused it

        history = ann.get("/history.csv").text
        assert f'{in_play["old-mini"]},"Old mini","banker",7.00,' in history
        watcher = await bo.sit_at(cup)
        if watcher.snapshot["table"]["status"] != "finished":
            assert (await watcher.next("table"))["table"]["status"] == "finished"
        assert bo.json(f"/api/tables/{cup}/standings/")["played"] == 2
        for number in range(1, max(in_play.values()) + 1):
            if (answer := ann.get(f"/api/rounds/{number}/")).status == 200:
                assert proof.check(json.loads(answer.text)) == []
                assert ann.get(f"/rounds/{number}/").status == 200
        assert "Traceback" not in server.log, server.log
        assert "The books balance" in site.run("audit").stdout


def test_what_532f6c1_stored_wrongly_reads_right(tmp_path):
    with evening.site_of(tmp_path, ROOT) as site:
        with closing(sqlite3.connect(site.data / "natural-nine.sqlite3")) as database:
            database.executescript((RELEASED / "532f6c1/database.sql").read_text(encoding="utf-8"))
            before = dict(database.execute("SELECT id, balance FROM table_wager"))
            members_before = set(
                database.execute(
                    "SELECT table_id, p.id, p.id, nickname, iif(removed, 'removed', 'inside')"
                    " FROM table_member JOIN table_player p ON p.id = player_id"
                )
            )
            server = site.serve()
            members = set(
                database.execute("SELECT table_id, player_id, owner_id, nickname, admission FROM table_member")
            )
            after = dict(database.execute("SELECT id, balance FROM table_wager"))
            versions = set(database.execute("SELECT json_extract(state_json, '$.version') FROM table_table"))
            dump = "\n".join(database.iterdump())
        # A banker staked 50 and won 47.50, and then tied. That bank was left out, as was 10 on another table.
        assert {wager: after[wager] - before[wager] for wager in (45, 49)} == {45: 10_750, 49: 10_750}
        assert "Dee" not in dump
        assert members == members_before
        assert min(versions) >= (3,)  # so that a process of that release stops dealing at once
        renamed = Visitor(server)
        assert "nickname to \u2068Evelyn" in renamed.post("/sign-in/", nickname="Eve", password=evening.PASSWORD).text
        assert "王小龙" in renamed.get("/rounds/11/").text


async def test_the_links_that_532f6c1_gave_out_still_open(tmp_path):
    """The host's link that it stored has lapsed, is only a hash, and is for a guest who left. Those are renewed."""
    token = "a" * 32
    with evening.site_of(tmp_path, ROOT) as site:
        with closing(sqlite3.connect(site.data / "natural-nine.sqlite3")) as database:
            database.executescript((RELEASED / "532f6c1/database.sql").read_text(encoding="utf-8"))
            database.execute(
                "UPDATE table_recoverylink SET key = ?, expires_at = ?, player_id = 6",
                (hashlib.sha256(token.encode()).hexdigest(), int(time.time() + 500) * 1000),
            ).connection.commit()
            [(slug, invitation, code)] = database.execute(
                "SELECT slug, invitation, code FROM table_recoverylink JOIN table_table t ON t.id = table_id"
            )
        server = site.serve()
        lost, late = Visitor(server), Visitor(server)
        assert lost.post(f"/back/{token}/").url.endswith(f"/t/{slug}/")
        assert (await lost.sit_at(slug)).snapshot["you"]["nickname"] == "Evelyn"
        assert (await lost.sit_at("old-mini")).snapshot["you"] is None
        assert late.post(f"/back/{token}/").status == 404
        assert late.get(f"/t/{slug}/").status == 404
        for arrival in (late.get(f"/i/{invitation}/"), Visitor(server).post("/code/", code=code)):
            assert (arrival.status, "Gala" in arrival.text) == (200, True)
        assert late.get(f"/t/{slug}/results/1/").status == 200


async def play_out(clients, number):
    """Ready, and the first legal answer to every turn, until that round is over."""
    for client in clients:
        await client.ask("ready", round=number)
    by_player = {client.snapshot["you"]["player"]: client for client in clients}
    while (played := (await clients[0].sync())["round"]) and played["id"] == number and not played["result"]:
        if turn := played["turn"]:
            for option in turn["options"]:
                if (await by_player[turn["player"]].ask(option, round=number))["type"] == "ack":
                    break
        await clients[0].next("turn", "result")
