"""Who gets a socket when few are left. Some connections are kept for pages, and some for players who come back."""

import time
from collections.abc import Collection

from django.conf import settings

from table.config import logs
from table.live.sockets.viewer import Viewer

KEPT_SECONDS = 600
_left_at: dict[str | None, float] = {}  # by session, oldest first


def has_room(viewers: Collection[Viewer], session_key: str | None) -> bool:
    eighth = settings.MAX_CONNECTIONS // 8
    if len(viewers) >= settings.SOCKETS_PER_PROCESS:
        logs.advise("Sockets are being turned away. Raise SOCKETS_PER_PROCESS, or start another web process.")
        return False
    if len(viewers) < 6 * eighth:
        return True
    staying = sum(not viewer.gone for viewer in viewers)  # those being turned away take nobody's place
    if staying < (7 if _is_returning(viewers, session_key) else 6) * eighth:
        return True
    logs.advise("Sockets are being turned away, to stay within MAX_CONNECTIONS. Windows allows no more than 480.")
    return False


def _is_returning(viewers: Collection[Viewer], session_key: str | None) -> bool:
    """A phone that lost its signal is back before its old socket is known to be dead."""
    left_lately = session_key in _left_at and time.monotonic() - _left_at[session_key] < KEPT_SECONDS
    return left_lately or any(viewer.player and viewer.session_key == session_key for viewer in viewers)


def keep_place(viewer: Viewer) -> None:
    if viewer.player:
        _left_at.pop(viewer.session_key, None)
        _left_at[viewer.session_key] = time.monotonic()
        if len(_left_at) > min(settings.MAX_CONNECTIONS, settings.SOCKETS_PER_PROCESS):
            del _left_at[next(iter(_left_at))]
