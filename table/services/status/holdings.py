"""Reads who people are and what they hold at a table, for the gate to decide what is shown."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from table.game import gate
from table.game.frames import parts
from table.game.readout import Readout
from table.game.state import Person
from table.game.terms import Stakes
from table.models import Table
from table.services.common import db

_read_stakes = msgspec.json.Decoder(Stakes).decode


def game_at(table_id: int) -> tuple[Table, Readout]:
    [table] = db.load(Table, "id = %s", table_id)
    return table, table.readout()


def of(table: Table, game: parts.PublicState, players: Sequence[int]) -> list[gate.Holding]:
    """In the order given."""
    if not players:
        return []
    held = db.run(
        "SELECT p.id, nickname, colour, way, a.balance, w.stakes FROM table_player p"
        " JOIN table_account a ON a.player_id = p.id AND a.house_id + 0 = %s"
        " LEFT JOIN table_wager w ON w.player_id = p.id AND w.round_id = %s"
        " WHERE p.id IN %s",
        table.house_id,
        game.round.id if game.round else 0,
        players,
    )
    found = {
        player: gate.Holding(Person(player, nickname, colour, bool(way)), balance, _read_stakes(stakes or "{}"))
        for player, nickname, colour, way, balance, stakes in held
    }
    return [found[player] for player in players if player in found]


def wagers(game: parts.PublicState) -> list[gate.Staked]:
    sql = "SELECT player_id, stakes, ready FROM table_wager WHERE round_id = %s ORDER BY id"
    staked = db.run(sql, game.round.id if game.round else 0)
    return [gate.Staked(player, _read_stakes(stakes), ready) for player, stakes, ready in staked]


def people(players: Iterable[int]) -> dict[int, Person]:
    found = db.run("SELECT id, nickname, colour, way FROM table_player WHERE id IN %s", players)
    return {player: Person(player, nickname, colour, bool(way)) for player, nickname, colour, way in found}


def use_todays_names(stored: Any) -> None:
    if players := gate.players_in(stored):
        gate.rename(stored, people(players))
