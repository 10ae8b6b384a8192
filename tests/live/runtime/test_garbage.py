import asyncio
from types import SimpleNamespace

import pytest

from table.live.runtime import garbage


async def test_a_full_collection_comes_only_when_memory_has_grown_from_its_lowest(monkeypatch):
    # The reading after a collection is the 110.
    readings, collected_at, seen = iter([100, 130, 139, 141, 110, 150, 50, 69, 71, 50]), [], []

    def blocks():
        seen.append(next(readings, None))
        if seen[-1] is None:
            raise asyncio.CancelledError
        return seen[-1]

    collector = SimpleNamespace(freeze=int, set_threshold=max, collect=lambda: collected_at.append(seen[-1]))
    monkeypatch.setattr(garbage, "gc", collector)
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=blocks))
    monkeypatch.setattr(garbage, "LOOK_SECONDS", 0)
    with pytest.raises(asyncio.CancelledError):
        await garbage.collect_when_grown()
    assert collected_at == [141, 71]
