"""Folders that take seconds to make, and that every worker of a run copies from."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

if "NATURAL_NINE_MADE_ONCE" not in os.environ:  # the workers inherit it
    os.environ["NATURAL_NINE_MADE_ONCE"] = tempfile.mkdtemp(prefix="natural-nine-made-once-")
    atexit.register(shutil.rmtree, os.environ["NATURAL_NINE_MADE_ONCE"], ignore_errors=True)


def made_once(make):
    """`make` is given a folder that does not exist yet, and fills it."""
    folder = Path(os.environ["NATURAL_NINE_MADE_ONCE"]) / make.__name__
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            make(unfinished := folder.with_suffix(f".{os.getpid()}"))
            unfinished.rename(folder)
    return folder
