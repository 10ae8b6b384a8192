"""Who is there, what they hold, and who has vanished."""

import asyncio
from types import SimpleNamespace

from table.live.sockets import liveness
from table.live.sockets.viewer import Viewer
from table.rules import fairness
from tests.support.clients import Visitor, guest
from tests.support.link import Link


async def test_a_vanished_phone_holds_nobody_up_and_a_listener_is_left_alone(server):
    slug = server.site.table("vanishing", "--style", "big", betting=3000, step=0.02, turn=600)
    with Link(server.port) as proxy:
        vanishing, listener = await guest(server).sit_at(slug, proxy), await guest(server).sit_at(slug)
        if listener.snapshot["present"]["players"] < 2:
            await listener.next("present", players=2)
        number = (await listener.open_round())["round"]
        await vanishing.do("bet", round=number, stakes={"player": 100})
        await listener.do("ready", round=number)
        proxy.stall()  # the proxy's own connection to the server stays healthy
        [stayed] = (await listener.next("present", players=1, spectators=0))["people"]
        assert stayed["player"] == listener.snapshot["you"]["player"]
        await listener.next("result", round=number)  # neither its Ready nor its squeeze was waited for
        proxy.mend()
        await listener.next("present", players=2)
        assert (await vanishing.next("settled"))["round"] == number


def test_silence_is_noticed_within_20_seconds_and_a_slow_answer_is_not_silence():
    def run(answers_after):
        pings = []
        pinger = SimpleNamespace(heard_at=100.0, ping=lambda: pings.append(now))
        viewer = Viewer(None, "main", None, pinger)
        for now in range(101, 200, liveness.ROUND_SECONDS):
            if pings and now == pings[-1] + answers_after:
                pinger.heard_at = now
            if liveness.call(viewer, now):
                return now - 100
        return None

    assert (run(answers_after=1000), run(answers_after=5)) == (13, None)


async def test_people_have_a_colour_and_chips_everywhere_and_a_ping_is_answered(server):
    slug = server.site.table("colourful", betting=3000, step=0.02)
    player = guest(server)
    bettor, watcher = await player.sit_at(slug), await Visitor(server).sit_at(slug)
    me, number = bettor.snapshot["you"], (await bettor.open_round())["round"]
    colour = (me["colour"] + 1) % 12
    assert (await bettor.ask("colour", colour=12))["code"] == "bad_request"
    await bettor.do("colour", colour=colour)
    await bettor.do("bet", round=number, stakes={"player": 2500})
    shown = {"player": me["player"], "nickname": me["nickname"], "colour": colour, "computer": False, "chips": 100_000}
    await watcher.next("stakes", bettors=[shown | {"stakes": {"player": 2500}}], latest=[], ready=[])
    assert player.json(f"/api/tables/{slug}/people/") == {
        "people": [shown | {"stakes": {"player": 2500}}],
        "next": None,
    }
    await bettor.do("ready", round=number)
    settled = await bettor.next("settled")
    assert (await watcher.next("result"))["bettors"][0]["colour"] == colour
    watcher.cursor = 0
    await watcher.next("present", people=[shown | {"chips": settled["balance"]}])
    await watcher.send({"type": "ping", "n": 7})
    await watcher.next("pong", n=7)


async def test_a_notice_for_one_player_reaches_nobody_else(server):
    named, other = [await guest(server).sit_at("main") for _ in range(2)]
    server.site.shell(
        "from table.services.common import events\n"
        f"events.notify({{'type': 'announcement', 'text': 'yours'}}, player={named.snapshot['you']['player']})\n"
        "events.notify({'type': 'announcement', 'text': 'all'})"
    )
    for client in (named, other):
        await client.next("announcement", text="all")
    assert [[told["text"] for told in client.of("announcement")] for client in (named, other)] == [
        ["yours", "all"],
        ["all"],
    ]


async def test_a_player_is_told_when_other_limits_change_what_counts_as_broke(site):
    server = site.serve()
    player = guest(server)
    client = await player.sit_at("chemin")
    assert client.snapshot["you"]["refill_below"] == 100
    site.shell(
        "from table.models import Table\n"
        "from table.services.tables import controls\n"
        "from table.services.play import transactions\n"
        "for table in Table.objects.filter(minimum=1):\n"
        "    with transactions.lock_table(table.pk) as at: controls.configure(at, 'test', minimum=25)"
    )
    assert (await client.next("snapshot"))["you"]["refill_below"] == 1000
    listed = player.json("/api/tables/")["tables"]
    assert [(table["slug"], table["minimum"]) for table in listed] == [("chemin", 1000), ("main", 2500), ("big", 2500)]


async def test_a_reveal_overtakes_a_queue_of_bets(db, monkeypatch):
    from table import protocol
    from table.live.command_queue import CommandQueue
    from table.live.runtime.step_priority import StepPriority
    from table.services.commands import commands

    loop, revealed = asyncio.get_running_loop(), asyncio.Event()

    def carry_out(_, requests):
        if isinstance(requests[0].command, protocol.Bet):  # the burst lasts until the seed is in
            asyncio.run_coroutine_threadsafe(asyncio.wait_for(revealed.wait(), 30), loop).result()
        return [{"type": "ack", "id": request.command.id} for request in requests]

    monkeypatch.setattr(commands, "carry_out", carry_out)
    answered, queue = [], CommandQueue("web", StepPriority())
    viewer = Viewer(SimpleNamespace(write=lambda packet: [answered.append(packet.payload), revealed.set()]), "", None)
    for number in range(200):
        queue.submit(1, number, viewer, protocol.Bet(str(number), 1, {"tie": 100}))
    queue.submit(1, 1, viewer, protocol.Reveal("seed", 1, fairness.digest()))
    await queue.finish()
    assert (answered[0], len(answered)) == (b'{"type":"ack","id":"seed"}', 201)


async def test_a_deleted_nickname_leaves_a_paused_table_that_others_still_watch(server):
    slug, player = server.site.table("paused", betting=3000, step=0.02), Visitor(server, "Soon Gone")
    bettor, watcher = await player.sit_at(slug), await Visitor(server).sit_at(slug)
    number = (await bettor.open_round())["round"]
    await bettor.do("bet", round=number, stakes={"tie": 100})
    server.site.shell(f"Table.objects.filter(slug={slug!r}).update(status='paused')")
    await bettor.do("ready", round=number)
    await watcher.next("result")
    await bettor.close()
    await watcher.next("present", players=0)
    player.post("/account/", action="delete", sure="on")
    while (await watcher.next("stakes"))["bettors"][0]["nickname"] != "—":
        pass
    assert "Soon Gone" not in str(await watcher.sync())
