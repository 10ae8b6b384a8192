"""A result that an earlier release stored has a report too."""

import json
import sqlite3
from contextlib import closing

from tests.released import evening
from tests.released.test_compatibility import RELEASED, returning
from tests.support.processes import ROOT


def test_a_party_that_532f6c1_stored_has_a_report(tmp_path):
    release = RELEASED / "532f6c1"
    with evening.site_of(tmp_path, ROOT) as site:
        with closing(sqlite3.connect(site.data / "natural-nine.sqlite3")) as database:
            database.executescript((release / "database.sql").read_text(encoding="utf-8"))
            [(slug,)] = database.execute("SELECT slug FROM table_table t JOIN table_tournament ON table_id = t.id")
        server = site.serve()
        ann = returning(server, next(iter(json.loads((release / "sessions.json").read_text()).values())))
        page = ann.get(f"/t/{slug}/results/1/").text
        for told in ("shared first place", "1st of 4", "Biggest win", "Every round checks", "<td>1,530</td>"):
            assert told in page
        assert "Traceback" not in server.log, server.log
