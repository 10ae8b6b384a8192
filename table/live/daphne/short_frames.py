"""Reads the websocket frames that clients nearly always send, much faster than Autobahn's general parser.

It saves a sixth of the server's CPU time for a bet in a burst: 0.37 ms against 0.44 with Autobahn 26.11 alone. Two
servers on SQLite, one with it and one without, took turns at 57 bursts of 500 bets, as in the `bursts` benchmark.
Delete it if that falls below a tenth.
"""

TEXT, PONG = 0x81, 0x8A  # final frames, with no extension's bits
_MASKED, _TWO_BYTE_LENGTH = 0x80, 126
LONGEST = 512


def split(data: bytes) -> tuple[list[bytes | None], bytes]:
    """The whole ASCII texts and empty pongs (as None) that `data` starts with, and the rest.

    It judges nothing: whatever is partial, long, unusual or wrong is in the rest, for the full parser.
    """
    found: list[bytes | None] = []
    at = 0
    while len(data) - at >= 6 and data[at + 1] & _MASKED:
        kind, size, mask_at = data[at], data[at + 1] - _MASKED, at + 2
        if size >= _TWO_BYTE_LENGTH:
            long_size = int.from_bytes(data[mask_at : mask_at + 2])
            if size > _TWO_BYTE_LENGTH or not _TWO_BYTE_LENGTH <= long_size <= LONGEST:
                break
            size, mask_at = long_size, mask_at + 2
        start, end = mask_at + 4, mask_at + 4 + size
        if end > len(data) or not (kind == TEXT or (kind == PONG and not size)):
            break
        mask = (data[mask_at:start] * (size // 4 + 1))[:size]
        payload = (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
        if not payload.isascii():
            break
        found.append(payload if kind == TEXT else None)
        at = end
    return found, data[at:]
