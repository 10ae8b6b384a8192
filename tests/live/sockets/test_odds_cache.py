import asyncio
import threading
from unittest.mock import Mock

from table.live.runtime import watchdog
from table.live.sockets import odds
from table.services.common import faults


async def test_a_queue_for_the_odds_does_not_show_the_table_as_stopped(monkeypatch):
    its_turn, answered = threading.Event(), asyncio.Event()
    monkeypatch.setattr(watchdog, "STALLED_SECONDS", 0)
    monkeypatch.setattr(faults, "_logged", set())
    monkeypatch.setattr(odds.odds, "at", lambda _: its_turn.wait(10) and None)
    hub, viewer = Mock(table=7, seq=1), Mock()
    viewer.wire.write = lambda _: answered.set()
    odds.OddsCache().ask(hub, viewer)
    for _ in range(5):  # turns of the loop, in which the watchdog's timer falls due
        await asyncio.sleep(0)
    shown = faults.stopping(hub.table)
    its_turn.set()
    await answered.wait()
    assert shown is None
