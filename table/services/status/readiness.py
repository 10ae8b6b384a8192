"""Whom a round's Ready still waits for. It is asked after every batch of Readys, so it stops at the first it finds."""

from collections.abc import Collection

from table.game.deadlines import SKEW_MS
from table.models import Table
from table.services.common import clock, db
from table.services.status import presence

FIRST_FEW = 50


def _unready(table: Table, round_id: int) -> tuple[str, list[object]]:
    """SQL and its values. Each test is a subquery for one value, which no planner turns into a read of the round."""
    ready = "SELECT ready FROM table_wager w WHERE w.player_id = v.player_id AND w.round_id = %s"
    sql = f"SELECT v.player_id FROM table_visit v WHERE watch_id IN %s AND NOT COALESCE(({ready}), false)"
    values: list[object] = [presence.watch_ids(table.pk), round_id]
    if not table.is_private:
        return sql, values
    member = "FROM table_member m WHERE m.player_id = v.player_id AND m.table_id = %s"
    return f"{sql} AND COALESCE((SELECT playing AND NOT sits_out {member}), true)", [*values, table.pk]


def waits_for_any(table: Table, round_id: int, players: Collection[int]) -> bool:
    """In a crowd, the first few usually settle it."""
    sql, values = _unready(table, round_id)
    first = db.run(f"{sql} LIMIT %s", *values, FIRST_FEW)
    if any(player in players for (player,) in first):
        return True
    return len(first) == FIRST_FEW and any(player in players for (player,) in db.run(sql, *values))


def everyone_is_ready(table: Table, round_id: int, recent_rounds: list[int], arrived_since: int) -> bool:
    """Of those who have bet lately or have just arrived; and somebody has a stake."""
    sql, values = _unready(table, round_id)
    new = (arrived_since, clock.now() + SKEW_MS)  # a later arrival is an old one, from before the clock went back
    staked = "SELECT MAX(staked) FROM table_wager w WHERE w.player_id = v.player_id AND w.round_id IN %s"
    if db.run(f"{sql} AND (arrived_at BETWEEN %s AND %s OR ({staked}) > 0) LIMIT 1", *values, *new, recent_rounds):
        return False
    return bool(db.run("SELECT 1 FROM table_wager WHERE round_id = %s AND staked > 0 LIMIT 1", round_id))
