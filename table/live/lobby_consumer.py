"""The lobby's websocket. It only listens."""

from urllib.parse import parse_qs

from django.conf import settings

from table import protocol
from table.game.refusals import Refusal
from table.live.consumer import GuardedConsumer
from table.live.runtime.origin import Scope


class LobbyConsumer(GuardedConsumer):
    async def enter(self, scope: Scope) -> None:
        [asked, *_] = parse_qs(scope["query_string"][:100].decode("latin-1")).get("language", [""])
        self.process.lobby.add(self.viewer, asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE)
        self.process.poller.alarm.ring()

    def leave(self) -> None:
        self.process.lobby.remove(self.viewer)

    def handle(self, text: str | None) -> None:
        self.viewer.tell(protocol.refused(None, Refusal("bad_request", "The lobby's socket takes no frames.")))
