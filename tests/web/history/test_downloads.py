"""Long downloads, in pages of two rows, while play goes on."""

import csv
from decimal import Decimal

import pytest
from django.db import OperationalError, connection

from table.services.common import paging
from table.services.identity import access
from table.services.tables import invitations
from table.web.shared import spreadsheet


@pytest.fixture
def party(casino, client):
    host, friend = casino.join("Host", "=Friend")
    table = casino.at(invitations.host_table(host, name="Party", format="party", tournament_rounds=20))
    invitations.enrol(table.pk, friend)
    table.do(host, "host", action="start")
    session = client.session
    session.update({access.PLAYER: host.pk, access.PLAYER_HASH: host.get_session_auth_hash()})
    session.save()
    for _ in range(4):
        table.until("betting")
        table.bet(host, player=20)
    return table


@pytest.fixture(params=["log", "history"])
def path(request, party):
    return f"/t/{party.slug}/log.csv" if request.param == "log" else "/history.csv"


def in_small_pages(monkeypatch):
    monkeypatch.setattr(spreadsheet, "ROWS_PER_CHUNK", 2)
    monkeypatch.setattr(paging, "ROWS_PER_PAGE", 2)


def test_a_streamed_file_is_the_books_as_they_stood_at_its_start(party, path, client, monkeypatch):
    whole, host = client.get(path).content, party.row.host
    before_the_sealed_bet = party.chips(host) + 20
    in_small_pages(monkeypatch)
    chunks = client.get(path).streaming_content
    start = next(chunks) + next(chunks)
    party.until("result")
    party.until("result")
    assert start + b"".join(chunks) == whole
    if "log" in path:
        rows = csv.DictReader(whole.decode("utf-8-sig").splitlines())
        assert sum(Decimal(row["chips"]) for row in rows if row["nickname"] == "Host") == before_the_sealed_bet


def test_a_file_that_fails_midway_says_so_and_raises(party, client, monkeypatch):
    def fail(*_):
        raise OperationalError

    in_small_pages(monkeypatch)
    chunks, received = client.get(f"/t/{party.slug}/log.csv").streaming_content, []
    with connection.execute_wrapper(fail), pytest.raises(OperationalError):
        received.extend(chunks)
    assert received[-1].startswith(b'"ERROR: this file is incomplete')


@pytest.mark.parametrize("name", ["x;=1+1;", 'x;"=1+1;', "x; @a;-b", ";＝1", "x,=1,", "a\t+1"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_cell_is_a_formula_whatever_the_separator(name, separator):
    text = spreadsheet.download("x.csv", ["a", "b", "c"], [(1, name, "no")]).content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=＝+-@"))] == []
