import re

from django.test import Client

from table.models import Player, Table
from table.services.players import erasure


def test_visitors_share_a_tables_page_but_for_their_token(casino):
    path, pages = casino.table().row.get_absolute_url(), []
    for nickname in ("Ann", "Bo"):
        browser = Client(enforce_csrf_checks=True)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(f"{path}?from={nickname}").text)[1]
        assert browser.post("/join/", {"nickname": nickname, "csrfmiddlewaretoken": token}).status_code == 302
        own = rf'value="\w{{64}}"|name="drawn_for" value="{Player.objects.latest("pk").pk}"'
        pages.append(re.sub(own, "", browser.get(path).text))
    assert pages[0] == pages[1]
    assert 'name="nickname"' not in pages[0]
    assert not re.search(r"\bAnn\b", pages[0])


def test_the_page_follows_the_table_the_language_and_the_sites_address(casino, client):
    path = casino.table().row.get_absolute_url()
    client.get(path)
    Table.objects.update(name="<Friday>", starting_stack=7770)
    page = client.get(path).text
    assert ("&lt;Friday&gt;" in page, "7,770 chips" in page) == (True, True)
    assert "7,770 筹码" in client.get(path, headers={"Accept-Language": "zh-CN"}).text
    assert "http://localhost:8001/static/" in client.get(path, headers={"Host": "localhost:8001"}).text


def test_nothing_of_one_visitors_address_reaches_the_next(casino, joined):
    path, browsers = casino.table().row.get_absolute_url(), [joined("Ann"), joined("Bo")]
    for browser in browsers:
        erasure.delete(browser.player)
    pages = [browser.get(f"{path}?from=visitor-{number}").text for number, browser in enumerate(browsers)]
    assert "Your account has been deleted." in pages[1]
    assert "visitor-0" not in pages[1]
