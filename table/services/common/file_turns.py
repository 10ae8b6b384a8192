"""Uploads are unpacked one at a time, so that the cap on one file's memory is the process's too."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MOST_IN_LINE = 4  # each holds one of the threads that make pages
_line, _turn = threading.Semaphore(MOST_IN_LINE), threading.Lock()


@contextmanager
def taken() -> Iterator[None]:
    if not _line.acquire(blocking=False):
        raise ValidationError(_("Too many files are arriving at once. Try again in a moment."))
    try:
        with _turn:
            yield
    finally:
        _line.release()
