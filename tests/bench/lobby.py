"""What watching costs: lobby tabs and odds panels."""

import asyncio
import http.client
from contextlib import closing
from statistics import median

from websockets.asyncio.client import connect

from tests.bench.crowd import Crowd, Tally
from tests.bench.rig import bet, open_round, ready, say, verdict
from tests.bench.unit import cpu_ms, unit_ms
from tests.support.clients import Client, Visitor


async def _listen(server, path, key=""):
    cookie = {"Cookie": f"sessionid={key}"}
    url = server.url.replace("http", "ws", 1) + path
    client = Client(await connect(url, origin=server.url, additional_headers=cookie, proxy=None, ping_interval=None))
    await client.next("lobby", "snapshot")
    return client


def lobby_tabs(rig):
    """Signed-in lobby tabs while every public table deals: a process's CPU time beyond that of an idle twin"""
    unit, site = unit_ms(rig), rig.site(REDIS_URL=rig.redis().url)
    many, seconds = rig.size(100, 3), rig.size(180, 4)
    keys = rig.stock(site, f"players({many + 1})")
    dealing = site.serve()
    idle, alone, crowded = servers = [site.serve("--no-dealer") for _ in range(3)]

    async def watch():
        tables = Visitor(dealing).json("/api/tables/")["tables"]
        clients = [await _listen(dealing, f"/ws/t/{table['slug']}/") for table in tables]
        lone = await _listen(alone, "/ws/lobby/", keys[0])
        clients += [lone, *await asyncio.gather(*(_listen(crowded, "/ws/lobby/", key) for key in keys[1:]))]
        await asyncio.sleep(rig.size(5, 1))
        before, heard = [cpu_ms(server.popen.pid) for server in servers], len(lone.of("listing"))
        await asyncio.sleep(seconds)
        used = {server: cpu_ms(server.popen.pid) - start for server, start in zip(servers, before, strict=True)}
        assert not any(client.reader.done() for client in clients)
        changes = len(lone.of("listing")) - heard
        say(f"{len(tables)} tables, {changes} changes in {seconds} s; the idle twin used {used[idle]:.0f} ms")
        await asyncio.gather(*(client.close() for client in clients))
        return used

    used = asyncio.run(watch())
    for tabs, server in ((1, alone), (many, crowded)):
        units = (used[server] - used[idle]) / unit / tabs * 60 / seconds
        say(f"{tabs} open: {units:.1f} units a tab a minute; of 10, {verdict(units / 10, most=1)}")
    page_ms = _page_ms(alone, keys[0], rig.size(300))
    say(f"the page itself: {page_ms:.1f} ms, {page_ms / unit:.1f} units")


def _page_ms(server, key, times):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as link:
        for number in range(-3, times):  # the first ones load code
            if number == 0:
                before = cpu_ms(server.popen.pid)
            link.request("GET", "/", headers={"Cookie": f"sessionid={key}"})
            assert b"/t/main/" in link.getresponse().read()
    return (cpu_ms(server.popen.pid) - before) / times


def odds_panels(rig):
    """200 open odds panels: the server's CPU time from the opening of betting until each has that round's odds"""
    site, panels = rig.site(), rig.size(200)
    slug = site.table("panels", betting=600, step=0.2)
    [key], server = rig.stock(site, "players(1)"), site.serve()
    with Crowd() as crowd:
        witness, number = open_round(crowd, server.port, slug)
        heard, costs = Tally(), []
        bettor, lines = crowd.connect(server.port, slug, [key]), crowd.connect(server.port, slug, [""] * panels, heard)
        for _ in range(rig.size(10, 2)):
            bet(bettor, number)
            ready(bettor, number)
            crowd.until(lambda last=number: any(step["round"] > last for step in witness.complete("betting")))
            number, before = witness.complete("betting")[-1]["round"], cpu_ms(server.popen.pid)
            heard.times.clear()
            for line in lines:
                line.send({"type": "odds"})
            crowd.until(lambda: len(heard.times[b"odds"]) == panels)
            costs.append((cpu_ms(server.popen.pid) - before) / 1000)
    usual = median(costs)
    say(f"{usual:.2f} CPU-seconds a round (most {max(costs):.2f}); of 0.42, {verdict(usual / 0.42, most=1)}")
