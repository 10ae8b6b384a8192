"""A real installation whose clock a test moves."""

import sys
import time
from pathlib import Path

from tests.support.processes import Site


class MovedSite(Site):
    def __init__(self, folder, **settings):
        self._clock, self.ahead_ms = Path(folder) / "clock", 0
        program = (sys.executable, Path(__file__).with_name("moved_server.py"))
        super().__init__(folder, program, CLOCK_FILE=self._clock, **settings)

    @property
    def now(self):
        return time.time_ns() // 10**6 + self.ahead_ms

    def move_to(self, moment):
        self.ahead_ms += moment - self.now
        (fresh := self._clock.with_suffix(".new")).write_text(str(self.ahead_ms))
        fresh.replace(self._clock)
