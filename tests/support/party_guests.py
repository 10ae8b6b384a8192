"""Scripted guests at a party tournament."""

import asyncio
import random
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from table.rules.bets import CHIP
from tests.support.clients import Visitor
from tests.support.regulars import NAMES as REGULARS

NAMES = (
    *REGULARS,
    *("Jo", "Kai", "Greg", "Wen", "Ana", "Ben", "Dana", "Eli", "Hana", "Iris", "美玲", "Nia", "Oskar", "Pablo", "Rosa"),
    *("Sam", "Tariq", "Uma", "Vik", "Wanda", "Xavi", "Yara", "Zed", "Björn", "Chloé", "Dev", "Esme", "Femi", "Gus"),
)


class PartyGuests:
    """They bet at once, or after up to `dawdle` seconds. Whoever is out takes a rebuy, or else backs someone."""

    def __init__(self, server, names=NAMES, dawdle=0.0):
        self.visitors, self.dawdle, self.luck = [Visitor(server, name) for name in names], dawdle, random.Random(9)

    @contextmanager
    def following(self, link):
        [address] = {visitor.get(urlsplit(link).path).url for visitor in self.visitors}
        seated, leave = threading.Event(), threading.Event()
        thread = threading.Thread(target=asyncio.run, args=(self._evening(address.split("/")[-2], seated, leave),))
        thread.start()
        try:
            assert seated.wait(60), "the guests could not sit down"
            yield
        finally:
            leave.set()
            thread.join()

    async def _evening(self, slug, seated, leave):
        clients = [await visitor.sit_at(slug) for visitor in self.visitors]
        games = [asyncio.create_task(self._play(client)) for client in clients]
        seated.set()
        await asyncio.to_thread(leave.wait)
        for game, client in zip(games, clients, strict=True):
            game.cancel()
            await client.close()

    async def _play(self, client):
        while True:
            frame = await client.next("betting", patience=None)
            place = client.of("place")[-1]
            if place["may_rebuy"]:
                await client.ask("refill")
                place = {"chips": client.snapshot["table"]["starting_stack"], "out": None}
            if place["out"]:
                rows = client.of("standings")[-1]["rows"]
                await client.ask("back", player=self.luck.choice([row for row in rows if not row["out"]])["player"])
            else:
                await self._bet(client, frame, place["chips"])

    async def _bet(self, client, opening, chips):
        await asyncio.sleep(self.luck.uniform(0, self.dawdle))
        share = self.luck.choice((1, *[self.luck.uniform(0.05, 0.5)] * 11))
        amount = min(max(int(chips * share) // CHIP * CHIP, opening["terms"]["minimum"]), chips)
        await client.ask("bet", round=opening["round"], stakes={self.luck.choice(("player", "banker")): amount})
        await client.ask("ready", round=opening["round"])
