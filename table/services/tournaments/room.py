"""What a format asks of the table's members between hands."""

from collections.abc import Sequence
from functools import cached_property

from table.game.formats.base import HeatRow
from table.models import Account, Heat, Table
from table.services.common import clock, db
from table.services.status import presence


class TableRoom:
    """For one transaction."""

    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def _members(self) -> list[tuple[int, bool, int | None, str]]:
        return db.run(
            "SELECT m.player_id, playing AND NOT sits_out, team, p.way FROM table_member m"
            " JOIN table_player p ON p.id = m.player_id JOIN table_player o ON o.id = m.owner_id"
            " WHERE table_id = %s AND admission = 'inside' AND NOT p.banned AND NOT o.banned ORDER BY m.id",
            self._table.pk,
        )

    def staying(self) -> dict[int, int | None]:
        return {player: team for player, _, team, _ in self._members}

    def playing(self) -> list[int]:
        return [player for player, plays, *_ in self._members if plays]

    def present(self) -> list[int]:
        there = set(presence.visits(self._table.pk).values_list("player", flat=True))
        return [player for player, plays, _, way in self._members if plays and (way or player in there)]

    def balances(self) -> dict[int, int]:
        accounts = Account.objects.filter(house=self._table.house_id).values_list("player", "balance")
        playing = set(self.playing())
        return {player: balance for player, balance in accounts if player in playing}

    def waits_to_play(self) -> bool:
        return self._table.status == Table.Status.OPEN and presence.is_watched(self._table.pk)

    def keep_heat(self, number: int, last_round: int, rows: Sequence[HeatRow]) -> None:
        heat = {"table_id": self._table.pk, "game": self._table.tournament_number, "number": number}
        db.insert(Heat, [heat | {"last_round": last_round, "ended_at": clock.now(), "places": rows}])
