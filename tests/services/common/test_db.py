import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import OperationalError

from table.services.common import db, faults


class WatchedLock:
    def __init__(self):
        self._lock, self.arrivals = threading.RLock(), threading.Semaphore(0)

    def __enter__(self):
        self.arrivals.release()
        self._lock.acquire()

    def __exit__(self, *_):
        self._lock.release()


def take_a_turn():
    with db._sqlite_turn():
        return "written"


@pytest.mark.parametrize(("cause", "shared"), [(faults.SQLITE_LOCKED, True), ("no such table: t", False)])
def test_writers_in_the_queue_give_up_with_one_that_another_program_locked_out(monkeypatch, cause, shared):
    monkeypatch.setattr(db, "_sqlite_writer", lock := WatchedLock())
    with ThreadPoolExecutor(2) as threads, suppress(OperationalError), db._sqlite_turn():
        queued = [threads.submit(take_a_turn) for _ in range(2)]
        assert all(lock.arrivals.acquire(timeout=10) for _ in range(3))
        raise OperationalError(cause)
    assert [str(turn.exception() or turn.result()) for turn in queued] == [cause if shared else "written"] * 2
    assert take_a_turn() == "written"


def test_a_collection_of_any_size_is_one_parameter(casino):
    ann, bo = casino.join("Ann", "'); --")
    sql = "SELECT id FROM table_player WHERE id IN %s AND nickname IN %s ORDER BY id"
    assert db.run(sql, range(100_000), {"Ann", "'); --"}) == [(ann.pk,), (bo.pk,)]
    assert db.run(sql, [], ["Ann"]) == []
