"""The ledger under concurrency: two web processes, on each database."""

import asyncio

import pytest

from tests.support.clients import guest
from tests.support.processes import Site


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def servers(request, tmp_path, redis):
    database = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if request.param != "SQLite" else {}
    with Site(tmp_path, REDIS_URL=redis.url, **database) as site:
        starting = [site.web().launch() for _ in range(2)]  # both find an empty database
        yield [server.wait_until_ready() for server in starting]
        assert not any("Traceback" in server.log for server in starting)
        site.run("audit")


async def test_racing_bets_never_overdraw_double_or_slip_past_the_lock(servers):
    slugs = [servers[0].site.table(f"race-{number}", betting=3000) for number in range(2)]
    player = guest(servers[0])
    tabs = [await player.sit_at(slug, server) for slug in slugs for server in servers]
    numbers = [(await tab.open_round())["round"] for tab in tabs]

    twins = await asyncio.gather(
        *(tab.ask("bet", id="twin", round=numbers[0], stakes={"tie": 1000}) for tab in tabs[:2] * 3)
    )
    assert {answer["balance"] for answer in twins} == {99_000}
    bets = [
        tab.ask("bet", round=number, stakes={"player": 7000})
        for tab, number in zip(tabs, numbers, strict=True)
        for _ in range(10)
    ]
    answers = await asyncio.gather(*bets)
    assert sorted(answer["balance"] for answer in answers if answer["type"] == "ack") == list(range(1000, 99_000, 7000))
    assert {answer["code"] for answer in answers if answer["type"] == "refused"} == {"insufficient_chips"}

    slug = servers[0].site.table("lock", betting=0.4, step=0.02)
    racers = [await guest(server).sit_at(slug, server) for server in servers * 3]
    for racer, taken in zip(racers, await asyncio.gather(*map(bet_through_the_lock, racers)), strict=True):
        for number, acks in taken.items():
            racer.cursor = 0
            assert (await racer.next("settled", round=number))["staked"] == 100 * acks
        assert len(racer.of("settled")) == len(taken)


async def bet_through_the_lock(client):
    taken = {}
    while len(taken) < 3:
        number = (await client.fresh("betting"))["round"]
        while (answer := await client.ask("bet", round=number, stakes={"banker": 100})).get("code") != "betting_closed":
            if answer["type"] == "ack":
                taken[number] = taken.get(number, 0) + 1
            await asyncio.sleep(0.02)
    return taken
