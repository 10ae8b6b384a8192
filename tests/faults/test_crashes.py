"""One process on SQLite, killed at each point of a round."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from table.rules import fairness
from tests.support.clients import Visitor, guest

SEED = "c" * 64


async def test_kill_9_in_every_phase_loses_and_doubles_nothing(site):
    server = site.serve()
    slug, player = site.table("crash", betting=3000, step=0.25), guest(server)
    client, balance = await player.sit_at(slug), 100_000
    for moment in ("betting", "locked", "card", "last card", "result"):
        opened = await client.open_round()
        bet = {"id": moment, "round": (number := opened["round"]), "stakes": {"player": 1000}}
        await client.do("bet", **bet)
        if moment != "betting":
            await client.do("ready", round=number)
            await client.next(moment.split()[-1], round=number)
        while moment == "last card" and not is_last(client.steps[-1]):
            await client.next("card", "result")
        server.kill()
        await client.closed()
        before = client.steps
        server.start()

        client = await player.sit_at(slug)
        assert not before or client.snapshot["seq"] >= before[-1]["seq"]
        await client.do("bet", **bet)
        if moment == "betting":
            assert client.snapshot["round"]["commitment"] == opened["commitment"]
            assert client.snapshot["you"]["stakes"] == {"player": 1000}
            await client.do("ready", round=number)
        following = await client.open_round()
        if following["round"] == number:
            await client.next("betting")
        record = player.json(f"/api/rounds/{number}/")
        shown = [step["card"] for step in before if step["type"] == "card" and step["round"] == number]
        assert record["cards"][: len(shown)] == shown
        balance += {"player": 1000, "tie": 0, "banker": -1000}[record["winner"]]
        assert (await client.sync())["you"]["balance"] == balance
    site.run("audit")
    with closing(sqlite3.connect(site.data / "natural-nine.sqlite3")) as database, database:
        database.execute("UPDATE table_account SET balance = balance + 1 WHERE kind = 'player'")
    failed = site.run("audit", check=False)
    assert (failed.returncode, player.nickname in failed.stdout) == (1, True)


def is_last(step):
    why = step.get("call", {}).get("why", {}).get("code")
    return (
        step["type"] != "card" or why in ("natural", "banker_stands") or (step["hand"], step["index"]) == ("banker", 2)
    )


async def test_a_seed_and_held_cards_outlive_a_crash(site):
    server = site.serve()
    slug, player = site.table("held", "--style", "big", betting=3000, turn=600), guest(server)
    client = await player.sit_at(slug)
    opened = await client.open_round()
    number = opened["round"]
    await client.do("bet", round=number, stakes={"player": 100})
    await client.do("pledge", round=number, pledge=fairness.pledge_of(opened["commitment"], SEED))
    await client.do("ready", round=number)
    await client.next("locked")
    server.kill()
    server.start()
    client = await player.sit_at(slug)
    await client.do("reveal", round=number, seed=SEED)
    peek = await client.next("peek")

    server.kill()
    server.start()
    client, watcher = await player.sit_at(slug), await Visitor(server).sit_at(slug)
    assert await client.next("peek") == peek
    assert (watcher.snapshot["round"]["cards"], len(watcher.snapshot["round"]["face_down"])) == ([], 4)
    await client.close()
    await watcher.next("result")
    record = player.json(f"/api/rounds/{number}/")
    assert (record["player"][:2], record["pledges"][0]["seed"], watcher.of("peek")) == (peek["cards"], SEED, [])


async def test_sigterm_answers_what_is_under_way_and_says_reconnect(site):
    server = site.serve()
    slug, player = site.table("drain", betting=3000), guest(server)
    client = await player.sit_at(slug)
    number = (await client.open_round())["round"]
    for index in range(30):
        await client.send({"type": "bet", "id": str(index), "round": number, "stakes": {"tie": 100}})
    await client.next("ack")
    assert await asyncio.gather(asyncio.to_thread(server.stop), client.closed()) == [0, 4100]
    server.start()
    assert (await player.sit_at(slug)).snapshot["you"]["stakes"] == {"tie": 100 * len(client.of("ack"))}
    assert "Traceback" not in server.log


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_without_redis_a_second_process_is_refused(request, site, database):
    if database == "PostgreSQL":
        site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    server = site.serve()
    for arguments in (["serve", "--port", site.web().port], ["dealer"]):
        second = site.run(*arguments, check=False)
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "already running" in second.stderr
    site.run("audit")
    server.kill()
    assert Visitor(server.start()).get("/healthz").status == 200
