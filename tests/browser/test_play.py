import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE, bet, drag_by_touch, join, phase, ready
from tests.support.processes import wait_for

MARKUP = "<img src=x onerror=a>"
NET = {"player": {"player": 1, "tie": 0, "banker": -1}, "banker": {"player": -1, "tie": 0, "banker": 0.95}}


def last_record(page):
    return page.request.get("/api" + page.locator("#proof-mark[href]").get_attribute("href")).json()


def chips(page):
    return float(page.inner_text("#balance").replace(",", ""))


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.motion
def test_two_bettors_and_a_spectator_play_a_round(server, people, device):
    size = device["viewport"]["width"]
    path = f"/t/{server.site.table(f'round-{size}', '--side-bets', 'all', betting=3000, step=0.5)}/"
    ann, bo, watcher = (
        people.open(path, f"Ann {size}", device),
        people.open(path, f"小龙 {size}", device),
        people.open(path, device=device),
    )
    bet(ann, "player", 100)
    bet(bo, "banker", 25)
    expect(watcher.locator("[data-spot=player] .crowd")).to_have_text("100 · 1 bettor")
    watcher.click("#others")
    expect(watcher.locator("#people")).to_contain_text(f"小龙 {size}Banker 25")
    watcher.keyboard.press("Escape")
    expect(watcher.locator("#head-count")).to_have_text("2 at the table · 1 watching")
    assert ann.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == list(
        device["viewport"].values()
    )
    ready(ann, bo)
    expect(ann.locator("#outcome")).to_contain_text("Player")
    record = last_record(watcher)
    assert [chips(ann), chips(bo)] == [
        1000 + 100 * NET["player"][record["winner"]],
        1000 + 25 * NET["banker"][record["winner"]],
    ]
    watcher.click("#proof-mark")
    expect(watcher.locator("#verdict")).to_contain_text("they hold")
    assert (
        watcher.eval_on_selector_all(".player .slot", "slots => slots.map(s => s.dataset.holds).filter(Boolean)")
        == record["player"]
    )
    expect(watcher.locator("#seats bdi")).to_have_text([f"Ann {size}", f"小龙 {size}"])
    watcher.click("#back")
    watcher.click("#back")
    expect(watcher.locator("[data-spot=player] .tag")).to_have_text("A100")
    expect(watcher.locator(".card")).to_have_count(len(record["cards"]) - 1)


def test_the_betting_buttons_by_keyboard_in_two_tabs_with_a_wrong_clock(server, people):
    page = people.open()
    page.clock.set_fixed_time("2001-01-01")
    page.goto(f"/t/{server.site.table('buttons', '--maximum', 60, betting=3000)}/")
    join(page, "Keys")
    other = people.tab(page.context)
    other.goto(page.url)
    page.bring_to_front()
    phase(page, "betting")
    assert 2900 < int(page.inner_text(".clock.centre")) <= 3000
    for keys, balance in (("2pp3b", "965"), ("u", "990"), ("d", "980"), ("c", "1,000"), ("3pp", "950")):
        for key in keys:
            page.keyboard.press(key)
        for tab in (other, page):
            expect(tab.locator("#balance")).to_have_text(balance)
    page.keyboard.press("p")
    expect(page.locator("#toast")).to_have_text("The maximum is 60.")
    expect(page.locator("[data-spot=player] .chip")).to_have_text("50")
    page.keyboard.press("o")
    expect(page.locator("#odds tbody tr")).to_have_count(5)
    page.keyboard.press("Escape")
    page.keyboard.press("m")
    page.keyboard.press("y")
    expect(page.locator("[data-action=repeat]")).to_be_enabled()
    page.keyboard.press("r")
    expect(other.locator("[data-spot=player] .chip")).to_have_text("50")
    page.reload()
    expect(page.locator("#mute")).to_have_text("Sound is off")
    expect(page.locator("[data-spot=player] .chip")).to_have_text("50")


HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
window.requestAnimationFrame = window.setInterval = () => 0;"""


def test_a_hidden_tab_keeps_up_and_reveals_its_seed_with_no_timers_or_frames(server, people):
    path = f"/t/{server.site.table('hidden', betting=3000)}/"
    page = people.open(path, "Elsewhere")
    bet(page, "player", 100)
    expect(page.locator("[data-spot=player] .crowd")).to_contain_text("100")
    page.add_init_script(HIDE)
    page.reload()
    expect(page.locator("[data-action=ready]")).to_be_enabled()
    page.keyboard.press("y")
    expect(page.locator("#proof-mark")).to_have_attribute("data-verdict", "own")
    expect(page.locator(".mark").first).to_be_attached()
    assert chips(page) == 1000 + 100 * NET["player"][last_record(page)["winner"]]


def test_a_chip_lands_at_once_and_is_resent_after_a_dropped_connection(server, people):
    page, links, sent = people.open(), [], []

    def tap_wire(browser_side):
        server_side = browser_side.connect_to_server()
        links.append(browser_side)
        browser_side.on_message(lambda text: [sent.append(json.loads(text)), len(links) > 1 and server_side.send(text)])

    path = f"/t/{server.site.table('dropped', betting=3000)}/"
    page.goto("/join/")
    join(page, "Patchy")
    page.route_web_socket(re.compile("/ws/"), tap_wire)
    page.goto(path)
    bet(page, "tie", 5)
    expect(page.locator("[data-spot=tie] .chip")).to_have_text("5")
    links[0].close(code=4100)
    page.wait_for_selector("#connection:has-text('Reconnecting')")
    expect(page.locator("[data-spot=tie] .crowd")).to_contain_text("5")
    first, again = [frame for frame in sent if frame["type"] == "bet"]
    assert (first, chips(page)) == (again, 995)


def test_someone_who_comes_back_is_told_that_the_round_was_cancelled(server, people):
    path = f"/t/{server.site.table('called-off', betting=3000)}/"
    page = people.open(path, "Absent")
    bet(page, "tie", 5)
    expect(page.locator("[data-spot=tie] .crowd")).to_contain_text("5")
    page.goto("/")
    server.site.shell(
        "from table.models import Table\n"
        "from table.services.tables import controls\n"
        "from table.services.play import transactions\n"
        "with transactions.lock_table(Table.objects.get(slug='called-off').pk) as at: controls.cancel_round(at, 'test')"
    )
    page.goto(path)
    expect(page.locator(".pinned.away")).to_contain_text("Your stake is returned The round was cancelled.")
    assert chips(page) == 1000


def test_someone_who_comes_back_is_told_how_it_ended_and_can_refill_when_broke(server, people):
    path = f"/t/{server.site.table('broke', betting=3000)}/"
    page, other = people.open(path, "Unlucky"), people.open(path, "Patient")
    bet(page, "tie", 5)
    bet(other, "player", 1)
    expect(other.locator("[data-spot=tie] .crowd")).to_contain_text("5")
    page.goto("/")
    ready(other)
    expect(other.locator("[data-action=repeat]")).to_be_enabled()
    page.goto(path)
    expect(page.locator(".pinned.away")).to_contain_text(re.compile("While you were away: You (lose 5|win 40)"))
    server.site.shell(
        "from table.models import Player; from table.services.players.moderation import move_chips;"
        "p = Player.objects.get(nickname='Unlucky'); move_chips('test', p, -p.accounts.get().balance, 'test', 'a')"
    )
    page.get_by_role("button", name="Take a refill").click()
    expect(page.locator("#balance")).to_have_text("1,000")


def test_a_squeeze_by_touch_is_seen_bending_by_others_who_get_no_face(server, people):
    path = f"/t/{server.site.table('squeeze', '--style', 'big', betting=3000, turn=600)}/"
    holder, watcher = people.open(path, "Thumbs", PHONE), people.open(path)
    watcher.keyboard.press("g")
    bet(holder, "player")
    bet(holder, "banker")
    ready(holder)
    holder.wait_for_selector(".holdable")
    holder.reload()
    holder.wait_for_selector("#squeeze:not([hidden], .settling)")
    for index in (0, 1):
        box = holder.locator(".holdable").nth(index).bounding_box()
        x, bottom = box["x"] + box["width"] / 2, box["y"] + box["height"] - 5
        touch = drag_by_touch(holder, (x, bottom), (x, bottom - box["height"]), release=False)
        expect(holder.locator(".holdable .flap[display=inline] path").first).to_be_attached()
        expect(watcher.locator(".player .slot").nth(index).locator(".flap")).to_have_attribute("display", "inline")
        assert watcher.locator(".flap path, .card.up").count() == 0
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(watcher.locator(".player .card.up")).to_have_count(2)
    expect(holder.locator("#call-line")).to_have_text("Thumbs holds the Banker cards.")
    expect(holder.locator(".holdable:not(.opened)")).to_have_count(2)
    holder.keyboard.press("s")
    watcher.wait_for_selector("#guide li[aria-current=true]")


def test_markup_stays_text_and_the_dealer_speaks_chinese(server, people):
    path = f"/t/{server.site.table('talk', betting=3000)}/"
    talker, reader = people.open(path, MARKUP), people.open(path, locale="zh-CN")
    talker.fill("#chat-form input", f"{MARKUP} &amp; {{nickname}}")
    talker.keyboard.press("Enter")
    expect(reader.locator("#chat-lines")).to_have_text(f"{MARKUP} {MARKUP} &amp; {{nickname}}")
    expect(reader.locator("#seats")).to_contain_text(MARKUP)
    expect(reader.locator("[aria-live] #call-line")).to_have_text("请下注。")
    assert reader.locator("main img").count() == 0
    reader.click("[data-opens=menu]")
    reader.click(".languages summary")
    reader.get_by_role("button", name="English").click()
    expect(reader.locator("#call-line")).to_have_text("Place your bets.")


def test_three_people_play_chemin_de_fer_until_the_bank_has_passed_twice(server, people):
    path = f"/t/{server.site.table('oval', '--style', 'chemin', '--minimum', 10, turn=600)}/"
    pages = [people.open(path, f"Seat {number}", device) for number, device in enumerate((LAPTOP, PHONE, LAPTOP))]
    pages[0].get_by_role("button", name="Take a seat").click()
    expect(pages[0].locator("#choices")).to_contain_text("Share this table")
    for page in pages[1:]:
        page.get_by_role("button", name="Take a seat").click()
    expect(pages[0].locator(".seat:not(.empty)")).to_have_count(3)
    bankers = []
    while len(bankers) < 3:
        page = wait_for(
            lambda: next((page for page in pages if page.locator(".seat.you.acting").count()), None), "a turn"
        )
        choices, seat = page.inner_text("#choices .actions"), page.query_selector(".seat.you.acting .plate")
        bankers += [page] * ("Be the banker" in choices)
        choose(page, choices)
        wait_for(lambda seat=seat: not seat.evaluate("seat => seat.isConnected"), "the choice")
    assert len(set(bankers)) == 3
    expect(pages[0].locator("#proof-mark")).to_have_attribute("data-verdict", re.compile("own|missing"))


def choose(page, choices):
    if "Draw a card" in choices:
        if not page.locator(".hint").count():
            page.get_by_role("button", name="Hint").click()
        page.click("[data-choice=draw]" if "draw" in page.inner_text(".hint") else "[data-choice=stand]")
    elif not choices:
        page.click("#turn-over")
    elif page.locator("#choices form").count():
        page.click("#choices form button")
    else:
        page.click("[data-choice=pass]")
