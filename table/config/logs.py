"""Keeps secrets out of the log, and puts advice about the set-up into it."""

import logging
import re
import time

ADVICE_SECONDS = 60
_advised: dict[str, float] = {}
_SECRET_PATH = re.compile(
    r"(/(?:i|back|card|stream|me|calendar|admin/setup)/|\?card=|/api/webhooks/\d+/|(?-i:/services/T\w+/B\w+/))[^/\s]+",
    re.IGNORECASE,
)


def without_secrets(line: str) -> str:
    return _SECRET_PATH.sub(r"\1…", line)


class HideSecretPaths(logging.Filter):
    """Django logs the path of a request that failed, and some paths are keys."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = without_secrets(record.getMessage()), None
        return True


def advise(advice: str, *sent: str) -> None:
    """Anyone can provoke this, so each advice is given once a minute, and what they `sent` is cut short and quoted."""
    if time.monotonic() >= _advised.get(advice, 0):
        _advised[advice] = time.monotonic() + ADVICE_SECONDS
        logging.getLogger("table.setup").warning(advice, *(ascii(text[:100]) for text in sent))
