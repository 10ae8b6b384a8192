"""Websocket clients against the real `serve`."""

import asyncio
import json
from itertools import pairwise

import pytest
from websockets.exceptions import InvalidStatus

from table.rules import Card, play_coup, proof
from tests.faults.auditor import Auditor
from tests.support.clients import Client, Visitor, guest


@pytest.fixture(scope="module")
def slow(server):
    return server.site.table("slow", betting=3000)


async def test_everyone_sees_the_same_numbered_steps_and_every_balance_is_exact(server):
    slug = server.site.table("shared", "--side-bets", "all", "--decks", 2, betting=3000, step=0.02)
    bettors = [await guest(server).sit_at(slug) for _ in range(3)]
    watcher, auditor = await Visitor(server).sit_at(slug), Auditor()
    assert watcher.snapshot["you"] is None
    stakes = [{"player": 2500, "tie": 300}, {"banker": 1100, "banker_pair": 100}, {"big": 700, "player_bonus": 200}]
    for _ in range(6):
        number = (await bettors[0].open_round())["round"]
        for who, bettor in enumerate(bettors):
            await bettor.do("bet", round=number, stakes=stakes[who])
            auditor.acknowledged(who, {"type": "bet", "round": number, "stakes": stakes[who]})
        for bettor in bettors:
            await bettor.do("ready", round=number)
        settled = [await bettor.next("settled", round=number) for bettor in bettors]
        steps = [step for step in bettors[0].steps if step.get("round") == number]
        for step in steps:
            auditor.step(step)
        assert [frame["balance"] for frame in settled] == [auditor.worth[who] for who in range(3)]
        record = Visitor(server).json(f"/api/rounds/{number}/")
        assert [step["card"] for step in steps if step["type"] == "card"] == record["cards"]
        assert (proof.check(record), play_coup(map(Card.parse, record["cards"])).winner) == ([], steps[-1]["winner"])
    await watcher.next("result", round=number)
    everyone = [*bettors, watcher]
    for client in everyone:
        assert all(b["seq"] == a["seq"] + 1 for a, b in pairwise(client.steps))
    shared = range(watcher.steps[0]["seq"], steps[-1]["seq"] + 1)
    assert len({json.dumps([step for step in client.steps if step["seq"] in shared]) for client in everyone}) == 1
    assert watcher.of("settled", "you", "balance") == []


async def test_only_the_holder_peeks_and_bends_and_a_holder_who_leaves_is_not_waited_for(server):
    slug = server.site.table("secret", "--style", "big", betting=3000, turn=600)
    holder, other = guest(server), guest(server)
    holding, watching = await holder.sit_at(slug), await other.sit_at(slug)
    number = (await holding.open_round())["round"]
    await holding.do("bet", round=number, stakes={"player": 100})
    for client in (holding, watching):
        await client.do("ready", round=number)
    peek = await holding.next("peek")
    assert [other.get(path).status for path in (f"/api/rounds/{number}/", f"/rounds/{number}/")] == [404, 404]

    reloaded = await holder.sit_at(slug)
    assert await reloaded.next("peek") == peek
    await watching.send({"type": "bend", "round": number, "to": [0.1, 0.1]})
    await reloaded.send({"type": "bend", "round": number, "index": 1, "grip": [0, 1], "to": [0.5, 0.5], "card": "As"})
    assert await watching.next("bend") == {
        "type": "bend",
        "round": number,
        "index": 1,
        "grip": [0, 1],
        "to": [0.5, 0.5],
    }
    for tab in (holding, reloaded):
        await tab.close()
    await watching.next("result", round=number)  # the holder has left, so nobody waits out the ten minutes

    record = other.json(f"/api/rounds/{number}/")
    assert peek["cards"] == record["player"][:2]
    assert watching.of("peek") == []
    assert record["house_seed"] not in server.log


async def test_a_resent_bet_counts_once_on_any_socket_and_other_tabs_follow(server, slow):
    player = guest(server)
    first, second, elsewhere = await player.sit_at(slow), await player.sit_at(slow), await player.sit_at("main")
    bet = {"id": "once", "round": (await first.open_round())["round"], "stakes": {"banker": 5000}}
    answers = await asyncio.gather(*(tab.do("bet", **bet) for tab in (first, second, first)))
    assert [answer["balance"] for answer in (*answers, await elsewhere.do("bet", **bet))] == [95_000] * 4
    await first.do("bet", round=bet["round"], stakes={"tie": 100})
    assert (await second.next("you", balance=94_900))["stakes"] == {"banker": 5000, "tie": 100}
    assert (await elsewhere.next("balance", balance=94_900))["version"] > answers[0]["version"]


