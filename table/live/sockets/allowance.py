"""What one person may ask of a table. A player's sockets at that table share one."""

from django.conf import settings

from table.live.runtime.bucket import Bucket

# For each command that the settings allow. By default that is 64 kB at once, and then 8 kB a second.
SNAPSHOT_BURST_BYTES, SNAPSHOT_RATE_BYTES = 1600, 400


class SocketAllowance:
    __slots__ = ("commands", "snapshot_bytes")

    def __init__(self) -> None:
        burst, rate = settings.COMMAND_BURST, settings.COMMANDS_PER_SECOND
        self.commands = Bucket(burst, rate)
        self.snapshot_bytes = Bucket(burst * SNAPSHOT_BURST_BYTES, rate * SNAPSHOT_RATE_BYTES)
