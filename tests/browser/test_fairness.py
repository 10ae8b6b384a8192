"""The browser's own checks, against an honest server and against one that cheats."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAN_NAME, People, bet, join, phase, ready
from tests.support.processes import ROOT, Site

CHEATS = {
    "card": "not the cards that the seeds draw",
    "house-seed": "does not match the commitment",
    "pledges": "list of pledges",
    "remaining": "cards left in the shoe",
    "discard": "Your seed was sent but left out",
    "payout": "Your payout",
    "moved-stake": "Your payout",
    "late-cancel": "cancelled after the lock",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = [sys.executable, ROOT / "tests/browser/cheating_server.py"]
    with Site(tmp_path_factory.mktemp("site"), program, ALLOWED_HOSTS=f"127.0.0.1,{LAN_NAME}") as site:
        yield site.serve()


def test_on_plain_http_a_seed_is_pledged_kept_through_a_reload_and_revealed_only_after_the_lock(server, browser):
    people = People(browser, f"http://{LAN_NAME}:{server.port}")
    path = f"/t/{server.site.table('honest', betting=3000)}/"
    page, watcher, traffic = people.open(), people.open(path), []

    def listen(socket):
        socket.on("framesent", lambda text: traffic.append(text))
        socket.on("framereceived", lambda text: traffic.append(text))

    page.on("websocket", listen)
    page.on("request", lambda request: traffic.append(f"{request.url} {request.post_data}"))
    page.goto(path)
    join(page, "Careful")
    assert page.evaluate("crypto.subtle") is None
    bet(page, "banker")
    expect(watcher.locator("[data-spot=banker] .crowd")).to_contain_text("25")
    page.reload()
    second = people.tab(page.context)
    second.goto(path)
    phase(second, "betting")
    ready(second)
    for tab, verdict in ((page, "own"), (second, "own"), (watcher, "verified")):
        expect(tab.locator("#proof-mark")).to_have_attribute("data-verdict", verdict)
    [entry] = page.evaluate("fetch('/api' + document.querySelector('#proof-mark').pathname).then(r => r.json())")[
        "pledges"
    ]
    locked = next(index for index, text in enumerate(traffic) if '"type":"locked"' in text)
    assert entry["seed"] not in json.dumps(traffic[: locked + 1])
    expect(page.locator("#seed-rate")).to_contain_text("0 of 1")
    assert people.errors == []
    people.close()


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheating_server_is_caught_loudly(server, people, cheat):
    page = people.open(f"/t/{server.site.table(cheat, betting=3000)}/", f"Mark {cheat}")
    bet(page, "player")
    ready(page)
    alarm = page.locator(".pinned.failure")
    expect(alarm).to_contain_text(re.compile(CHEATS[cheat]))
    page.reload()
    alarm.get_by_role("button", name="Dismiss").click()
    expect(alarm).to_have_count(0)


def test_a_reload_during_the_result_neither_repeats_nor_withdraws_the_alarm(server, people):
    page = people.open(f"/t/{server.site.table('payout-lingers', betting=3000)}/", "Reloader")
    bet(page, "player")
    ready(page)
    expect(page.locator(".pinned.failure")).to_be_visible()
    page.reload()
    expect(page.locator("#proof-mark")).to_have_attribute("data-verdict", "failed")
    expect(page.locator(".pinned.failure")).to_have_count(1)
