"""What the scripts write and read in each language, and a room in which people differ."""

import pytest
from playwright.sync_api import expect

from table.services.common import formats, text
from tests.browser.party import Party
from tests.services.tables.guests.test_languages import NAMES
from tests.support.link import UP
from tests.support.processes import wait_for

WRITTEN = """async (base) => {
  const [money, words, i18n] = await Promise.all(
    ["game/money.js", "game/words.js", "lib/i18n.js"].map((name) => import(base + name)));
  const points = (count) => i18n.ngettext("{count} point", "{count} points", count);
  const read = ["1.000", "1,000", "1.000,00", "1,5", "1.5"].map((typed) => money.readChips(typed) / money.CHIP || null);
  return [money.chips(104_750), words.paysText("banker", { commission: "commission" }), words.ordinal(22),
    ...[1, 101, 2000].map(points), read];
}"""
REFUSED = [None, 1000, None, None, None]


@pytest.mark.parametrize(
    ("locale", "written"),
    [
        ("en-GB", ["1,047.50", "0.95:1", "22nd", "1 point", "101 points", "2,000 points", REFUSED]),
        ("es-MX", ["1.047,50", "0,95:1", "22.º", "1 punto", "101 puntos", "2.000 puntos", [1000] * 3 + [None] * 2]),
        ("ko-KR", ["1,047.50", "0.95:1", "22위", "승점 1", "승점 101", "승점 2,000", REFUSED]),
    ],
)
def test_numbers_plurals_and_typed_amounts_follow_the_language(people, locale, written):
    page = people.open("/join/", locale=locale)
    base = page.get_attribute("script[type=module]", "src").removesuffix("pages/site.js")
    assert page.evaluate(WRITTEN, base) == written


@pytest.mark.parametrize(("locale", "tags"), [("en", ["12.3K", "1.23M"]), ("es", ["12.350", "1,23\u00a0M"])])
def test_a_tag_rounds_an_amount_only_where_that_saves_room(people, locale, tags):
    page = people.open("/join/", locale=locale)
    words = page.get_attribute("script[type=module]", "src").replace("pages/site.js", "game/words.js")
    assert page.evaluate("async (url) => [1235000, 123456700].map((await import(url)).briefChips)", words) == tags


def test_sentences_are_joined_by_a_space_unless_a_full_width_stop_ends_one(call):
    said = [["You won!", "So did Bo."], ["最後の一手です。", "やった！ 太郎の勝ち！", "3連勝"], ["이겼어요.", "3연승!"]]
    joined = ["You won! So did Bo.", "最後の一手です。やった！ 太郎の勝ち！3連勝", "이겼어요. 3연승!"]
    assert [formats.sentences(each) for each in said] == joined
    assert call("lib/formats.js", "sentences", [["", *each, None] for each in said]) == joined


def test_the_tv_follows_the_hosts_choice_and_a_guest_their_own(server, people):
    with Party(server, 6) as party:
        host, tv = (party.phone_of(people, party.host, locale="ja") for _ in range(2))
        tv.goto(f"{party.path}tv/")
        expect(tv.locator("html")).to_have_attribute("lang", "en")
        host.goto(party.path)
        host.click("#host-toggle")
        host.click("[data-tab=room]")
        people.link.stall(UP)
        for second_thought in ("ko", "vi", "ko"):
            host.select_option("#table-language", second_thought)
        people.link.mend()
        changes = "print(Action.objects.filter(action='change language').count())"
        wait_for(lambda: server.site.shell(changes) == "3", "every choice")
        expect(tv.locator("html")).to_have_attribute("lang", "ko")
        expect(host.locator("html")).to_have_attribute("lang", "ja")
        host.select_option("#table-language", "")
        expect(tv.locator("html")).to_have_attribute("lang", "ja")

        guest = party.phone(people, "Linh")
        guest.click("[data-opens=menu]")
        guest.click(".languages summary")
        guest.click("[name=language][value=vi]")
        expect(guest.locator("html")).to_have_attribute("lang", "vi")
        assert guest.url.endswith(party.path)


def test_the_hosts_panel_searches_names_as_the_guest_list_does(call):
    names = [*NAMES, "Søren Groß", "Guðrún", "İLKAY Işık", "ΝΊΚΟΣ", "ｺﾞﾄｳ"]
    on_the_server = [text.unaccented(name).replace(" ", "") for name in names]
    assert call("lib/searchable.js", "searchable", [[name] for name in names]) == on_the_server


VOICES = """window.SpeechSynthesisUtterance = class {};
speechSynthesis.getVoices = () =>
  ["en-US", "zh-CN", "zh_TW_#Hant", "zh-HK"].map((lang) => ({ lang, localService: true }));
speechSynthesis.speak = ({ voice }) => (window.spokenIn = voice.lang);"""


@pytest.mark.parametrize(("locale", "voice"), [("zh-HK", "zh-HK"), ("zh-TW", "zh_TW_#Hant")])
def test_the_dealer_has_the_voice_of_the_readers_region(people, locale, voice):
    page = people.open(locale=locale)
    page.add_init_script(VOICES)
    page.goto("/t/chemin/")
    page.wait_for_selector("[data-connection=open]")
    page.dispatch_event("#voice", "click")
    assert page.evaluate("spokenIn") == voice
