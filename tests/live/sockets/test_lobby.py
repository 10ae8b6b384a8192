"""The lobby's socket and the odds panel's, on the real server."""

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.clients import Client, Visitor, guest


async def open_lobby(visitor, origin=None):
    url, cookie = f"{visitor.url.replace('http', 'ws', 1)}/ws/lobby/", {"Cookie": visitor.cookie}
    client = Client(await connect(url, origin=origin or visitor.url, additional_headers=cookie, proxy=None))
    client.snapshot = await client.next("lobby")
    return client


async def test_tabs_follow_the_tables_and_are_told_only_their_own(server):
    ann = guest(server)
    with pytest.raises(InvalidStatus):
        await open_lobby(ann, origin="http://127.0.0.1:1")
    own, stranger = await open_lobby(ann), await open_lobby(Visitor(server))
    assert (own.snapshot["balance"], stranger.snapshot["player"]) == (100_000, None)
    assert server.site.shell("print(Table.objects.filter(awake=True).count(), Watch.objects.count())") == "0 0"
    private = ann.post("/host/", name="Secret", starting_stack=1000).url.split("/")[-2]
    assert private != "host"
    seat = await ann.sit_at("main")
    await stranger.next("listing", slug="main", players=1)
    assert [table["slug"] for table in (await own.next("lobby"))["tables"] if table["private"]] == [private]
    await stranger.send("{}")
    await stranger.next("refused", code="bad_request")
    ann.post("/sign-out/")
    assert await own.closed() == 4001
    assert private not in str(stranger.frames)
    await stranger.close()
    await seat.close()


async def test_the_odds_come_over_the_socket_for_the_round_in_play(server):
    slug = server.site.table("odds", betting=600, step=0.02)
    server.site.table("no-odds", "--style", "chemin")
    player, spectator = await guest(server).sit_at(slug), await Visitor(server).sit_at(slug)
    for _ in range(2):
        number = (await player.open_round())["round"]
        for client in (player, spectator):
            await client.send({"type": "odds"})
        served = Visitor(server).json(f"/api/tables/{slug}/odds/")
        assert served["round"] == number
        assert await player.next("odds") == await spectator.next("odds") == {"type": "odds", **served}
        await player.do("bet", round=number, stakes={"player": 100})
        await player.do("ready", round=number)
        await player.next("result", round=number)
    elsewhere = await Visitor(server).sit_at("no-odds")
    await elsewhere.send({"type": "odds"})
    await elsewhere.next("refused", code="not_allowed")
    for client in (player, spectator, elsewhere):
        await client.close()
