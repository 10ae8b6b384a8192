"""Makes a release's fixtures: python -m tests.released.record CHECKOUT FOLDER"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.released import evening
from tests.released.shapes import fields_of


def telling(frames):
    """Only the frames that show a field which no earlier one did."""
    seen = set()
    for frame in frames:
        if not fields_of(frame) <= seen:
            seen |= fields_of(frame)
            yield frame


async def record(checkout, folder):
    with tempfile.TemporaryDirectory() as scratch, evening.site_of(scratch, checkout) as site:
        server = site.serve()
        people, clients = await evening.play(server)
        server.kill()
        frames = telling(frame for client in clients for frame in client.frames)
        (folder / "frames.jsonl").write_text("".join(json.dumps(frame) + "\n" for frame in frames))
        sessions = {who.nickname: next(c.value for c in who.jar if c.name == "sessionid") for who in people}
        (folder / "sessions.json").write_text(json.dumps(sessions) + "\n")
        with closing(sqlite3.connect(site.data / "natural-nine.sqlite3")) as database:
            database.executescript(
                "DELETE FROM table_visit; DELETE FROM table_watch; DELETE FROM table_dealer;"  # they name this machine
                "UPDATE table_table SET dealer = 'gone' WHERE dealer != '';"
                "UPDATE django_session SET expire_date = '2999-01-01 00:00:00';"
            )
            (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(record(*(Path(argument).resolve() for argument in sys.argv[1:])))
