"""Table talk."""

from django.conf import settings

from table.game.refusals import Refusal
from table.game.state import Frame
from table.models import ChatLine
from table.protocol import CHAT_CHARACTERS
from table.services import clock, news, text
from table.services.access import Standing

RATE_WINDOW_MS = 10_000
RECENT_LINES = 30


def _frame(line: int, player: int, nickname: str, said: str, at: int) -> Frame:
    return {"type": "chat", "line": line, "player": player, "nickname": nickname, "text": said, "at": at}


def say(table: int, who: Standing, typed: str) -> None:
    if who.muted:
        raise Refusal("muted")
    said, now = text.tidy(typed), clock.now()
    if not text.is_visible(said) or len(said) > CHAT_CHARACTERS:
        raise Refusal("bad_request", f"A chat line has 1 to {CHAT_CHARACTERS} visible characters.")
    speakers = list(ChatLine.objects.filter(table=table, at__gt=now - RATE_WINDOW_MS).values_list("player", flat=True))
    if (
        speakers.count(who.person.id) >= settings.CHAT_LINES_PER_PLAYER
        or len(speakers) >= settings.CHAT_LINES_PER_TABLE
    ):
        raise Refusal("rate_limited")
    line = ChatLine.objects.create(table_id=table, player_id=who.person.id, text=said, at=now)
    news.notify(_frame(line.pk, who.person.id, who.person.nickname, said, now), table=table)


def recent(table: int) -> list[Frame]:
    lines = ChatLine.objects.filter(table=table).order_by("-at", "-pk")[:RECENT_LINES]
    return [_frame(*line) for line in lines.values_list("pk", "player", "player__nickname", "text", "at")][::-1]
