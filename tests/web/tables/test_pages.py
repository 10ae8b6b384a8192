import csv
import io
import re

import pytest

from table.models import Table
from table.rules import odds, proof
from table.services.tables import invitations

MARKUP = "<img src=x onerror=go()>"


def read_csv(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_every_page_keeps_markup_as_text_and_has_no_inline_script(casino, joined):
    browser = joined(MARKUP)
    table = casino.at(invitations.host_table(browser.player, name=MARKUP))
    for felt in (table, casino.table()):
        opened = felt.until("betting")
        felt.bet(browser.player, banker=10)
        felt.until("result")
    paths = [
        "/",
        "/history/",
        "/leaderboard/",
        "/account/",
        "/host/",
        "/how-to-play/",
        "/code/",
        "/sign-in/",
        "/nowhere",
    ]
    paths += [f"/t/{table.slug}/", f"/t/{table.slug}/tv/", f"/rounds/{opened['round']}/", f"/shoes/{opened['shoe']}/"]
    for path in paths:
        page = browser.get(path)
        assert page.status_code == (404 if path == "/nowhere" else 200), path
        assert MARKUP not in page.text
        assert re.findall(r"<script(?![^>]* src=)|<style| style=", page.text) == []
        assert "script-src 'self'" in page["Content-Security-Policy"]
        assert "unsafe" not in page["Content-Security-Policy"]
    assert proof.check(browser.get(f"/api/shoes/{opened['shoe']}/").json()) == []


def test_history_pages_back_and_its_csv_adds_up_to_the_balance(casino, joined, monkeypatch):
    monkeypatch.setattr("table.web.history.history_page.PAGE_ROWS", 2)
    browser, table = joined("Ann"), casino.table()
    for _ in range(3):
        table.until("betting")
        table.bet(browser.player, banker=7, tie=1)
        table.until("result")
    page = browser.get("/history/")
    assert len(page.context["chart"].lines[0].points.split()) == 4
    assert len(browser.get(f"/history/?before={page.context['older']}").context["wagers"]) == 1
    rows = read_csv(browser.get("/history.csv"))
    assert len(rows) == 6
    assert 1000 + sum(float(row["net"]) for row in rows) == pytest.approx(table.chips(browser.player))


def test_names_stay_text_in_a_hosts_downloads(casino, joined):
    host = joined("小龙")
    table = invitations.host_table(host.player, name="Party")
    for player in casino.join("=1+1", "+a", "-b", "@c", "＝d", 'x;=1,"y"'):
        invitations.enrol(table.pk, player)
    for name in ("standings", "log"):
        names = [row["nickname"] for row in read_csv(host.get(f"/t/{table.slug}/{name}.csv"))]
        assert names == ["小龙", "'=1+1", "'+a", "'-b", "'@c", "'＝d", 'x;\'=1,"y"']


def test_the_odds_are_worked_out_once_a_round_and_only_when_asked_for(casino, client, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "table.services.status.odds.odds_for", lambda *arguments: asked.append(1) or odds.odds_for(*arguments)
    )
    table = casino.table(decks=3)
    for rounds_asked in (1, 2):
        opened = table.until("betting")
        before = client.get(f"/api/tables/{table.slug}/odds/").json()
        table.until("card")
        assert client.get(f"/api/tables/{table.slug}/odds/").json() == before
        assert (len(asked), before["cards"]) == (rounds_asked, sum(opened["remaining"]))
        table.until("betting")
    assert list(before["spots"]) == ["player", "banker", "tie", "player_pair", "banker_pair"]


def test_a_newcomer_hosts_with_one_form_within_the_operators_cap(casino, client):
    form = {"nickname": "Ann", "name": " Friday ", "starting_stack": "2,500"}
    assert "whole number" in client.post("/host/", form | {"starting_stack": "2.5"}).text
    assert [client.post("/host/", form).status_code for _ in range(4)] == [302, 302, 302, 200]
    table = Table.objects.latest("pk")
    assert (table.name, table.host.accounts.get(house=table.house).balance) == ("Friday", 250_000)


def test_a_replaced_invitation_and_a_locked_door_keep_newcomers_out(casino, joined, client):
    host, member, late = joined("Host"), joined("Member"), joined("Late")
    table = casino.at(invitations.host_table(host.player, name="Party"))
    link, code, page = f"/i/{table.row.invitation}/", table.row.code, f"/t/{table.slug}/"
    assert [browser.get(link, follow=True).status_code for browser in (member, client)] == [200, 200]
    table.do(host.player, "host", action="replace_invitation")
    assert [browser.get(page).status_code for browser in (member, client)] == [200, 404]
    assert member.get(f"/api/tables/{table.slug}/invitation/").json()["link"] is None
    assert late.get(link).status_code == 404
    assert "No table has that code" in late.post("/code/", {"code": code}).text
    table.do(host.player, "host", action="lock")
    assert late.post("/code/", {"code": table.row.code}).status_code == 403
    assert "Party" not in late.get("/").text


def test_the_language_follows_the_browser_until_it_is_switched(casino, client):
    chinese = {"Accept-Language": "zh-CN,zh;q=0.9"}
    assert "大厅" in client.get("/", headers=chinese).text
    assert client.get("/words/zh-hans/").json()["catalog"]["No more bets."] == "停止下注。"
    client.post("/language/", {"language": "en"})
    assert "大厅" not in client.get("/", headers=chinese).text
