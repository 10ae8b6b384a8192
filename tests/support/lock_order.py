"""Fails a test in which a transaction takes its locks out of the order in services/common/locks.py.

It runs on SQLite, which has no row locks, so it notes the rows that PostgreSQL would lock: those that are selected for
update, changed or deleted.
"""

import traceback
from contextlib import contextmanager

from django.db import connection
from django.db.models import QuerySet

from table.services.common import db

ORDER = ["table_houserules", "table_table", "table_player", "table_account"]
PUBLIC = "kind = 'player' AND house_id = (SELECT id FROM table_account WHERE kind = 'public_house')"


class LockOrder:
    def __init__(self, patch):
        self.faults, self._held, self._own, self._depth = [], [], set(), 0
        self._watch_transactions(patch)
        self._watch_selects(patch)
        self._watch_writes()

    def _take(self, table, key):
        lock = (ORDER.index(table), key)
        if not self._depth or lock in self._held or lock in self._own:
            return
        if self._held and lock < (last := max(self._held)):
            where = "".join(line for line in traceback.format_stack() if "/table/" in line)
            self.faults.append(f"{table} {key} was locked after {ORDER[last[0]]} {last[1]}\n{where}")
        self._held.append(lock)

    def _take_all(self, table, keys):
        if table == "table_account":
            sql = f"SELECT id FROM {table} WHERE {PUBLIC}"
            public = {key for (key,) in connection.connection.execute(sql)}
            keys = [key for key in keys if key in public]
        for key in keys if table in ORDER else ():
            self._take(table, key)

    def _watch_transactions(self, patch):
        writing = db.writing

        @contextmanager
        def counted():
            if not self._depth:
                self._held, self._own = [], set()
            self._depth += 1
            try:
                with writing():
                    yield
            finally:
                self._depth -= 1

        patch.setattr(db, "writing", counted)

    def _watch_selects(self, patch):
        run, fetch = db.run, QuerySet._fetch_all

        def watched_run(sql, *values, lock=False):
            found = run(sql, *values, lock=lock)
            if lock:
                self._take_all(sql.split(" FROM ")[1].split()[0], [row[0] for row in found])
            return found

        def watched_fetch(found):
            fetch(found)
            if found.query.select_for_update and not found.query.select_for_update_skip_locked:
                self._take_all(found.model._meta.db_table, [row.pk for row in found._result_cache])

        patch.setattr(db, "run", watched_run)
        patch.setattr(QuerySet, "_fetch_all", watched_fetch)

    def _watch_writes(self):
        """The triggers go when the test's transaction is rolled back."""
        connection.ensure_connection()
        raw = connection.connection
        raw.create_function("took", 2, self._take)
        raw.create_function("made", 2, lambda table, key: self._own.add((ORDER.index(table), key)))
        for table in ORDER:
            only = f"WHEN {PUBLIC.replace('kind', 'old.kind', 1).replace('house_id', 'old.house_id', 1)}"
            for event in ("UPDATE", "DELETE"):
                raw.execute(
                    f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_{event} BEFORE {event} ON {table}"
                    f" {only if table == 'table_account' else ''} BEGIN SELECT took('{table}', old.id); END"
                )
            raw.execute(
                f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_made AFTER INSERT ON {table}"
                f" BEGIN SELECT made('{table}', new.id); END"
            )
