"""Names at a private table. One need only be free there, which is checked under the table's lock."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Member, Table
from table.services.common import db, text
from table.services.identity import friendly_names, look_alikes, word_filter

MOST_NAMESAKES = 50


def columns(nickname: str) -> dict[str, str]:
    looks = look_alikes.of(nickname)
    return {"nickname": nickname, "look": looks.as_written, "caseless_look": looks.in_any_case}


def bearers(table: Table, nickname: str) -> list[Member]:
    """Whoever has that name or one that looks like it, the very name first. A removed member keeps theirs."""
    ids = " UNION ".join(
        f"SELECT id FROM table_member WHERE table_id = %s AND {look} = %s" for look in ("look", "caseless_look")
    )
    looks = look_alikes.of(nickname)
    found = db.load(Member, f"id IN ({ids})", table.pk, looks.as_written, table.pk, looks.in_any_case)
    return sorted(found, key=lambda member: text.fold(member.nickname) != text.fold(nickname))


def is_free(table: Table, nickname: str, player: int = 0) -> bool:
    return all(member.player_id == player for member in bearers(table, nickname))


def check(table: Table, nickname: str, player: int = 0) -> None:
    """`nickname` has been cleaned."""
    if table.filters_words:
        word_filter.check_name(nickname)
    if not is_free(table, nickname, player):
        raise ValidationError(_("Someone at this table has that name. Try another."), code="taken")


def friendly(table: Table) -> str:
    return friendly_names.suggest(lambda name: is_free(table, name))


def nearest(table: Table, wanted: str, player: int = 0) -> str:
    """For someone who is not there to be asked: their own name, that name with a number, or else a friendly one."""
    if table.filters_words and word_filter.current().refuses(wanted):
        return friendly(table)
    endings = ("", *(f" {number}" for number in range(2, MOST_NAMESAKES)))
    numbered = (wanted[: text.NICKNAME_CHARACTERS - len(ending)].rstrip() + ending for ending in endings)
    return next((name for name in numbered if is_free(table, name, player)), None) or friendly(table)
