"""While the dealer holds the cards, no frame, page or download gives one away, even to the host or an operator."""

import json

import pytest

from table.rules import fairness
from tests.support.clients import Visitor, guest, operator
from tests.support.leaks import cards_in


@pytest.fixture(scope="module")
def admin(server):
    return operator(server)


def read_everything(host, admin, slug, opening):
    number, shoe = opening["round"], opening["shoe"]
    at_table = ["", "tv/", "standings.csv", "log.csv"]
    paths = [
        *(f"/t/{slug}/{page}" for page in at_table),
        *(f"/api/tables/{slug}/{part}/" for part in ("odds", "people", "standings")),
        *(f"{prefix}/{kind}/" for prefix in ("", "/api") for kind in (f"shoes/{shoe}", f"rounds/{number}")),
        *("/", "/history/", "/history.csv"),
    ]
    panel = [
        "",
        f"table/round/{number}/change/",
        *(f"table/{rows}/" for rows in ("round", "bet", "transfer", "action")),
    ]
    answers = {path: host.get(path) for path in paths} | {path: admin.get(f"/admin/{path}") for path in panel}
    may_be_missing = ("rounds/", "odds/")  # an unfinished round, and a table with no bets on the felt
    assert [
        path for path, got in answers.items() if got.status != 200 and not any(map(path.count, may_be_missing))
    ] == []
    assert not any("/login/" in got.url or "/join/" in got.url for got in answers.values())
    return {path: got.text for path, got in answers.items()}


def new_cards(before, after):
    found = {path: set(cards_in(text) - cards_in(before[path])) for path, text in after.items()}
    return {path: cards for path, cards in found.items() if cards}


async def answer(turn, by_player):
    for option in turn["options"]:
        amount = {"amount": 1000} if option in ("bank", "cover") else {}
        if (await by_player[turn["player"]].ask(option, round=turn["round"], **amount))["type"] == "ack":
            return


@pytest.mark.parametrize("style", ["mini", "big", "chemin"])
async def test_nothing_gives_a_card_or_a_seed_away_before_its_turn(server, admin, style):
    host, other, spectator = guest(server), guest(server), Visitor(server)
    slug = host.post("/host/", name="Secrets", style=style, starting_stack=1000, tournament_rounds=1).url.split("/")[-2]
    server.site.shell(
        f"Table.objects.filter(slug={slug!r}).update(betting_seconds=3000, step_seconds=0.02, turn_seconds=600)"
    )
    for visitor in (other, spectator):
        visitor.post("/code/", code=host.json(f"/api/tables/{slug}/invitation/")["code"])
    *players, watcher = [await visitor.sit_at(slug) for visitor in (host, other, spectator)]
    by_player = {client.snapshot["you"]["player"]: client for client in players}
    for client in players if style == "chemin" else ():
        await client.do("sit")
    for action in ("step_on", "start"):  # the dealer then waits before every card
        await players[0].do("host", action=action)
    opening = await watcher.next("betting")
    number, before = opening["round"], read_everything(host, admin, slug, opening)
    if style != "chemin":
        await players[0].do("bet", round=number, stakes={"player": 1000})
        for client in players:
            await client.do("ready", round=number)

    seen = []
    while (step := await watcher.next("turn", "result"))["type"] == "turn":
        if watcher.of("locked"):
            await watcher.send({"type": "sync"})
            cursor = watcher.cursor
            await watcher.next("snapshot")
            watcher.cursor = cursor
            known = {card["card"] for card in watcher.of("card")} | {watcher.of("shoe")[0]["shoe_info"]["burn_card"]}
            seen.append(json.dumps(watcher.frames))
            assert set(cards_in(seen[-1])) <= known
            for client in players:
                held = [
                    turn["hand"] for turn in client.of("turn") if turn["player"] == client.snapshot["you"]["player"]
                ]
                assert all(peek["hand"] in held for peek in client.of("peek"))
                assert set(cards_in(json.dumps([got for got in client.frames if got["type"] != "peek"]))) <= known
            if len(seen) < 6:  # the first three waits
                pages = read_everything(host, admin, slug, opening)
                assert new_cards(before, pages) == {}
                seen.append("".join(pages.values()))
        await answer(step, by_player)

    record = host.json(f"/api/rounds/{number}/")
    secrets = [record["house_seed"], fairness.key_of(record["commitment"], record["house_seed"])]
    assert len(seen) >= 6
    assert [secret for secret in secrets if secret in "".join(seen) + server.log] == []
    assert watcher.of("peek") == []

    # The same check does find the cards, in HTML, CSV and JSON, once they are published.
    published = new_cards(before, read_everything(host, admin, slug, opening))
    for path in (
        f"/shoes/{record['shoe']}/",
        "/history.csv",
        f"/t/{slug}/log.csv",
        f"/api/rounds/{number}/",
    ):
        assert published[path] >= set(record["cards"]), path


async def test_a_tv_address_gets_reactions_and_no_other_chat(server):
    desk, source = guest(server), Visitor(server)
    slug = desk.post("/host/", name="Stream", format="open", starting_stack=1000).url.split("/")[4]
    host = await desk.sit_at(slug)
    await host.do("chat", text="before")
    await host.do("host", action="tv_address")
    source.get(desk.json(f"/api/tables/{slug}/tv-address/")["address"].removeprefix(server.url))
    screen = await source.sit_at(slug)
    for text in ("between us", "🅵", "👏"):
        await host.do("chat", text=text)
    await host.next("chat", text="between us", reaction=False)
    assert (screen.snapshot["chat"], (await screen.next("chat"))["text"]) == ([], "👏")
