"""The listed guests that a host asks for: by name, by team, and by whether they have come."""

from typing import NamedTuple

from django.http import QueryDict

from table.models import Member, Table
from table.services.common import db, text


class Listed(NamedTuple):
    player: int
    name: str
    team: str
    admission: str
    card: str

    @property
    def has_come(self) -> bool:
        return self.admission == Member.Admission.INSIDE

    @property
    def is_removed(self) -> bool:
        return self.admission == Member.Admission.REMOVED


def everyone(table: Table) -> list[Listed]:
    sql = "SELECT player_id, nickname, team, admission, card FROM table_member WHERE table_id = %s AND on_list"
    rows = db.run(f"{sql} AND look <> ''", table.pk)  # a deleted account has no look
    names = dict(enumerate(table.teams))
    found = (Listed(player, name, names.get(team, ""), admission, card) for player, name, team, admission, card in rows)
    return sorted(found, key=lambda guest: text.unaccented(guest.name))


def matching(guests: list[Listed], query: QueryDict) -> list[Listed]:
    words = text.unaccented(query.get("q", "")[: text.MOST_TYPED_NAME]).replace(",", " ").split()
    team, admission = query.get("team"), query.get("show")
    return [
        guest
        for guest in guests
        if (not team or guest.team == team)
        and (not admission or guest.admission == admission)
        and all(word in text.unaccented(guest.name) for word in words)
    ]
