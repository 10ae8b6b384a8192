"""Reads who people are and what they hold at a table, for the gate to decide what is shown."""

from collections.abc import Sequence
from typing import Any

import msgspec

from table.game import gate
from table.game.frames import parts
from table.game.readout import Readout
from table.game.terms import Stakes
from table.models import Table
from table.services.common import db
from table.services.identity import people

_read_stakes = msgspec.json.Decoder(Stakes).decode


def game_at(table_id: int) -> tuple[Table, Readout]:
    [table] = db.load(Table, "id = %s", table_id)
    return table, table.readout()


def of(table: Table, game: parts.PublicState, players: Sequence[int]) -> list[gate.Holding]:
    """In the order given."""
    if not players:
        return []
    held = db.run(
        f"SELECT {people.COLUMNS}, a.balance, w.stakes FROM table_player p {people.JOIN}"
        " JOIN table_account a ON a.player_id = p.id AND a.house_id + 0 = %s"
        " LEFT JOIN table_wager w ON w.player_id = p.id AND w.round_id = %s"
        " WHERE p.id IN %s",
        *(table.pk, table.house_id, game.round.id if game.round else 0, players),
    )
    found = {
        who[0]: gate.Holding(people.read(who), balance, _read_stakes(stakes or "{}")) for *who, balance, stakes in held
    }
    return [found[player] for player in players if player in found]


def wagers(game: parts.PublicState) -> list[gate.Staked]:
    sql = "SELECT player_id, stakes, ready FROM table_wager WHERE round_id = %s ORDER BY id"
    staked = db.run(sql, game.round.id if game.round else 0)
    return [gate.Staked(player, _read_stakes(stakes), ready) for player, stakes, ready in staked]


def use_todays_names(table: int, stored: Any) -> None:
    if players := gate.players_in(stored):
        gate.rename(stored, people.at(table, players))
