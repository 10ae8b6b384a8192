"""Every screen, with any crowd. The frames are a stand-in's; the page is the real one."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE
from tests.support.languages import in_every_translation
from tests.support.stand_in import NAMES, StandIn

ILLEGIBLE = Path(__file__).with_name("legibility.js").read_text()
SCREENS = [(320, 568), (360, 640), (375, 553), (640, 360), (820, 1180), (1366, 768), (2560, 1440)]
# The moment, and whatever else differs from a mini table with every side bet.
SCENES = [
    ("betting", {}),
    ("result", {}),
    ("squeeze", {"style": "big"}),
    ("dealing", {"side_bets": ["player_pair", "banker_pair"]}),
    ("dealing", {"style": "chemin"}),
]


def sit(people, nickname, device=LAPTOP, path="/t/main/", **options):
    return StandIn(people.joined(nickname, device, reduced_motion="reduce", **options), path)


def illegible_text(table, screens, crowds, scenes=SCENES):
    page, found = table.page, {}
    for screen, (width, height) in enumerate(screens):
        page.set_viewport_size({"width": width, "height": height})
        for scene, (moment, changes) in enumerate(scenes):
            # Betting has the most on the felt, so it meets every crowd. The other scenes take the crowds in turn.
            for crowd in crowds if moment == "betting" else [crowds[(screen + scene) % len(crowds)]]:
                table.show(moment, crowd, **changes)
                where = f"{width}x{height}, {crowd} people, {moment} {changes}"
                found[where] = page.evaluate(ILLEGIBLE)
                if moment == "betting" and page.locator(".more").count():
                    page.locator(".more").dispatch_event("click")
                    found[f"{where}, side bets open"] = page.evaluate(ILLEGIBLE)
    return {where: problems for where, problems in found.items() if problems}


def test_no_text_overlaps_or_is_cut_off_alone_with_13_or_with_1000(people):
    assert illegible_text(sit(people, "Measured"), SCREENS, (1, 13, 1000)) == {}


@in_every_translation
def test_nor_does_it_in_another_language(people, language):
    table = sit(people, f"Reader {language}", locale=language)
    assert illegible_text(table, [(320, 568), (1366, 768)], (1000,)) == {}


def test_nor_does_it_for_a_spectator(people):
    assert illegible_text(sit(people, None), [(320, 568), (568, 320), (1024, 768), (1366, 650)], (1000,)) == {}


@pytest.mark.parametrize(
    ("selector", "style", "complaint"),
    [
        ("[data-spot=tie] .print", "left: -90px", '"Player" overlaps "Tie"'),
        (".seat:first-child", "left: 360px", '"Kofi" is cut off'),
        (
            "[data-spot=banker]",
            "top: 0; left: 120px; width: 130px; height: 120px",
            '"Place your bets." is under a spot',
        ),
    ],
)
def test_the_check_can_fail(people, selector, style, complaint):
    table = sit(people, None, PHONE)
    table.show("betting", 13)
    table.page.eval_on_selector(selector, "(element, style) => { element.style.cssText += style; }", style)
    assert complaint in table.page.evaluate(ILLEGIBLE)


def test_a_phone_shows_other_peoples_names_and_stakes_with_no_tap(people):
    table = sit(people, "Glance", PHONE)
    table.show("betting", 4, side_bets=[])
    for name, spot, amount in zip(NAMES[1:], ("banker", "banker", "player"), ("1,130", "35", "675"), strict=False):
        seat = table.page.locator(".seat", has_text=name)
        tag = table.page.locator(f"[data-spot={spot}] .tag", has_text=f"{name[0]}{amount}")
        expect(seat.locator(".stake")).to_have_text(f"{spot[0].upper()} {amount}")
        for shown in (seat.locator("bdi"), seat.locator(".stake"), tag):
            expect(shown).to_be_in_viewport(ratio=0.9)


def test_a_large_screen_is_filled_and_a_phone_on_its_side_has_roads(people):
    table = sit(people, None, {"viewport": {"width": 2560, "height": 1440}})
    table.show("dealing", 13, side_bets=[])
    assert table.page.locator("#cloth").bounding_box()["width"] > 2400
    assert table.page.locator(".slot").first.bounding_box()["height"] > 240
    table.page.set_viewport_size({"width": 640, "height": 360})
    expect(table.page.locator("#road-strip [data-road=big] .mark").last).to_be_in_viewport()


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_squeeze_leaves_the_other_hand_its_total_and_the_clock_in_view(people, device):
    table = sit(people, f"Holder {device['viewport']['width']}", device)
    table.show("squeeze", 13, style="big")
    top = table.page.locator("#squeeze").bounding_box()["y"]
    expect(table.page.locator(".player .total")).to_have_text("1")
    for selector in (".player .total", ".player .card >> nth=0", ".clock.corner"):
        expect(table.page.locator(selector)).to_be_visible()
        box = table.page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= top
    table.page.dblclick("#turn-over")
    assert [frame["turn"] for frame in table.heard("show")] == [2]


def test_no_spot_or_button_moves_from_one_moment_or_crowd_to_the_next(people):
    table, places = sit(people, "Steady", PHONE), []
    for moment, crowd in (("betting", 1), ("betting", 1000), ("dealing", 13), ("result", 13)):
        table.show(moment, crowd)
        boxes = "all => all.map(element => element.getBoundingClientRect().toJSON())"
        places.append(table.page.eval_on_selector_all(".spot, #others, .dock, #road-strip, .bar .icon", boxes))
    assert places == [places[0]] * 4
