"""`manage.py` on a clock that is ahead by the milliseconds in CLOCK_FILE, and with its webhooks sent to CHAT_MOCK."""

# ruff: noqa: E402 - the later imports need the path

import os
import sys
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])

from table import cli
from table.services.clubs import webhooks

_real, _file = time.time_ns, Path(os.environ["CLOCK_FILE"])
time.time_ns = lambda: _real() + (int(_file.read_text()) * 10**6 if _file.exists() else 0)
for _name, _service in webhooks.SERVICES.items():
    webhooks.SERVICES[_name] = _service._replace(origin=os.environ.get("CHAT_MOCK", "http://127.0.0.1:9"))
cli.main()
