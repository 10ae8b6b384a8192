"""Whom a round's Ready still waits for. It is asked after every batch of Readys, so it stops at the first it finds."""

from table.game.deadlines import SKEW_MS
from table.models import Table
from table.services.common import clock, db
from table.services.status import presence


def _unready(table: Table, round_id: int) -> str:
    """Each test is a subquery for one value, which no planner turns into a read of the whole round."""
    watches = presence.watch_ids(table.pk)
    ready = f"SELECT ready FROM table_wager w WHERE w.player_id = v.player_id AND w.round_id = {round_id:d}"
    sql = f"SELECT v.player_id FROM table_visit v WHERE watch_id {db.among(watches)} AND NOT COALESCE(({ready}), false)"
    if not table.is_private:
        return sql
    member = f"FROM table_member m WHERE m.player_id = v.player_id AND m.table_id = {table.pk:d}"
    return f"{sql} AND COALESCE((SELECT playing AND NOT sits_out {member}), true)"


def unready(table: Table, round_id: int) -> set[int]:
    return {player for (player,) in db.select(_unready(table, round_id))}


def everyone_is_ready(table: Table, round_id: int, recent_rounds: list[int], arrived_since: int) -> bool:
    """Of those who have bet lately or have just arrived; and somebody has a stake."""
    # A later arrival is an old one, from before the clock went back.
    new = f"arrived_at BETWEEN {arrived_since:d} AND {clock.now() + SKEW_MS:d}"
    staked = f"FROM table_wager w WHERE w.player_id = v.player_id AND w.round_id {db.among(recent_rounds)}"
    if db.select(f"{_unready(table, round_id)} AND ({new} OR (SELECT MAX(staked) {staked}) > 0) LIMIT 1"):
        return False
    return bool(db.select(f"SELECT 1 FROM table_wager WHERE round_id = {round_id:d} AND staked > 0 LIMIT 1"))
