"""A party's rarer screens. The frames are a stand-in's; the page is the real one."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.steps import stop_the_clock
from tests.browser.test_layout import ILLEGIBLE
from tests.browser.test_quality import AXE, FINDINGS
from tests.support.chromium import PHONE
from tests.support.languages import in_every_language
from tests.support.stand_in import ROUND, StandIn, crowd_frames, format_fields, person

PARTY = {"stage": "opening", "hands": 24, "played": 17, "final_from": 18, "minimum": 1_000_000, "entrants": 500}
PARTY |= {"still_in": 460, "cut": 2_345_600, "rebuys_open": False, "latecomers_open": True}
PLACE = {"place": 222, "of": 500, "chips": 104_700, "out": None, "from_cut": -2_240_900, "missed": 0}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


@pytest.fixture(scope="module")
def party(server):
    with Party(server, 24) as made:
        yield made


def sit(people, party, nickname, **options):
    page = party.phone_of(people, party.guest(nickname), reduced_motion="reduce", **options)
    page.clock.install()
    table = StandIn(page, party.path)
    page.wait_for_selector("#standing b")
    return table


def rows_of(places):
    return [
        person(at + 1) | {"place": place, "muted": False, "out": None, "moved": at % 5 - 2, "backers": at % 3}
        for at, place in enumerate(places)
    ]


def show(table, moment, place=PLACE, places=range(1, 41), status="open", **changes):
    rows, pattern = rows_of(places), table.pattern
    rows[1] |= {"nickname": "Tactic Bot", "computer": True}
    if status == "finished":
        rows.append(person(0) | {"place": len(rows) + 1})
    table.page.route("**/standings/", lambda route: route.fulfill(json={"rows": rows}))
    if moment == "betting":
        stakes = crowd_frames(40, [], ROUND)["stakes"] | {"totals": {}}
        changes["stakes"] = stakes | {"sealed": {"placed": 333, "yet_to_bet": 127, "awaited": []}}
    table.show(
        moment,
        40,
        side_bets=["player_pair", "banker_pair"],
        table=pattern["table"] | {"status": status},
        standings={
            "type": "standings",
            "played": 17,
            "members": len(rows),
            "rows": rows[:20],
            "final": status == "finished",
            "placed": len(rows),
            **{name: [] for name in ("teams", "heat_winners", "draws")},
        },
        you=pattern["you"] | person(0) | {"balance": 104_700, "place": place},
        **{"party": PARTY, **changes},
    )


def accessibility_findings(page):
    if not AXE.exists():
        return []
    page.evaluate(AXE.read_text())
    return page.evaluate(FINDINGS)


@in_every_language
def test_the_place_line_and_the_tray_are_whole_on_every_screen(people, party, language):
    table, found = sit(people, party, f"Small {language}", locale=language), {}
    screens = [(320, 568), (568, 320), (1024, 768)] if language == "en" else [(320, 568)]
    broke = PLACE | {"out": "broke", "from_cut": None, "may_rebuy": True}
    for width, height in screens:
        table.page.set_viewport_size({"width": width, "height": height})
        for moment, place in (("betting", PLACE), ("dealing", PLACE | {"from_cut": None}), ("betting", broke)):
            show(table, moment, place)
            found[width, moment, place["out"]] = table.page.evaluate(ILLEGIBLE)
            needed = "[data-action=rebuy]" if place["out"] else "#chips, [data-action=ready], [data-spot=banker]"
            for control in table.page.locator(f"#standing, {needed}").all():
                expect(control).to_be_in_viewport(ratio=0.95)
    assert {where: problems for where, problems in found.items() if problems} == {}


def test_the_place_line_says_how_far_it_is_to_the_cut_and_the_standings_draw_it(people, party):
    table = sit(people, party, "Counted", device=SMALL_PHONE)
    show(table, "betting", PLACE | {"place": 14, "of": 40, "from_cut": -12_000})
    expect(table.page.locator("#standing")).to_have_text("14th of 40 7 hands left 10,000 minimum −120 below the cut")
    expect(table.page.locator("#call-line")).to_have_text("Last hand before the cut. Place your bets.")
    expect(table.page.locator("#spots .wager .tag")).to_have_count(0)
    show(table, "betting", PLACE | {"place": 23, "of": 40, "out": "cut"})
    expect(table.page.locator(".for-late .note")).to_contain_text("You missed the final: 23rd of 40.")
    assert accessibility_findings(table.page) == []
    table.page.click("#standing")
    expect(table.page.locator("#all-standings li")).to_have_count(40)
    expect(table.page.locator("#all-standings .below-cut")).to_have_count(1)
    assert table.page.eval_on_selector("#all-standings ol", "list => list.scrollWidth - list.clientWidth") == 0
    table.page.locator("#all-standings").get_by_role("button", name="Back Guest 33").dblclick()
    assert [frame["player"] for frame in table.heard("back")] == [34]
    assert accessibility_findings(table.page) == []


@pytest.mark.parametrize(
    ("places", "steps"),
    [([1] + [2] * 23 + [25], {1: 1, 2: 2}), ([1, 1, 3, 3, 3, 6], {1: 2, 3: 3})],
    ids=["23 level for second", "a shared first"],
)
def test_the_podium_fits_a_small_phone(people, party, places, steps):
    table = sit(people, party, f"Podium {len(places)}", device=SMALL_PHONE)
    show(table, "result", PLACE | {"out": "cut"}, places, "finished", party=PARTY | {"stage": "over"})
    table.page.wait_for_selector("#podium[open]")
    table.page.clock.run_for(11_000)
    last = len(places) + 1
    expect(table.page.locator("#podium[open] #own-result")).to_have_text(f"You finish {last}th of {last}.")
    for place, named in steps.items():
        expect(table.page.locator(f".step-{place} bdi")).to_have_count(named)
    expect(table.page.locator(".step small")).to_have_text(["and 21 more"] if 2 in steps else [])
    expect(table.page.locator("#podium .computer-mark")).to_have_count(1)
    for part in table.page.locator("#podium :is(.step, a):visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert table.page.evaluate(ILLEGIBLE) == []
    assert 2 in steps or accessibility_findings(table.page) == []


@pytest.mark.parametrize(("screens", "too_soon"), [(0, 100), (1, 10_500)], ids=["the deciding cards", "the TV"])
def test_even_when_frames_come_in_a_rush_the_podium_waits_for(people, party, screens, too_soon):
    table = sit(people, party, f"Delayed {screens}")
    show(table, "dealing")
    stop_the_clock(table.page)
    before, road = table.snapshot, {"length": 0, "last": []}
    ends = before["roads"] | dict.fromkeys(("beads", "big", "big_eye", "small", "cockroach"), road)
    outcome = {"winner": "banker", "player_total": 5, "banker_total": 7, "winning_spots": ["banker"], "bettors": []}
    rest = {"road_ends": ends, "shoe_info": before["shoe_info"], "seeds": before["seeds"]}
    table.send({"type": "result", "seq": before["seq"] + 1, "round": ROUND, **outcome, **rest})
    finished = before["table"] | {"status": "finished", "screens": screens}
    table.send({"type": "table", "seq": before["seq"] + 2, "table": finished})
    final = before["standings"] | {"final": True}
    table.send(final)
    expect(table.page.locator("#call-reason")).to_have_text("Banker wins, 7 over 5.")
    # That much silence can make the page reconnect, and it must then find the same table.
    played = before["round"] | {"phase": "result", "result": outcome}
    table.snapshot = before | {"seq": before["seq"] + 2, "table": finished, "round": played, "standings": final}
    expect(table.page.locator(".room.has-result")).to_be_attached()
    table.page.clock.run_for(too_soon)
    assert table.page.locator("#podium[open]").count() == 0
    table.page.clock.run_for(1000)
    expect(table.page.locator("#podium")).to_be_visible()


def test_a_broke_player_in_a_tournament_of_open_bets_is_told_that_they_are_out(people):
    table = StandIn(people.joined("Skint", PHONE), "/t/main/")
    table.show(
        "betting",
        1,
        table=table.pattern["table"] | format_fields("rounds") | {"private": True, "tournament_rounds": 10},
        standings={
            "type": "standings",
            "played": 3,
            "members": 3,
            "rows": [*rows_of([1, 2]), person(0) | {"place": 3}],
        },
        you=table.pattern["you"] | person(0) | {"balance": 50, "refill_below": 0},
    )
    expect(table.page.locator(".for-broke .note")).to_have_text(
        "You are out of the tournament: too few chips to bet. You are 3rd for now."
    )


def test_a_guests_first_load_is_under_200_kb_in_the_larger_language(people, party):
    page = party.phone_of(people, party.guest("Frugal"), locale="zh-CN", newcomer=True)
    page.goto(party.path)
    page.wait_for_selector("body:not([data-loading]) #standing b")
    assert (
        30_000 < page.evaluate("performance.getEntries().reduce((all, e) => all + (e.transferSize ?? 0), 0)") < 200_000
    )


def test_the_cloth_takes_each_of_its_colours(people, party):
    table, seen = sit(people, party, "Dyed"), set()
    for cloth in ("green", "blue", "red", "purple", "charcoal"):
        table.show("betting", 1, table=table.pattern["table"] | {"cloth": cloth})
        seen.add(table.page.get_attribute("#lamp stop", "stop-color"))
    assert len(seen) == 5


def test_out_of_a_game_with_the_computer_one_starts_again_unless_a_friend_is_still_in(people, party):
    table = sit(people, party, "Again")
    show(table, "betting", PLACE | {"out": "broke", "chips": 0}, places=range(1, 4))
    own = table.snapshot | {"table": table.snapshot["table"] | {"practice": True, "host": person(0)["player"]}}
    table.tell(own)
    expect(table.page.locator("[name=restart]")).to_have_count(0)
    rows = [row | {"computer": True} for row in own["standings"]["rows"]]
    table.tell(own | {"standings": own["standings"] | {"rows": rows}})
    table.page.click("[name=restart]")
    assert [command["action"] for command in table.heard("host")] == ["restart"]
