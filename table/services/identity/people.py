"""How people appear at one table. At a private table they have names of its own."""

from collections.abc import Iterable, Sequence
from typing import Any

from table.game.gate import FORMER_PLAYER
from table.game.state import Person
from table.services.common import db

# SQL about `table_player p`, for `read`. The join takes the table's id.
JOIN = "LEFT JOIN table_member m ON m.table_id = %s AND m.player_id = p.id"
_COLUMNS = "p.id, {}, COALESCE(m.colour, p.colour), p.way, m.team"
_NAME = "COALESCE(m.nickname, p.nickname)"
COLUMNS = _COLUMNS.format(f"CASE WHEN m.admission <> 'inside' THEN '{FORMER_PLAYER}' ELSE {_NAME} END")


def read(columns: Sequence[Any]) -> Person:
    player, nickname, colour, way, team = columns
    return Person(player, nickname, colour, bool(way), team)


def at(table: int, players: Iterable[int], *, removed_too: bool = False) -> dict[int, Person]:
    """Someone who was removed has a dash for a name, except in a record that asks for it."""
    columns = _COLUMNS.format(_NAME) if removed_too else COLUMNS
    return {
        row[0]: read(row)
        for row in db.run(f"SELECT {columns} FROM table_player p {JOIN} WHERE p.id IN %s", table, players)
    }
