"""The one order of locks: the hosting rules, then tables, then players, then public accounts, each kind by id.

A private table's accounts and any table's bank go with that table's lock. tests/support/lock_order.py fails a test that
takes them in another order.
"""

from collections.abc import Iterable

from table.services.common import db


def tables(ids: Iterable[int]) -> None:
    db.run("SELECT id FROM table_table WHERE id IN %s ORDER BY id", ids, lock=True)


def players(ids: Iterable[int]) -> None:
    db.run("SELECT id FROM table_player WHERE id IN %s ORDER BY id", ids, lock=True)


def player_and_tables(player: int, others: Iterable[int] = ()) -> None:
    """For a change to a player that reaches their private tables, and perhaps `others`."""
    sql = "SELECT table_id, player_id, on_list FROM table_member WHERE player_id = %s OR owner_id = %s"
    own = db.run(sql, player, player)
    tables({*(table for table, _, _ in own), *others})
    players({player, *(listed for _, listed, on_list in own if on_list)})  # a list's players hold its real names
