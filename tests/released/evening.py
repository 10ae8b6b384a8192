"""One scripted evening that draws out every kind of frame, and leaves five tables in mid-round."""

import sys
from pathlib import Path

from table.rules import fairness
from tests.support.clients import Visitor
from tests.support.processes import ROOT, Site

SEED = "5" * 64
KEY = "the key of the released test data"
PASSWORD = "nine natural nines"
UNHURRIED = {"betting": 3000, "step": 0.02, "turn": 600}


def site_of(folder, checkout):
    program = (sys.executable, Path(__file__).with_name("repeatable_server.py"))
    site = Site(folder, program, CHECKOUT=checkout, SECRET_KEY=KEY)
    return site.past_first_start() if checkout == ROOT else site


async def play(server):
    """Returns the visitors, and their sockets, which are still open."""
    people = Visitor(server, "Ann"), Visitor(server, "王小龙")
    clients = []
    for part in (_mini, _big, _chemin, _tournament, _party):
        clients += await part(server, *people)
    return people, clients


def operate(server, slug, code):
    server.site.shell(
        "from table.models import *\n"
        "from table.services.tables import controls\n"
        "from table.services.players import moderation\n"
        "from table.services.play import transactions\n"
        f"table = Table.objects.get(slug={slug!r})\n"
        f"with transactions.lock_table(table.pk) as at: {code}"
    )


async def bet_and_ready(clients, spots, pausing=False):
    opening = await clients[0].open_round()
    for client, spot in zip(clients, spots, strict=True):
        await client.do("bet", round=opening["round"], stakes={spot: 1000})
    if pausing:
        await clients[0].do("host", action="pause")
    for client in clients:
        await client.do("ready", round=opening["round"])
    return opening["round"]


async def _mini(server, ann, bo):
    slug = server.site.table("old-mini", "--side-bets", "all", **UNHURRIED)
    first, tab, elsewhere, second = [
        await who.sit_at(where) for who, where in ((ann, slug), (ann, slug), (ann, _paused(server, "main")), (bo, slug))
    ]
    opening = await first.open_round()
    number = opening["round"]
    await first.do("bet", round=number, stakes={"player": 2500, "big": 100, "small": 100, "banker_bonus": 100})
    await first.do("pledge", round=number, pledge=fairness.pledge_of(opening["commitment"], SEED))
    await first.ask("bet", round=number, stakes={"player": 10**9})
    await first.do("chat", text="good luck")
    await tab.next("you")
    await elsewhere.next("balance")
    await second.next("stakes", totals=_totals(player=2500, big=100, small=100, banker_bonus=100))
    await second.next("heartbeat")
    await second.sync()
    for client in (first, second):
        await client.do("ready", round=number)
    await first.next("locked", round=number)
    await first.do("reveal", round=number, seed=SEED)
    await first.next("settled", round=number)
    for _ in range(5):
        await first.next("settled", round=await bet_and_ready([first, second], ["player", "banker"]))
    await first.open_round()
    first.cursor = len(first.frames)
    operate(
        server,
        slug,
        "controls.announce('test', 'Last orders', table); moderation.remove_chat_line('test', ChatLine.objects.get());"
        " controls.new_shoe(at, 'test'); controls.cancel_round(at, 'test')",
    )
    await first.next("shoe")
    await first.do("bet", id="open-bet", round=(await first.open_round())["round"], stakes={"banker": 700})
    return [first, tab, elsewhere, second]


def _paused(server, slug):
    operate(server, slug, "controls.pause(at, 'test')")
    return slug


def _totals(**amounts):
    return {spot: {"amount": amount, "bettors": 1} for spot, amount in amounts.items()}


async def _big(server, ann, bo):
    slug = server.site.table("old-big", "--style", "big", **UNHURRIED)
    holder, other = clients = [await ann.sit_at(slug), await bo.sit_at(slug)]
    number = await bet_and_ready(clients, ["player", "banker"])
    await holder.next("peek")
    await holder.send({"type": "bend", "round": number, "grip": [0, 1], "to": [0.5, 0.5]})
    await other.next("bend")
    await holder.do("show", round=number)
    await other.next("peek")
    await holder.sync()
    return clients


