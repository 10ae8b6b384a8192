"""Finds the players whose phones have vanished. Behind a proxy, their sockets stay open for minutes.

They stop counting as present, so that nobody waits for them. They are not cut off, and count again once they are heard.
"""

import asyncio
import time

from table.live.sockets.admission import Admission
from table.live.sockets.viewer import Viewer

QUIET_SECONDS = 7
ANSWER_SECONDS = 6
ROUND_SECONDS = 1
SOCKETS_AT_ONCE = 100


class Liveness:
    def __init__(self, admission: Admission) -> None:
        self._admission = admission

    async def run(self) -> None:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            for hub in list(self._admission.hubs.values()):
                now = time.monotonic()
                viewers = [viewer for tabs in hub.tabs.values() for viewer in tabs if viewer.quiet_at <= now]
                for start in range(0, len(viewers), SOCKETS_AT_ONCE):
                    now = time.monotonic()
                    if sum(call(viewer, now) for viewer in viewers[start : start + SOCKETS_AT_ONCE]):
                        self._admission.report_soon(hub)
                    await asyncio.sleep(0)


def call(viewer: Viewer, now: float) -> bool:
    """Pings a socket that has gone quiet, and says whether its standing has changed."""
    if not viewer.pinger or viewer.gone:
        return False
    awaited = viewer.pinged_at > viewer.pinger.heard_at
    viewer.quiet_at = viewer.pinger.heard_at + QUIET_SECONDS
    if not awaited and now >= viewer.quiet_at:
        viewer.pinged_at = now
        viewer.pinger.ping()
    was, viewer.answering = viewer.answering, not (awaited and now - viewer.pinged_at >= ANSWER_SECONDS)
    return was != viewer.answering
