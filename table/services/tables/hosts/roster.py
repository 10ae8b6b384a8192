"""The list of members that a host sees."""

from table.game import frames
from table.game.state import Frame
from table.services.common import db
from table.services.status import holdings, presence, standings


def of_table(table_id: int) -> list[Frame]:
    """In the order in which they came. Chips are those of the standings, so they tell nothing of a sealed stake."""
    with db.reading():
        table, game = holdings.game_at(table_id)
        rows = {row.player: row for row in standings.rows_of(table, game).rows}
        there = set(presence.visits(table_id).values_list("player", flat=True))
        members = list(table.members.filter(removed=False).order_by("pk"))
    return [
        {
            **frames.plain(row),
            "here": row.player in there or row.computer,
            "sits_out": member.sits_out,
            "may_admit": game.may_admit(row.player),
            "may_rebuy": game.may_be_granted_rebuy(row.player),
        }
        for member in members
        if (row := rows.get(member.player_id))
    ]
