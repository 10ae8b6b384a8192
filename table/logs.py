"""Keeps secrets out of the log."""

import logging
import re

_SECRET_PATH = re.compile(r"(/i/|/back/|/admin/setup/)[^/\s]+")


class HideSecretPaths(logging.Filter):
    """Django logs the path of a request that failed, and three kinds of path are keys."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET_PATH.sub(r"\1…", record.getMessage()), None
        return True
