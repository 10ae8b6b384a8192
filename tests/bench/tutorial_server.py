"""Baseline: a consumer as the Channels tutorial writes it, on the product's own tables.

Each socket has a channel on the Redis pub/sub layer, and each bet is one transaction on a connection that is kept.
"""

import json
import os
import secrets
import sys

import django
from daphne.server import Server
from django.conf import settings

os.environ["DJANGO_SETTINGS_MODULE"] = "table.settings"
settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
settings.DATABASES["default"].update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=False)
django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.sessions import SessionMiddlewareStack  # noqa: E402
from django.db import transaction  # noqa: E402

from table.models import Account, Bet, Round, Transfer  # noqa: E402
from tests.bench.bare_server import card  # noqa: E402


class TutorialConsumer(AsyncWebsocketConsumer):
    async def connect(self):
        self.player = await database_sync_to_async(self.scope["session"].get)("player")
        await self.channel_layer.group_add("table", self.channel_name)
        await self.accept()
        await self.send('{"type":"snapshot"}')

    async def disconnect(self, code):
        await self.channel_layer.group_discard("table", self.channel_name)

    async def receive(self, text_data):
        frame = json.loads(text_data)
        if frame["type"] == "bet":
            balance = await self.place(frame)
            await self.send(json.dumps({"type": "ack", "id": frame["id"], "balance": balance}, separators=(",", ":")))
        else:
            await self.channel_layer.group_send("table", {"type": "table.card", "text": card()})

    async def table_card(self, event):
        await self.send(event["text"])

    @database_sync_to_async
    @transaction.atomic
    def place(self, frame):
        played, amount = Round.objects.get(pk=frame["round"]), sum(frame["stakes"].values())
        account = Account.objects.select_for_update().get(player=self.player)
        account.balance -= amount
        account.save(update_fields=["balance"])
        Bet.objects.create(round=played, player_id=self.player, stakes=frame["stakes"], at=0)
        Transfer.objects.create(
            key=secrets.token_hex(), source=account, target_id=account.house_id, amount=amount, round=played, at=0
        )
        return account.balance


Server(
    SessionMiddlewareStack(TutorialConsumer.as_asgi()),
    [f"tcp:port={sys.argv[1]}:interface=127.0.0.1:backlog=4096"],
    ready_callable=lambda: print("listening", flush=True),
    websocket_handshake_timeout=120,
    websocket_connect_timeout=120,
    ping_interval=3600,
    verbosity=0,
).run()
