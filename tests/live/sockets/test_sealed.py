"""A sealed bet reaches nobody before the lock: not a rival, the host, a spectator or the operator."""

import json
import re

from tests.support.clients import Visitor, guest, operator

# A small bet, then what makes it a large one with a side bet. No amount could be there for another reason.
SMALL, LARGE = [{"player": 2300}], [{"player": 70_000}, {"player": 5400, "tie": 1700}]


async def test_all_that_others_can_read_is_the_same_whatever_was_staked(server):
    host, bettor, spectator, admin = guest(server), guest(server), Visitor(server), operator(server)
    made = {"name": "Sealed", "format": "party", "tournament_rounds": 4, "starting_stack": 1000}
    slug = host.post("/host/", **made).url.split("/")[-2]
    server.site.shell(f"Table.objects.filter(slug={slug!r}).update(betting_seconds=3000, step_seconds=0.02)")
    for visitor in (bettor, spectator):
        visitor.post("/code/", code=host.json(f"/api/tables/{slug}/invitation/")["code"])
    betting, *others = [await visitor.sit_at(slug) for visitor in (bettor, host, spectator)]
    await others[0].do("host", action="start")
    number, player = (await betting.next("betting"))["round"], betting.snapshot["you"]["player"]
    paths = [
        *(f"/t/{slug}/{page}" for page in ("standings.csv", "log.csv", "results/")),
        *(f"/api/tables/{slug}/{part}/" for part in ("people", "standings", "members")),
    ]
    panel = ["", f"table/round/{number}/change/", f"table/player/{player}/change/"]
    panel += [f"table/{rows}/" for rows in ("round", "bet", "transfer", "player", "action")]

    async def everything():
        """With the parts that differ from one request to the next taken out."""
        pages = {path: host.get(path) for path in paths} | {path: admin.get(f"/admin/{path}") for path in panel}
        assert {page.status for page in pages.values()} == {200}
        texts = {path: re.sub(r'value="\w{64}"', "", page.text) for path, page in pages.items()}
        snapshots = [await client.sync() | {"now": 0} for client in others]
        return texts | {"snapshots": json.dumps(snapshots)}

    async def stake(bets):
        for stakes in bets:
            await betting.do("bet", round=number, stakes=stakes)

    await stake(SMALL)
    for client in others:
        while (await client.next("stakes")).get("sealed", {}).get("placed") != 1:
            pass
        while [(await client.sync())["present"][who] for who in ("players", "spectators")] != [2, 1]:
            await client.next("present", "heartbeat")
    small = await everything()
    await stake(LARGE)
    assert await everything() == small
    while_sealed = json.dumps([client.frames for client in others])
    assert not re.search(r"\b(2300|77700|79400|20600|97700)\b", while_sealed)

    # The same comparison does fail on every channel that shows stakes, once they are turned up.
    server.site.shell(f"Table.objects.filter(slug={slug!r}).update(status='paused')")
    for client in (betting, others[0]):
        await client.do("ready", round=number)
    await others[1].next("result")
    opened = await everything()
    for path in (f"/t/{slug}/log.csv", f"table/round/{number}/change/", "table/bet/", "table/transfer/", "snapshots"):
        assert opened[path] != small[path], path
    assert re.search(r"\b77700\b", json.dumps(others[1].of("locked")))