@pytest.mark.parametrize(
    ("stakes", "code"),
    [
        *(
            ({"player": amount}, "bad_request")
            for amount in (-100, 0, 100.5, 150, 10**30, 1e3, True, "100", None, [100])
        ),
        ({"player": 10**9}, "above_maximum"),
        ({"player": 200_000}, "insufficient_chips"),
        ({"player": 100, "dealer": 100}, "bad_request"),
        ({}, "bad_request"),
        ([], "bad_request"),
    ],
)
async def test_a_bad_bet_is_refused_with_nothing_changed(server, slow, stakes, code):
    client = await guest(server).sit_at(slow)
    answer = await client.ask("bet", round=(await client.open_round())["round"], stakes=stakes)
    you = (await client.sync())["you"]
    assert (answer["code"], you["balance"], you["stakes"]) == (code, 100_000, {})


async def test_broken_frames_an_old_round_and_a_spectators_bet_are_refused(server, slow):
    client, watcher = await guest(server).sit_at(slow), await Visitor(server).sit_at(slow)
    number = (await client.open_round())["round"]
    long_id = json.dumps({"type": "refill", "id": "x" * 65})
    for frame in ("{", "[]", "null", '{"type":"bet"}', b"\x00", "[" * 3000, " " * 5000, long_id):
        assert (await client.answer_to(frame, None))["code"] == "bad_request"
    assert (await client.ask("bet", round=number - 1, stakes={"player": 100}))["code"] == "betting_closed"
    assert (await watcher.ask("bet", round=number, stakes={"player": 100}))["code"] == "not_joined"
    assert (await client.sync())["you"]["balance"] == 100_000


@pytest.mark.parametrize("origin", ["http://example.invalid", "http://127.0.0.1:1", "http://127.0.0.1", "null", None])
async def test_a_foreign_origin_is_turned_away(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await guest(server).dial("main", origin=origin)


async def test_a_table_that_does_not_exist_closes_the_socket(server):
    client = Client(await Visitor(server).dial("nowhere"))
    assert (await client.closed(), client.frames) == (4004, [])


async def test_everyone_is_told_who_is_there_what_is_staked_and_what_was_said(server):
    slug = server.site.table("company", betting=3000)
    player = Visitor(server, "Zoë <b>")
    talker, watcher = await player.sit_at(slug), await Visitor(server).sit_at(slug)
    assert (await watcher.next("present", players=1, spectators=1))["people"][0]["nickname"] == "Zoë <b>"
    await talker.do("bet", round=(await talker.open_round())["round"], stakes={"tie": 500})
    await watcher.next("stakes", totals={"tie": {"amount": 500, "bettors": 1}})
    await talker.do("chat", text="  good\n luck\x00 ")
    assert (await watcher.next("chat"))["text"] == "good luck"
    late = await Visitor(server).sit_at(slug)
    assert [line["text"] for line in late.snapshot["chat"]] == ["good luck"]
    assert (await late.next("heartbeat"))["seq"] == late.snapshot["seq"]
    assert "1 playing" in player.get("/").text


async def test_a_player_who_returns_is_told_how_the_bet_ended(server):
    slug = server.site.table("returning", betting=3000, step=0.02)
    player, watcher = guest(server), await Visitor(server).sit_at(slug)
    client = await player.sit_at(slug)
    number = (await client.open_round())["round"]
    await client.do("bet", round=number, stakes={"player": 1000})
    await client.do("ready", round=number)
    await client.close()
    returned = {"player": 2000, "tie": 1000, "banker": 0}[(await watcher.next("result", round=number))["winner"]]
    you = (await player.sit_at(slug)).snapshot["you"]
    assert (you["last"]["round"], you["last"]["returned"], you["balance"]) == (number, returned, 99_000 + returned)


async def test_health_is_public_and_metrics_are_not(server, slow):
    visitor = guest(server)
    client = await visitor.sit_at(slow)
    await client.do("bet", round=(await client.open_round())["round"], stakes={"tie": 100})
    assert [visitor.get(path).status for path in ("/healthz", "/metrics")] == [200, 404]
    metrics = visitor.get("/metrics", Authorization="Bearer metrics-token").text
    for name in (
        "sockets ",
        'bets_total{answer="ack"}',
        "ack_seconds_sum",
        "dealer_lateness_seconds_sum",
        "lease_changes_total{",
    ):
        assert f"\nnatural_nine_{name}" in metrics
