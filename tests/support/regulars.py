"""Scripted players who fill a table for the screenshots."""

import asyncio
import random
import threading
from contextlib import contextmanager

from table.rules.bets import CHIP
from tests.support.clients import Visitor

NAMES = ("Kofi", "Yuki", "Ravi", "Omar", "Lena", "Tom", "Ines", "Priya", "Zoë", "Finn", "Aisha")


class Regulars:
    def __init__(self, server):
        self.visitors, self.luck, self.lines = [Visitor(server, name) for name in NAMES], random.Random(9), []

    def say(self, text):
        self.lines.append(text)

    @contextmanager
    def at(self, path, count=None):
        """`path` is a table's, or an invitation to it."""
        leave, visitors = threading.Event(), self.visitors[:count]
        [address] = {visitor.get(path).url for visitor in visitors}
        slug = address.split("/")[-2]
        thread = threading.Thread(target=asyncio.run, args=(self._evening(visitors, slug, leave),))
        thread.start()
        try:
            yield
        finally:
            leave.set()
            thread.join()

    async def _evening(self, visitors, slug, leave):
        clients = [await visitor.sit_at(slug) for visitor in visitors]
        games = [asyncio.create_task(self._play(client)) for client in clients]
        while not leave.is_set():
            if self.lines:
                await clients[3].do("chat", text=self.lines.pop())
            await asyncio.sleep(0.1)
        for game, client in zip(games, clients, strict=True):
            game.cancel()
            await client.close()

    async def _play(self, client):
        me, seated = client.snapshot["you"]["player"], client.snapshot["table"]["style"] == "chemin"
        if seated:
            await client.do("sit")
        while True:
            frame = await client.next("betting", "turn", patience=None)
            if frame["type"] == "betting" and not seated:
                await self._bet(client, frame)
            elif frame.get("player") == me:
                answer = next((option for option in ("cover", "pass", "show") if option in frame["options"]), None)
                if answer:
                    await client.ask(
                        answer, round=frame["round"], **({"amount": 15 * CHIP} if answer == "cover" else {})
                    )

    async def _bet(self, client, opening):
        choose, terms = self.luck.choice, opening["terms"]
        await asyncio.sleep(self.luck.uniform(0.3, 2))
        amount = max(choose((25, 35, 50, 60, 80, 110, 130)) * CHIP, terms["minimum"])
        side = {choose(("tie", *terms["side_bets"])): max(10 * CHIP, terms["minimum"])} if choose((0, 1)) else {}
        await client.ask("bet", round=opening["round"], stakes={choose(("player", "banker")): amount, **side})
        if choose((0, 1, 1)):
            await asyncio.sleep(1.5)
            await client.ask("ready", round=opening["round"])
