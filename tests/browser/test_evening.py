"""A whole evening on a real server: a host, a paired TV, two phones and 40 scripted guests."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.steps import RECORD
from tests.browser.test_tv import ILLEGIBLE
from tests.browser.tv_steps import TV, make_party, pair, scan
from tests.support.chromium import PHONE, join
from tests.support.party_guests import NAMES, PartyGuests

HANDS = 4


def test_from_the_qr_code_to_the_podium(server, people):
    host, tv = people.open(device=PHONE), people.open(device=TV, reduced_motion="reduce")
    make_party(host, "Casino Night", HANDS)
    server.site.shell("Table.objects.filter(name='Casino Night').update(betting_seconds=3000, step_seconds=0.1)")
    pair(host, tv)
    first_link, first_code = scan(tv), tv.inner_text(".code b")
    phones = {"Mei": people.open(first_link, "Mei", PHONE, reduced_motion="reduce")}
    expect(tv.locator("#gathering ul bdi")).to_have_text(["Mei"])

    host.click("[data-tab=door]")
    host.click("[data-host=replace_invitation]")
    expect(tv.locator(".code b")).not_to_have_text(first_code)
    assert scan(tv) != first_link
    phones["小龙"] = typist = people.open(f"http://{tv.inner_text('.address')}", device=PHONE, reduced_motion="reduce")
    typist.fill("[name=code]", tv.inner_text(".code b"))
    with typist.expect_navigation():
        typist.keyboard.press("Enter")
    join(typist, "小龙")

    with PartyGuests(server).following(scan(tv)):
        expect(tv.locator("#gathering ul bdi")).to_have_text([*phones, *NAMES])
        assert tv.evaluate(ILLEGIBLE) == []
        host.click("[data-door=members]")
        expect(tv.locator("#invitation")).to_contain_text("Members only")
        tv.goto("/tv/")  # as after a power cut
        expect(tv.locator("#gathering h2")).to_have_text("42 are in")
        tv.evaluate(RECORD, "#call-line")
        phones["Mei"].evaluate(RECORD, "#standing")
        host.keyboard.press("Escape")
        host.click("#start")
        play(tv, phones)

    slug = tv.get_attribute("body", "data-slug")
    rows = list(csv.DictReader(host.request.get(f"/t/{slug}/standings.csv").text().lstrip("\ufeff").splitlines()))
    said = "\n".join(tv.evaluate("texts"))
    assert re.search(
        r"before the cut\. (The bets are in|[^\n]* all in).*(wins, |Tie at ).*And in first place…", said, re.DOTALL
    ), said
    expect(phones["Mei"].locator("#podium[open] #own-result")).to_contain_text("You")
    *in_play, withheld, final = phones["Mei"].evaluate("texts")
    assert ("about to be announced" in withheld, "of 42" in final) == (True, True), (withheld, final)
    assert not any(" 0 hands left" in text for text in in_play)
    for _ in ("live", "reloaded"):
        for place in "123":
            expect(tv.locator(f".step-{place} bdi")).to_have_text(
                [r["nickname"] for r in rows if r["place"] == place][:8]
            )
        expect(tv.locator(".step-1 .block")).to_contain_text(f"{float(rows[0]['chips']):,.0f} chips")
        expect(tv.locator(".card.up").nth(3)).to_be_visible()
        assert tv.evaluate(ILLEGIBLE) == []
        tv.reload()

    host.click("#play-again")
    expect(tv.locator("#gathering h2")).to_have_text("42 are in")
    host.click("#host-toggle")
    host.click("[data-tab=room]")
    host.click("[data-host=unpair_tvs]")
    expect(tv.locator("#pairing-code")).to_be_visible()
    people.errors[:] = [error for error in people.errors if not re.search("404.*/standings/", error)]  # once unpaired


def play(tv, phones):
    """Betting waits for the phones, so the TV names them whenever they are still in. Once out, the hands run on."""
    waiting_for = """(names) => document.body.dataset.cue === "first" ? [] :
      (awaited => awaited.length && awaited.every((name) => names.includes(name)) && awaited)
      ([...document.querySelectorAll("#awaited bdi")].map((name) => name.textContent))"""
    turns = 0
    while awaited := tv.wait_for_function(waiting_for, arg=list(phones), timeout=120_000).json_value():
        hand = tv.text_content("#table-details")
        if not turns:
            assert (hand, awaited) == (f"Hand 1 of {HANDS} · minimum 20", list(phones))
            expect(tv.locator("#envelopes h2")).to_have_text("40 sealed bets")
            assert tv.evaluate(ILLEGIBLE) == []
        for name in awaited:
            phones[name].click("[data-spot=player][aria-disabled=false]")
            expect(tv.locator("#awaited bdi", has_text=name)).to_have_count(0)
        for name in awaited:
            phones[name].click("[data-action=ready]")
        turns += 1
    assert turns >= 2
