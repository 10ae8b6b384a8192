"""The two addresses that take a file. The server and the pages both ask here."""

import re

MEGABYTE = 1024 * 1024
MOST_FILE_BYTES = 10 * MEGABYTE
MOST_BODY_BYTES = MOST_FILE_BYTES + 64 * 1024  # with the rest of the form
_PATH = re.compile(r"/t/([\w-]+)/(?:guests|pictures)/", re.ASCII)


def table_of(method: str, path: str) -> str | None:
    """The slug of the table that this request may send a file to."""
    return found[1] if method == "POST" and (found := _PATH.fullmatch(path)) else None
