"""The lists of people that a host sees."""

from table.game import frames, gate
from table.game.frames import parts
from table.game.state import Frame
from table.models import Member, Table
from table.services.common import db
from table.services.status import holdings, presence, standings
from table.services.tables.members import place_requests

MOST_REMOVED = 1000


def of_table(table_id: int) -> list[Frame]:
    """In the order in which they came. Chips are those of the standings, so they tell nothing of a sealed stake."""
    with db.reading():
        table, game = holdings.game_at(table_id)
        rows = {row.player: row for row in standings.rows_of(table, game).rows}
        there = set(presence.visits(table_id).values_list("player", flat=True))
        members = list(table.members.inside().order_by("pk"))
    return [
        {
            **frames.plain(row),
            "here": row.player in there or row.computer,
            "sits_out": member.sits_out,
            "may_admit": not member.sits_out and game.may_admit(row.player),
            "may_rebuy": game.may_be_granted_rebuy(row.player),
        }
        for member in members
        if (row := rows.get(member.player_id))
    ]


def at_the_door(table: Table) -> Frame:
    """Who waits to come in, who asks for a place, and who was removed most recently. Only hosts see these names."""

    def named(member: Member) -> Frame:
        return dict(frames.plain(parts.Named(*gate.person(member.person))))

    with db.reading():
        members = table.members.undeleted().select_related("player").order_by("pk")
        requests = list(place_requests.pending(table).select_related("member__player").order_by("pk"))
        there = set(
            presence.visits(table.pk)
            .filter(player__in=[each.member.player_id for each in requests])
            .values_list("player", flat=True)
        )
        return {
            "waiting": [named(member) for member in members.filter(admission=Member.Admission.WAITING)],
            "removed": [
                named(member) for member in members.filter(admission=Member.Admission.REMOVED).reverse()[:MOST_REMOVED]
            ],
            "requests": [
                {
                    **named(each.member),
                    "request": each.pk,
                    "number": each.number,
                    "here": each.member.player_id in there,
                }
                for each in requests
            ],
        }
