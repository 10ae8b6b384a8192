"""Who reads which language, and how each one writes and types its numbers."""

import re

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import translation

from table.forms.fields import WholeNumberField
from table.models import Table
from table.services.common import formats
from table.services.identity import friendly_names, word_filter
from table.services.tables import invitations
from table.web.shared import filters
from tests.support.languages import LANGUAGES, in_every_language
from tests.web.reports.games import sheets, two_heats_and_a_final


def language_of(response):
    return re.search(r'<html lang="([\w-]+)"', response.text)[1]


@pytest.mark.parametrize(
    ("language", "browsers"),
    [
        ("zh-hant", "zh-TW zh-HK zh-MO zh-Hant zh-Hant-TW zh-Hant-HK zh-HK,zh;q=0.9,en;q=0.8"),
        ("zh-hans", "zh zh-CN zh-SG zh-Hans-HK"),
        ("ko", "ko ko-KR"),
        ("ja", "ja ja-JP"),
        ("vi", "vi vi-VN"),
        ("es", "es es-ES es-MX es-419 ca,es;q=0.9"),
        ("en", "en-US fr xx"),
    ],
)
def test_a_browser_gets_its_own_language_and_no_other(db, language, browsers):
    for asked in browsers.split():
        page = Client().get("/join/", headers={"Accept-Language": asked})
        assert language_of(page) == language, asked
        assert re.findall(r"words/([\w-]+)\.json", page.text) == ([] if language == "en" else [language])


def test_the_menu_offers_every_language_and_the_choice_beats_the_browsers(db, client):
    assert re.findall(r'name="language" value="([\w-]+)"', client.get("/join/").text) == LANGUAGES
    client.post("/language/", {"language": "vi"})
    assert language_of(client.get("/join/", headers={"Accept-Language": "ko"})) == "vi"


def test_the_tv_has_the_hosts_choice_and_each_guest_their_own(casino, joined):
    desk, japanese = joined("Host"), {"Accept-Language": "ja"}
    desk.post(
        "/host/", {"name": "Fiesta", "format": "open", "starting_stack": "2.000"}, headers={"Accept-Language": "es"}
    )
    table = casino.at(made := Table.objects.get(name="Fiesta"))
    assert made.starting_stack == 2000
    table.do(desk.player, "host", action="tv_address")
    address = desk.get(f"/api/tables/{table.slug}/tv-address/").json()["address"]
    pages = [f"/t/{table.slug}/tv/", address, f"{address}?overlay", f"/t/{table.slug}/"]
    assert [language_of(desk.get(page, headers=japanese)) for page in pages] == ["es", "es", "es", "ja"]

    table.do(desk.player, "host", action="language", text="ko")
    assert table.ask(desk.player, "host", action="language", text="xx")["code"] == "bad_request"
    assert [language_of(desk.get(page, headers=japanese)) for page in pages] == ["ko", "ko", "ko", "ja"]


def test_a_tv_has_its_own_language_where_nobody_chose_one(casino, joined):
    desk = joined("Host")
    for slug in ("main", invitations.host_table(desk.player, name="Old").slug):
        assert language_of(desk.get(f"/t/{slug}/tv/", headers={"Accept-Language": "ko"})) == "ko"


def test_a_practice_table_is_named_in_each_readers_language(casino, joined):
    desk = joined("Ann")
    path = desk.post("/practice/", {"game": "mini"}, headers={"Accept-Language": "zh-CN"}).url
    titles = [
        re.search("<title>(.*) ·", desk.get(path, headers={"Accept-Language": tag}).text)[1] for tag in ("zh", "en")
    ]
    assert titles == ["迷你百家乐", "Mini baccarat"]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["1,234,567.50", "0.95:1", "1.06%", "22nd", "A, B, and C"]),
        ("es", ["1.234.567,50", "0,95:1", "1,06\xa0%", "22.º", "A, B y C"]),
        ("vi", ["1.234.567,50", "0,95:1", "1,06%", "hạng 22", "A, B và C"]),
        ("ja", ["1,234,567.50", "0.95:1", "1.06%", "22位", "A、B、C"]),
    ],
)
def test_numbers_ordinals_and_lists_follow_the_language(language, written):
    with translation.override(language):
        numbers = [formats.chips_text(123_456_750), formats.odds_text((95,)), formats.percent(0.010579)]
        assert [*numbers, formats.ordinal(22), formats.in_sentence("ABC")] == written


@in_every_language
def test_an_amount_is_read_as_it_is_written_or_refused(language):
    field = WholeNumberField()
    with translation.override(language):
        for typed in (formats.number_text(1_250_000), "1250000", "1 250 000", "1,250,000", "１２５００００"):
            assert field.clean(typed) == 1_250_000
        doubtful = ["1,5", "1.5", "1.250,000", "1,250.000", "0.500", "1万"]
        for typed in doubtful + ([] if language in ("es", "vi") else ["1.250"]):
            with pytest.raises(ValidationError):
                field.clean(typed)


@in_every_language
def test_every_suggested_name_fits_and_is_polite(db, language, monkeypatch):
    lists = []
    with translation.override(language):
        monkeypatch.setattr(friendly_names, "_any_of", lambda words: lists.append(words.split()) or "")
        friendly_names.suggest(lambda _: True)
        shape = translation.gettext("%(quality)s %(animal)s")
    names = {shape % {"quality": quality, "animal": animal} for quality in lists[0] for animal in lists[1]}
    assert len(names) > 400
    assert [name for name in names if len(name) > 20 or word_filter.current().mask(name) != name] == []


def test_a_report_has_the_same_charts_and_sheets_in_every_language(casino, joined):
    host = joined("Host")
    report = f"/t/{two_heats_and_a_final(casino, host.player, joined('Ann').player).table.slug}/results/1"
    drawn = []
    for language in LANGUAGES:
        asked = {"Accept-Language": language}
        coordinates = re.findall(
            r' (?:points|width|[cxy][xy12]?)="([^"]+)"', host.get(f"{report}/", headers=asked).text
        )
        drawn.append((coordinates, [*map(len, sheets(host.get(f"{report}.xlsx", headers=asked)).values())]))
    assert any("." in coordinate for coordinate in drawn[0][0])
    assert drawn == [drawn[0]] * len(LANGUAGES)


def test_stakes_are_not_joined_by_the_chinese_for_and_which_is_also_tie():
    with translation.override("zh-hans"):
        assert filters.stakes_text({"player": 500, "tie": 100}) == "闲: 5 · 和: 1"
