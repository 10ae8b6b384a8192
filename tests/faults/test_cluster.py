"""Several processes on PostgreSQL and Redis."""

import asyncio

import psycopg

from table.rules import fairness
from tests.faults.storm import Storm
from tests.support.clients import Visitor, guest
from tests.support.processes import wait_for


def start(site, webs, dealers):
    processes = [site.web("--no-dealer") for _ in range(webs)] + [site.dealer() for _ in range(dealers)]
    for process in processes:
        process.launch()
    return [process.wait_until_ready() for process in processes]


def dealers_by_table(site):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        return {
            slug: int(name.split(":")[1])
            for slug, name in database.execute("SELECT slug, dealer FROM table_table")
            if name
        }


async def test_people_on_different_processes_share_one_table(cluster):
    east, west, _ = start(cluster, 2, 1)
    slug = cluster.table("shared", "--style", "big", betting=3000, turn=600)
    ann, bo = guest(east), guest(west)
    holder, other = await ann.sit_at(slug), await bo.sit_at(slug)
    await other.next("present", players=2)
    opened = await holder.open_round()
    number, seed = opened["round"], "d" * 64
    await holder.do("chat", text="hello")
    await other.next("chat", text="hello")
    await holder.do("bet", round=number, stakes={"player": 100})
    await other.next("stakes", totals={"player": {"amount": 100, "bettors": 1}})
    await other.do("pledge", round=number, pledge=fairness.pledge_of(opened["commitment"], seed))
    for client in (holder, other):
        await client.do("ready", round=number)
    await other.next("locked")
    await other.do("reveal", round=number, seed=seed)
    await holder.next("peek")
    await holder.send({"type": "bend", "round": number, "to": [0.5, 0.5]})
    await other.next("bend")

    abroad = await ann.sit_at("main", west)
    ann.post("/account/", action="password", password="a long password")
    assert [await tab.closed() for tab in (holder, abroad)] == [4001, 4001]
    assert (await other.next("result"))["proof"]["seeds"] == [seed]
    bo.url = east.url
    bo.post("/sign-out/")
    assert await other.closed() == 4001
    again = await ann.sit_at(slug, west)
    cluster.shell(
        "from table.services.players.moderation import set_banned; set_banned('x', Player.objects.earliest('pk'), True)"
    )
    assert await again.closed() == 4001


async def test_tables_spread_and_a_frozen_or_dead_dealer_is_replaced(cluster):
    web, *dealers = start(cluster, 1, 2)
    watchers = [await Visitor(web).sit_at(cluster.table(slug, betting=0.2)) for slug in ("one", "two")]
    wait_for(lambda: len(set(dealers_by_table(cluster).values())) == 2, "the tables to spread")
    for fault, casualty, survivor in (("freeze", *dealers), ("kill", *dealers[::-1])):
        getattr(casualty, fault)()
        wait_for(lambda pid=survivor.popen.pid: set(dealers_by_table(cluster).values()) == {pid}, "the takeover")
        await asyncio.gather(*(watcher.fresh("result") for watcher in watchers))
        dealers[0].thaw()
    for watcher in watchers:
        numbers = [step["seq"] for step in watcher.steps]
        assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert dealers[0].stop() == 0
    cluster.run("audit")


async def test_play_goes_on_without_redis(cluster, redis):
    east, west, _ = start(cluster, 2, 1)
    slug, player = cluster.table("outage", betting=3000), guest(east)
    here, there = await player.sit_at(slug), await player.sit_at(slug, west)
    for fault, repair in ((redis.freeze, redis.thaw), (redis.kill, redis.start)):
        fault()
        number = (await here.open_round())["round"]
        await here.do("bet", round=number, stakes={"banker": 100})
        await here.do("ready", round=number)
        await there.next("settled", round=number)
        await here.next("result", round=number)
        number = (await here.open_round())["round"]
        await here.do("bet", round=number, stakes={"tie": 100})
        await there.next("stakes", totals={"tie": {"amount": 100, "bettors": 1}})
        repair()
        while (frame := await there.next("snapshot", "you")).get("you", frame)["stakes"] != {"tie": 100}:
            pass
        await here.do("clear", round=number)
    cluster.run("audit")


async def test_play_waits_for_postgres_and_acknowledges_nothing_meanwhile(cluster, postgres):
    east, west, _ = start(cluster, 2, 1)
    slug, player = cluster.table("outage", betting=3000), guest(east)
    here, there = await player.sit_at(slug), await player.sit_at(slug, west)
    number = (await here.open_round())["round"]
    bet = {"type": "bet", "id": "in the dark", "round": number, "stakes": {"player": 500}}
    postgres.stop()
    try:
        await here.send(bet)
        assert (await here.closed(), here.of("ack")) == (4101, [])
        await there.next("heartbeat", waiting=True)
        assert Visitor(east).get("/healthz").status == 503
    finally:
        postgres.start()
    await there.next("heartbeat", waiting=False)
    assert (await there.answer_to(bet, bet["id"]))["stakes"] == {"player": 500}
    await there.do("ready", round=number)
    await there.next("settled", round=number)
    cluster.run("audit")


async def test_a_storm_of_faults_loses_and_doubles_no_bet(cluster, redis, postgres):
    storm = Storm(cluster, redis, postgres)
    tally = await storm.run(faults=12)
    assert "/t/storm-mini/" in guest(storm.webs[0]).get("/").text  # the lobby's own SQL, on PostgreSQL
    assert (tally["bets acknowledged"] > 20, tally["party hands"] > 0, tally["evening hands"] > 0) == (True,) * 3
    assert tally["club hands"] > 0
    assert tally["computer bets in party hands"] + tally["computer bets in practice rounds"] > 0
    assert (tally["bets lost"], tally["bets doubled"]) == (0, 0)
