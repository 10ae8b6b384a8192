"""`manage.py`, with its clock an hour back while the file that CLOCK_FILE names exists."""

# ruff: noqa: E402 - the later imports need Django to be set up

import os
import sys
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])

from table import cli

_real, _file = time.time_ns, Path(os.environ["CLOCK_FILE"])
time.time_ns = lambda: _real() - (3600 * 10**9 if _file.exists() else 0)
cli.main()