async def play_turns(clients, until):
    """Both seats make the first legal choice, up to a step that `until` accepts."""
    by_player = {client.snapshot["you"]["player"]: client for client in clients}
    while not until(step := await clients[0].next("turn", "result", "cancelled")):
        for option in step.get("options", ()):
            amount = {"amount": 5000} if option in ("bank", "cover") else {}
            if (await by_player[step["player"]].ask(option, round=step["round"], **amount))["type"] == "ack":
                break
    return step


async def _chemin(server, ann, bo):
    slug = server.site.table("old-chemin", "--style", "chemin", "--seats", 2, **UNHURRIED)
    *clients, waiting = [await who.sit_at(slug) for who in (ann, bo, Visitor(server, "Cy"))]
    await clients[0].do("sit")
    for client in (clients[1], waiting):
        await client.do("sit")
    for _ in range(3):
        await play_turns(clients, lambda step: step["type"] == "result")
    await play_turns(clients, lambda step: step.get("hand") == "player")
    await waiting.sync()
    return [*clients, waiting]


async def _tournament(server, ann, bo):
    party = ann.post("/host/", name="Party", starting_stack=1000).url.split("/")[-2]
    giver = await ann.sit_at(_paused(server, party))
    await giver.do("host", action="top_up", player=giver.snapshot["you"]["player"], amount=500)
    await giver.next("topped_up")
    slug = ann.post("/host/", name="Cup", starting_stack=1000, tournament_rounds=2).url.split("/")[-2]
    operate(server, slug, "controls.configure(at, 'test', betting_seconds=3000, step_seconds=0.02)")
    bo.post("/code/", code=ann.json(f"/api/tables/{slug}/invitation/")["code"])
    clients = [await ann.sit_at(slug), await bo.sit_at(slug)]
    await clients[0].do("host", action="start")
    number = await bet_and_ready(clients, ["player", "banker"], pausing=True)
    await clients[0].next("result", round=number)
    await clients[0].next("standings", played=1)
    await clients[0].sync()
    await clients[0].do("host", action="resume")
    await clients[1].do("bet", round=(await clients[1].open_round())["round"], stakes={"tie": 300})
    return [giver, *clients]


async def _party(server, ann, bo):
    """Leaves one party finished, and the next in its first sealed hand."""
    dee = Visitor(server, "Dee")
    slug = ann.post("/host/", name="Gala", starting_stack=1000, format="party", tournament_rounds=4).url.split("/")[-2]
    operate(server, slug, "controls.configure(at, 'test', betting_seconds=3000, step_seconds=0.02)")
    for guest in (bo, dee):
        guest.post("/code/", code=ann.json(f"/api/tables/{slug}/invitation/")["code"])
    host, other, third = clients = [await who.sit_at(slug) for who in (ann, bo, dee)]
    await host.do("host", action="add_computer")
    await host.do("host", action="cohost", player=other.snapshot["you"]["player"])
    await host.do("host", action="start")
    while (step := await host.next("betting", "table"))["type"] == "betting" or step["table"]["status"] != "finished":
        for client, spot in zip(clients, ("player", "banker", "player"), strict=True) if "round" in step else ():
            await client.ask("bet", round=step["round"], stakes={spot: step["terms"]["minimum"]})
            await client.ask("ready", round=step["round"])
    await host.next("standings")
    await host.sync()
    await host.do("host", action="recovery_link", player=third.snapshot["you"]["player"])
    await host.next("recovery")
    dee.post("/account/", action="delete", sure="on")
    await host.next("renamed")
    await host.do("host", action="play_again")
    eve = Visitor(server, "Eve")
    await host.do("host", action="start")
    number = (await host.next("betting"))["round"]
    eve.post("/code/", code=ann.json(f"/api/tables/{slug}/invitation/")["code"])
    clients.append(await eve.sit_at(slug))
    await host.do("host", action="admit", player=clients[-1].snapshot["you"]["player"])
    await other.do("bet", round=number, stakes={"player": 5000})
    # A snapshot carries the last `stakes` that was sent, which may come some time after the ack.
    while not (await other.next("stakes", round=number))["bettors"]:
        pass
    await other.sync()
    eve.post("/account/", action="password", password=PASSWORD)
    server.site.shell(
        "from table.models import *; from table.services.players import moderation\n"
        "moderation.rename('operator Sam', Player.objects.get(nickname='Eve'), 'Evelyn')"
    )
    return clients
