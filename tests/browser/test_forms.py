"""Forms on a slow link, and what open pages show when an account changes."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from tests.browser import steps
from tests.support.chromium import PHONE, phase
from tests.support.link import DOWN

PLAYER = (
    "from table.models import Player; from table.services.players import erasure, moderation; p = Player.objects.get"
)
WAIT_FOR_PATIENT = """import time
from table.models import Player
assert any(time.sleep(0.05) or Player.objects.filter(nickname='Patient').exists() for _ in range(600))"""
TAKES_TAPS = "(selector) => getComputedStyle(document.querySelector(selector)).pointerEvents !== 'none'"


def test_a_double_tap_without_scripts_at_a_round_trip_of_400_ms(people, server):
    page = people.open(device=PHONE, java_script_enabled=False)
    for path, field, typed, button, after in (
        ("/join/?next=/account/", "nickname", "Twice", "Join and play", "Keep your chips"),
        ("/account/", "password", "a long password", "Save the password", "Password saved"),
        ("/host/", "name", "Twice's night", "Make the table", "Twice's night"),
    ):
        people.link.delay = 0
        page.goto(path)
        page.fill(f"[name={field}]", typed)
        people.link.delay = 0.2
        steps.double_tap(page, page.get_by_role("button", name=button), gap_ms=250)
        expect(page.locator("body")).to_contain_text(after)
    server.site.shell(f"{PLAYER}(nickname='Twice'); assert p.hosted.count() == 1")


def test_a_lost_reply_can_be_asked_for_again_and_a_refusal_is_in_view(patchy, server):
    page = patchy.open("/join/?next=/account/", device=PHONE)
    page.fill("[name=nickname]", "Patient")
    patchy.link.stall(DOWN)
    page.evaluate("document.forms[0].requestSubmit()")
    server.site.shell(WAIT_FOR_PATIENT)
    patchy.link.drop(DOWN)
    patchy.link.cut()
    patchy.link.mend()
    page = patchy.tab(page.context)
    page.goto("/join/?next=/account/")
    page.fill("[name=nickname]", "Patient")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Patient")
    page.evaluate("document.querySelector('[name=sure]').required = false")
    page.get_by_role("button", name="Delete your account").click()
    expect(page.locator(".error")).to_be_in_viewport()


def test_joins_that_arrive_together_make_one_guest(server):
    secret = "s" * 32
    body = urlencode({"csrfmiddlewaretoken": secret, "nickname": "Eightfold"}).encode()

    def join(_):
        headers = {"Cookie": f"csrftoken={secret}", "Accept": "application/json"}
        with urlopen(Request(f"{server.url}/join/", body, headers)) as answer:
            return next(each for each in answer.headers.get_all("Set-Cookie") if "sessionid" in each).split(";")[0]

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(join, range(8)))) == 1


def test_open_pages_follow_a_rename_a_reset_and_a_deletion(people, server):
    path = steps.table(server, "names")
    rude, other, tv = people.open(path, "Rude"), people.open(path, "Other"), people.open(f"{path}tv/")
    rude.fill("#chat-form input", "hello all")
    rude.keyboard.press("Enter")
    phase(rude, "betting")
    rude.click("[data-spot=banker]")
    for page in (other, tv):
        expect(page.locator("body")).to_contain_text("Rude")
    server.site.shell(f"{PLAYER}(nickname='Rude'); moderation.rename('op', p, 'Guest 7')")
    expect(rude.locator("#pinned")).to_contain_text("changed your nickname to Guest 7")
    expect(other.locator("#chat-lines")).to_contain_text("Guest 7 hello all")
    for page in (rude, other, tv):
        expect(page.locator("body")).not_to_contain_text("Rude")
    rude.click("[data-action=clear]")
    expect(other.locator("[data-spot=banker]")).not_to_contain_text("25")
    server.site.shell(f"{PLAYER}(nickname='Guest 7'); moderation.impose_password('op', p, 'a hash')")
    expect(rude.locator("#pinned")).to_contain_text("reset the password of")
    server.site.shell(f"{PLAYER}(nickname='Guest 7'); erasure.delete(p)")
    for words in ("hello all", "Guest 7"):
        expect(other.locator("body")).not_to_contain_text(words)
    server.site.shell(f"{PLAYER}(nickname='Other'); moderation.set_banned('op', p, True)")
    expect(other.locator("#pinned")).to_contain_text("has banned you")
    expect(other.locator("[name=nickname]")).to_have_count(0)


def test_later_steps_of_a_round_get_the_new_name_too(call):
    script = """async (url) => {
      const renames = new (await import(url)).Renames();
      const state = { round: { turn: { player: 1, nickname: "Rude" } }, call: { nickname: "Rude" } };
      const step = { type: "turn", player: 1, nickname: "Rude", call: { nickname: "Rude" } };
      const [after] = renames.apply(state, { type: "renamed", player: 1, nickname: "Ann" });
      const frames = [step, { type: "chat", player: 2, nickname: "Rude" }];
      return [after, ...frames.map((frame) => renames.apply(after, frame)[1])];
    }"""
    assert call.page.evaluate(script, f"{call.base}client/renames.js") == [
        {"round": {"turn": {"player": 1, "nickname": "Ann"}}, "call": {"nickname": "Ann"}},
        {"type": "turn", "player": 1, "nickname": "Ann", "call": {"nickname": "Ann"}},
        {"type": "chat", "player": 2, "nickname": "Rude"},
    ]


def test_a_shoes_page_gives_a_verdict(people, server):
    page = people.open(steps.table(server, "verdict"), "Checker")
    phase(page, "betting")
    page.click("[data-spot=banker]")
    page.click("[data-action=ready]")
    expect(page.locator("#proof-mark")).to_be_visible()
    shoe = page.get_attribute("#shoe-link", "href")
    page.goto(shoe)
    expect(page.locator("#verdict")).to_contain_text("every finished round (1), and they hold")
    seed = json.loads(page.get_attribute("#verdict", "data-record"))["burn"]["house_seed"]
    page.route(f"**{shoe}", lambda route: route.fulfill(
        content_type="text/html", body=route.fetch().text().replace(seed, "0" * 64)
    ))  # fmt: skip
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Burn card: The house seed does not match")


def test_a_list_that_cannot_be_fetched_again_drops_its_figures(patchy, server):
    page = patchy.open()
    page.clock.install()
    page.goto("/t/main/")
    person = {"player": 9001, "nickname": "Far", "colour": 0, "stakes": {}, "chips": 123_400}
    held, answers = [], [{"people": [person], "next": None}]
    page.route("**/people/*", lambda route: route.fulfill(json=answers.pop()) if answers else held.append(route))
    phase(page, "betting")
    page.click("#head-count")
    page.evaluate("document.querySelector('#load-people').click()")
    expect(page.locator("#more-people")).to_contain_text("1,234")
    with page.expect_request("**/people/*"):
        page.clock.fast_forward(4000)
    page.clock.fast_forward(10_000)
    expect(page.locator("#load-people")).to_contain_text("could not be loaded")
    expect(page.locator("#more-people")).to_be_empty()


def test_the_page_sends_a_form_once_and_allows_it_again_after_back(people):
    page, posts = people.open("/join/", device=PHONE), []
    page.route("**/join/", lambda route: posts.append(1) or route.fulfill(status=204))  # the page stays as it is
    page.fill("[name=nickname]", "Guarded")
    submit, back = "document.forms[0].requestSubmit()", "dispatchEvent(new PageTransitionEvent('pageshow', kept))"
    with page.expect_response("**/join/"):
        page.evaluate(submit)
    prevented = "!document.forms[0].dispatchEvent(new Event('submit', { bubbles: true, cancelable: true }))"
    assert page.evaluate(prevented)
    with page.expect_response("**/join/"):
        page.evaluate(f"(kept) => {{ {back}; {submit} }}", {"persisted": True})
    assert len(posts) == 2
    page.goto("/leaderboard/")
    with page.expect_navigation():
        page.evaluate(f"(kept) => {back}", {"persisted": True})


def test_a_double_tap_neither_lands_on_the_next_page_nor_shuts_a_menu(people):
    page = people.open(device=PHONE)
    page.add_init_script("performance.now = () => 100; window.timers = []; setTimeout = (then) => timers.push(then)")
    page.goto("/leaderboard/")
    assert page.evaluate(TAKES_TAPS, "a[href='/how-to-play/']")
    with page.expect_navigation():
        page.tap("a[href='/how-to-play/']")
    assert not page.evaluate(TAKES_TAPS, "a[href='/leaderboard/']")
    page.evaluate("timers.forEach((then) => then())")
    assert page.evaluate(TAKES_TAPS, "a[href='/leaderboard/']")
    steps.double_tap(page, page.locator(".languages summary"))
    expect(page.locator(".languages")).to_have_attribute("open", "")
