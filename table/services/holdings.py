"""Reads who people are and what they hold at a table, for the gate to decide what is shown."""

from collections.abc import Sequence
from typing import Any

import msgspec

from table.game import gate
from table.game.frames import parts
from table.game.state import Person
from table.game.terms import Stakes
from table.models import Player, Table
from table.services import db

_read_stakes = msgspec.json.Decoder(Stakes).decode


def game_at(table_id: int) -> tuple[Table, parts.PublicState]:
    table = Table.objects.get(pk=table_id)
    return table, table.public_state()


def of(table: Table, game: parts.PublicState, players: Sequence[int]) -> list[gate.Holding]:
    """In the order given."""
    rows = db.select(
        "SELECT p.id, nickname, colour, way, a.balance, w.stakes FROM table_player p"
        f" JOIN table_account a ON a.player_id = p.id AND a.house_id + 0 = {table.house_id:d}"
        f" LEFT JOIN table_wager w ON w.player_id = p.id AND w.round_id = {game.round.id if game.round else 0:d}"
        f" WHERE p.id {db.among(players)}"
    )
    found = {
        player: gate.Holding(Person(player, nickname, colour, bool(way)), balance, _read_stakes(stakes or "{}"))
        for player, nickname, colour, way, balance, stakes in rows
    }
    return [found[player] for player in players if player in found]


def wagers(game: parts.PublicState) -> list[gate.Staked]:
    which = f"round_id = {game.round.id if game.round else 0:d}"
    rows = db.select(f"SELECT player_id, stakes, ready FROM table_wager WHERE {which} ORDER BY id")
    return [gate.Staked(player, _read_stakes(stakes), ready) for player, stakes, ready in rows]


def use_todays_names(stored: Any) -> None:
    if players := gate.players_in(stored):
        gate.rename(stored, {pk: player.person for pk, player in Player.objects.in_bulk(players).items()})
