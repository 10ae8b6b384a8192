"""The TV at every stage. The frames are a stand-in's; the page is the real one."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.languages import in_every_language
from tests.support.stand_in import NAMES, ROUND
from tests.support.stand_in_tv import HANDS, INVITATION, STAGES, StandInTv, guest, ranking

ILLEGIBLE = Path(__file__).with_name("legibility.js").read_text()
SMALL_TEXT = """() => [...document.querySelectorAll("#screen *")]
  .filter((e) => e.offsetWidth > 1 && !e.closest("nav, .avatar") && parseFloat(getComputedStyle(e).fontSize) < 18)
  .flatMap((e) => [...e.childNodes].filter((node) => node.data?.trim()).map((node) => `"${node.data}" is small`))"""


def switch_on(people, width=1280, **options):
    screen = {"viewport": {"width": width, "height": width * 9 // 16}}
    return StandInTv(people.open(device=screen, reduced_motion="reduce", **options))


def names(tv, selector):
    return tv.page.locator(f"{selector} bdi")


@in_every_language
def test_every_stage_is_legible_and_shows_no_seed_or_round_number(people, language):
    tv, found = switch_on(people, 1920 if language == "es" else 1280, locale=language), {}
    for name, stage in STAGES.items():
        stage(tv)
        found[name] = tv.page.evaluate(ILLEGIBLE) + tv.page.evaluate(SMALL_TEXT)
        assert not re.search(f"seed|{ROUND}|{ROUND:,}|0{{16}}", tv.page.inner_text("body"), re.IGNORECASE), name
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_everyone_who_arrives_is_named_in_a_small_room_and_in_turn_in_a_large_one(people):
    tv = switch_on(people)
    for crowd in (2, 23):
        tv.stage("waiting", ranking(crowd))
        expect(names(tv, "#gathering ul")).to_have_text([guest(number)["nickname"] for number in range(crowd)])
    tv.stage("waiting", ranking(500))
    expect(tv.page.locator("#gathering h2")).to_have_text("500 are in")
    seen = set()
    for _ in range(56):  # the lesson has ten pages in every fourteen
        shown = tv.page.locator("#gathering bdi:visible").all_inner_texts()
        assert shown[-1] == "Guest 499"
        seen.update(shown)
        tv.wait(5)
    assert len(seen) == 500
    STAGES["waiting-23"](tv)
    expect(tv.page.locator("#gathering ul li", has=tv.page.get_by_role("img", name="Computer"))).to_have_count(3)


def test_the_invitation_goes_when_it_is_hidden_or_the_door_is_locked(people):
    tv = switch_on(people)
    tv.stage("waiting", ranking(2))
    invitation = tv.page.locator("#invitation")
    for change, words in (
        ("hide_invitation", "Ask the host for the invitation."),
        ("door_locked", "Members only. If you have a card, scan it."),
    ):
        expect(invitation).to_contain_text(f"{INVITATION['address']}Code 8P1-KSV")
        assert tv.page.locator(".qr").bounding_box()["width"] > 300
        tv.set_table(**{change: True})
        expect(invitation).to_have_text(words)
        expect(tv.page.locator(".qr")).to_have_count(0)
        tv.set_table(**{change: False})
    tv.stage("betting", ranking(2))
    expect(tv.page.locator(".qr")).to_be_visible()
    tv.set_table(hide_invitation=True)
    expect(invitation).to_be_hidden()


def test_a_hand_goes_from_who_has_yet_to_bet_to_what_is_at_stake(people):
    tv = switch_on(people)
    page = tv.page
    STAGES["final-betting"](tv)
    expect(page.locator("#call-line")).to_have_text("Final hand. Place your bets.")
    expect(names(tv, "#awaited")).to_have_text(NAMES[4:6])
    expect(names(tv, "#envelopes")).to_have_text(NAMES[:4])
    expect(page.locator("#spots li")).to_have_count(0)
    expect(page.locator("#standings .backers").nth(1)).to_have_text("♥1 Priya")
    STAGES["final-hand"](tv)
    expect(page.locator("#call-line")).to_have_text("Final hand. Kofi is all in, and not alone!")
    expect(page.locator("[data-spot=player] li .sum")).to_have_text(["6,286all in", "2,514all in"])
    expect(names(tv, "[data-spot=banker]")).to_have_text(["Mei", "Yuki", "Ravi", "Lena"])
    expect(page.locator(".plaque p")).to_have_text(["Kofi wins it all", "Mei wins it all"])
    expect(page.locator(".plaque.player small")).to_have_text("if Player wins, side bets aside")
    STAGES["turned-up"](tv)
    expect(page.locator(".plaque p")).to_have_text([f"{NAMES[12]} takes the lead", "Mei keeps the lead"])
    expect(page.locator("#standings li").nth(6)).to_have_text("The cut, after hand 11")
    expect(page.locator("#standings .moved").first).to_have_text("▲2")
    STAGES["the-cut"](tv)
    expect(names(tv, "#finalists")).to_have_text(NAMES[:6])
    STAGES["play-off"](tv)
    expect(page.locator("#call-line")).to_have_text("A play-off!")
    expect(names(tv, "#finalists")).to_have_text(NAMES[:2])


def test_news_comes_one_line_at_a_time_and_an_announcement_goes_first(people):
    tv, rows = switch_on(people), ranking(8)
    tv.stage("betting", rows)
    for number, how in ((1, "rebuy"), (2, "latecomer")):
        tv.step("tournament", entry=guest(number) | {"chips": 98_000, "how": how})
    rows = [rows[1] | {"place": 1}, *rows[2:], rows[0] | {"place": 8, "out": "broke", "chips": 0}]
    tv.tell(tv.snapshot["standings"] | {"rows": rows})
    expect(tv.page.locator("#news")).to_have_text("Kofi rebuys, and is back with 980.")
    expect(tv.page.locator("#table-details")).to_be_visible()
    assert tv.page.evaluate(ILLEGIBLE) == []
    tv.tell({"type": "announcement", "text": "<b>Pizza</b> is here"})
    for words, seconds in (
        ("<b>Pizza</b> is here", 15),
        ("Yuki joins late, with 980.", 3.5),
        ("Kofi takes the lead · Mei is out of chips", 3.5),
        ("", 0),
    ):
        expect(tv.page.locator("#news")).to_have_text(words)
        tv.wait(seconds)


@pytest.mark.parametrize("party", [True, False], ids=["party", "open bets"])
def test_the_deciding_cards_come_first_then_third_second_and_first(people, party):
    tv, before = switch_on(people), ranking(6)
    page, after = tv.page, [row | {"place": at + 1, "chips": 9000 - at * 100} for at, row in enumerate(before[::-1])]
    tv.stage("dealing", before, played=HANDS - 1, stage="final", party=party)
    tv.stage("result", after, played=HANDS, stage="final", party=party)
    tv.set_table(status="finished")
    tv.wait(5)
    expect(page.locator("#podium .step:visible")).to_have_count(0)  # until the stored result comes
    tv.snapshot["standings"]["final"] = True
    tv.tell(tv.snapshot["standings"])
    expect(names(tv, "#standings").first).to_have_text("Mei")
    for seconds, line, named in (
        (0, "Banker wins, 7 over 5.", []),
        (2.5, "In third place: Ravi", ["Ravi"]),
        (3, "In second place: Omar", ["Omar", "Ravi"]),
        (3, "And in first place…", ["Omar", "Ravi"]),
        (2, "Lena wins!", ["Lena", "Omar", "Ravi"]),
    ):
        tv.wait(seconds)
        expect(page.locator("#call-line")).to_have_text(line)
        expect(names(tv, "#podium")).to_have_text(named)
        expect(page.locator(".card.up:visible")).to_have_count(6)
    expect(names(tv, "#standings").first).to_have_text("Lena")


def test_the_podium_is_whole_after_a_reload_with_23_level_for_second_or_a_shared_first(people):
    tv = switch_on(people)
    STAGES["23-second"](tv)
    tv.page.reload()
    expect(tv.page.locator(".step-2 .block")).to_contain_text("23 level")
    expect(names(tv, ".step-1")).to_have_text("Mei")
    expect(tv.page.locator(".step-1")).to_be_in_viewport(ratio=1)
    expect(tv.page.locator(".step-3")).to_be_hidden()
    seen = set()
    for _ in range(3):
        seen.update(names(tv, ".step-2").all_inner_texts())
        tv.wait(5)
    assert len(seen) == 23
    STAGES["shared-first"](tv)
    expect(tv.page.locator("#call-line")).to_have_text("Mei and Kofi share first place!")
    expect(tv.page.locator(".step-2")).to_be_hidden()
    expect(names(tv, ".step-3")).to_have_text(NAMES[2:5])


def test_a_pause_lets_the_room_see_how_the_hand_went_first(people):
    tv = switch_on(people)
    tv.stage("result", ranking(3))
    outcome, ends = tv.snapshot["round"]["result"], {"length": 0, "last": []}
    tv.stage("dealing", ranking(3), status="paused")
    roads = tv.snapshot["roads"] | dict.fromkeys(("beads", "big", "big_eye", "small", "cockroach"), ends)
    tv.step("result", round=ROUND, road_ends=roads, shoe_info=tv.snapshot["shoe_info"], **outcome)
    expect(tv.page.locator("#call-line")).to_have_text("Banker wins, 7 over 5.")
    expect(tv.page.locator("[data-spot=banker] .paid b").first).to_have_text("+6,286")
    tv.wait(5)
    expect(tv.page.locator("#call-line")).to_have_text("The table is paused.")


def test_a_players_own_browser_on_the_tv_keeps_their_secrets(people):
    tv = StandInTv(people.joined("Projectionist", reduced_motion="reduce"))
    tv.stage("betting", ranking(3), placed=1)
    assert tv.snapshot["you"]["stakes"]
    expect(names(tv, "#envelopes")).to_have_text("Mei")
    expect(tv.page.locator("#spots li, #side-bets b")).to_have_count(0)
    tv.show("squeeze", 3, style="chemin")
    tv.step("choice", round=ROUND)
    expect(tv.page.locator(".hand.held")).to_have_count(0)
    expect(tv.page.locator(".banker .slot[data-holds=down]")).to_have_count(2)


def test_it_says_when_it_has_lost_the_table_and_comes_back_by_itself(patchy):
    page = patchy.open("/t/main/tv/")
    page.wait_for_selector("[data-connection=open]")
    patchy.link.cut()
    expect(page.locator("#connection")).to_have_text("Connection lost. Reconnecting…")
    assert page.evaluate(ILLEGIBLE) == []
    patchy.link.mend()
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.locator("#table-name")).to_be_visible()
