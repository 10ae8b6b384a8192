"""One person and five computers, on the real server, through a crash."""

import asyncio

from table.services.computers.practice import GAMES
from tests.support.clients import guest
from tests.support.processes import wait_for


async def play(client, results):
    """As a person might: the least on Banker, and the first legal answer to a turn."""
    me = client.snapshot["you"]["player"]
    step = (played := client.snapshot["round"] or {}) | {"type": played.get("phase"), "round": played.get("id")}
    while len(client.of("result")) < results and step.get("table", {}).get("status") != "finished":
        if step["type"] == "betting" and step["ends_at"]:
            await client.ask("bet", round=step["round"], stakes={"banker": step["terms"]["minimum"]})
            await client.ask("ready", round=step["round"])
        for option in step["options"][::-1] if step["type"] == "turn" and step["player"] == me else ():
            await client.ask(option, round=step["round"], turn=step["number"], amount=1000)
        step = await client.next("betting", "turn", "result", "table")


async def test_each_game_goes_on_through_a_restart_and_sleeps_when_the_person_leaves(site):
    server = site.serve()
    people = [guest(server) for _ in GAMES]
    slugs = [who.post("/practice/", game=game).url.split("/")[-2] for who, game in zip(people, GAMES, strict=True)]
    site.shell("Table.objects.update(betting_seconds=1, step_seconds=0.02, turn_seconds=1)")

    async def visit(results):
        clients = [await who.sit_at(slug) for who, slug in zip(people, slugs, strict=True)]
        await asyncio.gather(*(play(client, count) for client, count in zip(clients, results, strict=True)))
        return clients

    await visit([1, 1, 1, 1])
    server.kill()
    server.start()
    clients = await visit([2, 2, 2, 100])
    for client in clients:
        assert any(bettor["computer"] for result in client.of("result") for bettor in result["bettors"])
        await client.close()
    rows = people[-1].json(f"/api/tables/{slugs[-1]}/standings/")["rows"]
    assert (len(rows), rows[0]["place"], sum(row["computer"] for row in rows)) == (6, 1, 5)
    awake = "print(Table.objects.filter(awake=True).exclude(style='chemin').count())"  # seats are kept for 15 s
    await asyncio.to_thread(wait_for, lambda: site.shell(awake) == "0", "the tables to sleep")
    assert ("Traceback" in server.log, "refused" in server.log) == (False, False), server.log
    site.run("audit")
