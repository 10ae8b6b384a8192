"""Finished games, and ways to read their reports."""

import io
import re
from html import unescape

from openpyxl import load_workbook

from tests.support.heats import BANKER_WINS, Heats


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", re.sub(r"</?bdi[^>]*>", "", response.text))).split())


def sheets(response):
    book = load_workbook(io.BytesIO(response.content))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    return {sheet.title: list(sheet.values) for sheet in book}


def to_the_end(night):
    for _ in range(2000):
        night.table.look()
        if night.table.row.status == "finished":
            return
        night.table.casino.time.now = max(night.table.casino.time.now, night.table.next_look or 0)
    raise AssertionError("the game did not end")


def two_heats_and_a_final(casino, host, ann, *, before_the_end=lambda night: None):
    """Banker always wins. Host takes the first heat and Ann, who was last in it, the second and the final."""
    casino.stack(BANKER_WINS)
    night = Heats(casino, ann, "007", "1/2", host=host, teams=["Red", "=1+1"])
    for name, team in zip(("Host", "007", "Ann", "1/2"), ("Red", "Red", "=1+1", "=1+1"), strict=True):
        night.order("set_team", night[name], text=team)
    night.order("start")
    night.heat(Host=500, Ann=-100, **{"007": 300, "1/2": 100})
    night.heat(Ann=900, Host=400, **{"007": 200, "1/2": 100})
    night.order("finish")
    night.hand(Ann=600, Host=-100, **{"007": 20, "1/2": 20})
    before_the_end(night)
    to_the_end(night)
    return night
