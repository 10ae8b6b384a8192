"""A token bucket."""

import time


class Bucket:
    __slots__ = ("_filled_at", "_per_second", "_size", "_tokens")

    def __init__(self, size: float, per_second: float) -> None:
        self._size = self._tokens = size
        self._per_second = per_second
        self._filled_at = time.monotonic()

    def _fill(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._size, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now

    def take(self, tokens: float = 1) -> bool:
        self._fill()
        if self._tokens < tokens:
            return False
        self._tokens -= tokens
        return True

    def borrow(self, tokens: float) -> float:
        """Takes them anyway, and returns the seconds until they will have been earned."""
        self._fill()
        self._tokens -= tokens
        return max(-self._tokens / self._per_second, 0)
