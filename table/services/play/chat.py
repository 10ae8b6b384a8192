"""Table talk."""

from django.conf import settings
from django.db.models import QuerySet

from table.game import frames, gate
from table.game.deadlines import SKEW_MS
from table.game.refusals import Refusal
from table.game.state import Person
from table.models import ChatLine, Table
from table.protocol import CHAT_CHARACTERS
from table.services.common import clock, db, events, text
from table.services.identity import people, word_filter
from table.services.identity.access import Participant

RATE_WINDOW_MS = 10_000
RECENT_LINES = 30
REACTIONS = {"👏": "Applause", "🔥": "On fire", "😱": "Shock", "😂": "Laughter", "🍀": "Good luck"}
FIRST_LINES_FACTOR = 4  # a first line passes the table's limit up to this many times it, so chatters shut nobody out


def _frame(line: int, who: Person, said: str, at: int) -> frames.WireFrame:
    reaction = said in REACTIONS  # and no other emoji, with which someone could spell words on a stream
    return frames.wire(frames.Chat(*gate.person(who), line, said, at, reaction, team_number=gate.team_of(who)))


def _is_too_fast(table: int, player: int, now: int) -> bool:
    window = (now - RATE_WINDOW_MS + 1, now + SKEW_MS)  # later lines are old ones, from before the clock went back
    speakers = list(ChatLine.objects.filter(table=table, at__range=window).values_list("player", flat=True))
    own = speakers.count(player)
    most = settings.CHAT_LINES_PER_TABLE * (1 if own else FIRST_LINES_FACTOR)
    return bool(own >= settings.CHAT_LINES_PER_PLAYER or len(speakers) >= most)


def say(table: Table, who: Participant, typed: str) -> None:
    if who.muted:
        raise Refusal("muted")
    said, now = text.tidy(typed) if len(typed) <= text.MOST_TYPED else "", clock.now()
    if not text.is_visible(said) or len(said) > CHAT_CHARACTERS:
        raise Refusal("bad_request", f"A chat line has 1 to {CHAT_CHARACTERS} visible characters.")
    if _is_too_fast(table.pk, who.person.id, now):
        raise Refusal("rate_limited")
    said = word_filter.current().mask(said) if table.filters_words else said
    line = ChatLine.objects.create(table=table, player_id=who.person.id, text=said, at=now)
    events.notify(_frame(line.pk, who.person, said, now), table=table.pk)


def recent(table: int) -> list[frames.WireFrame]:
    lines = db.run(
        f"SELECT {people.COLUMNS}, c.id, text, at FROM table_chatline c JOIN table_player p ON p.id = c.player_id"
        f" {people.JOIN} WHERE c.table_id = %s ORDER BY c.id DESC LIMIT %s",
        *(table, table, RECENT_LINES),
    )
    return [_frame(line, people.read(who), said, at) for *who, line, said, at in reversed(lines)]


def erase(lines: QuerySet[ChatLine]) -> None:
    for table in set(lines.values_list("table", flat=True)):
        for line in lines.filter(table=table).order_by("-pk").values_list("pk", flat=True)[:RECENT_LINES]:
            events.notify(frames.wire(frames.ChatRemoved(line)), table=table)
    lines.delete()
