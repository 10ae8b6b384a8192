"""Shares out a fixed number of bytes among all the uploads that this process holds, whoever sends them."""

from collections.abc import Callable

from table.config import uploads

MOST_BYTES = 48 * uploads.MEGABYTE


class Upload:
    def __init__(self, refuse: Callable[[], None]) -> None:
        self.refuse = refuse
        self.is_whole = False


class UploadRoom:
    """It counts what has arrived, so a promised length takes no room, and a stalled upload gives way to a later one."""

    def __init__(self) -> None:
        self._held: dict[Upload, int] = {}  # the oldest first
        self._total = 0

    def take(self, upload: Upload, size: int) -> None:
        """It may refuse this upload, or older ones."""
        self._held[upload] = self._held.get(upload, 0) + size
        self._total += size
        while self._total > MOST_BYTES:
            oldest = next(each for each in self._held if not each.is_whole)
            self.release(oldest)
            oldest.refuse()

    def release(self, upload: Upload) -> None:
        self._total -= self._held.pop(upload, 0)
