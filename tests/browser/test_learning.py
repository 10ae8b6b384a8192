"""The first lesson, the dealer's school and the lobby's ways in, as a newcomer meets them."""

import re

import pytest
from playwright.sync_api import expect

from table.rules.cards import parse_cards, total
from table.rules.coup import Hand, next_hand, winner_of
from tests.browser.test_layout import ILLEGIBLE, sit
from tests.browser.test_quality import AXE
from tests.support.chromium import LAPTOP, PHONE, phase

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}, "device_scale_factor": 1}
FINDINGS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`)"""
SPILLS = "() => ['html', '.coach'].some((s) => (e = document.querySelector(s)) && e.scrollWidth > e.clientWidth)"
ASKING = "#answers[data-open=yes]"
OFFER = "#lesson-offer"


def inspect(page):
    """Every finding counts, whatever its impact."""
    assert not page.evaluate(SPILLS)
    if not AXE.exists():
        return  # the rest of the test still counts, and test_quality.py reports that axe-core is missing
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    assert page.evaluate(FINDINGS) == []


def press(page, value):
    page.keyboard.press(page.get_attribute(f'{ASKING} [value="{value}"]', "aria-keyshortcuts"))


def go_on(page):
    expect(page.locator(f"{ASKING} [value=next]")).to_be_focused()
    page.keyboard.press("Enter")


def on_the_cloth(page):
    page.wait_for_selector(ASKING)
    cards = "(places) => places.map((place) => place.dataset.card).filter(Boolean)"
    return [parse_cards(page.eval_on_selector_all(f"#drill-cloth .{hand} .place", cards)) for hand in Hand]


def bankers_move(page):
    """The right answer, then the wrong one."""
    return ("draws", "stands") if next_hand(*on_the_cloth(page)) else ("stands", "draws")


def school(people, path, device=LAPTOP):
    """With a clock that the test can move on."""
    page = people.open(device=device, reduced_motion="reduce")
    page.clock.install()
    page.goto(path)
    return page


def test_the_lesson_by_keyboard_from_a_tables_offer_and_back(people):
    page = people.open("/t/main/", device=SMALLEST, reduced_motion="reduce", newcomer=True)
    page.tap(f"{OFFER} a")
    page.wait_for_selector(ASKING)
    expect(page.locator("header")).to_contain_text("Set hands. No chips at stake.")
    inspect(page)
    page.tap("[data-spot=banker]")
    expect(page.locator("[data-spot=banker] .mine")).to_contain_text("25")
    expect(page.get_by_role("group", name=re.compile("a 7 of clubs, an 8 of diamonds.*total"))).to_be_focused()
    expect(page.locator(".player .total")).to_be_hidden()
    script = [
        ("15", "✗ The answer is: 5. 7 + 8 = 15"),
        *((None, words) for words in ("is a natural", "Your bet would win.", "fixed rules decide")),
        ("banker", "Does Player draw?"),
        *(("stands", "✓"), (None, "Does Banker draw?"), ("draws", "✓"), (None, "Who wins?"), ("player", "✓")),
        *((None, "Your bet would lose."), (None, "The last rule"), ("player", "Does Player draw?"), ("draws", "✓")),
        *((None, "Find Banker's 6"), ("draws", "✓"), (None, "Your bet would be returned."), (None, "the whole game")),
    ]
    for answer, words in script:
        press(page, answer) if answer else go_on(page)
        expect(page.locator("#words")).to_contain_text(words)
        assert page.evaluate("(c = document.querySelector('.coach')).scrollHeight <= c.clientHeight"), words
        if words == "Find Banker's 6":
            expect(page.locator("#lesson-chart [aria-current=true]")).to_have_text("6")
            inspect(page)
    expect(page.locator("#call-line")).to_have_text("Tie at 8.")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-connection=open][data-slug=main].guide-open")
    expect(page.locator(OFFER)).to_have_count(0)


@pytest.mark.parametrize(("path", "offer"), [("/", "#first-visit"), ("/t/main/", OFFER)])
def test_a_declined_lesson_is_not_offered_again_anywhere(people, path, offer):
    page = people.open(path, device=SMALLEST, newcomer=True)
    expect(page.locator(offer)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="No, thanks").tap()
    expect(page.locator(offer)).to_be_hidden()
    page.goto("/")
    page.wait_for_selector("#nine svg", state="attached")
    expect(page.locator("#first-visit")).to_be_hidden()
    page.goto("/t/main/")
    page.wait_for_selector("[data-connection=open] #road-strip")


def test_the_lesson_leads_back_only_to_a_table_of_this_site(people):
    page = people.open()
    for table, way_back in (("big", "/t/big/"), ("//example.com", "/"), ("", "/")):
        assert f'id="leave" class="button" href="{way_back}"' in page.request.get(f"/learn/?table={table}").text()


def test_on_a_phone_the_drawing_table_leaves_the_felt_and_a_needed_tray_clear(people):
    table = sit(people, "Learner", SMALLEST)
    page = table.page
    page.keyboard.press("g")
    covers = """(selector) => {
      const [a, b] = ["#guide", selector].map((name) => document.querySelector(name).getBoundingClientRect());
      return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    }"""
    for width, height in ((320, 568), (390, 844), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        for moment, rows in (("betting", 0), ("squeeze", 8), ("dealing", 8), ("result", 1)):
            table.show(moment, 6, style="big")
            assert page.locator("#guide tbody tr:visible").count() == rows
            assert not page.evaluate(covers, ".felt")
            assert page.evaluate(covers, ".dock") == (rows == 8)
            assert page.evaluate(ILLEGIBLE) == [], (width, moment)
        expect(page.locator("#guide td[aria-current=true]")).to_have_attribute("data-rule", "0-4")
        table.show("betting", 6)
        expect(page.locator("#road-strip")).to_be_visible()


def test_a_wrong_answer_shows_its_rule_marks_the_map_and_comes_back(people):
    page = school(people, "/school/", SMALLEST)
    page.get_by_role("link", name="Banker's draw").tap()
    right, wrong = bankers_move(page)
    player, banker = on_the_cloth(page)
    cell = f"{total(banker)}-{player[2].value if player[2:] else 'none'}"
    inspect(page)
    page.tap(f"#answers [value={wrong}]")
    expect(page.locator("#words")).to_have_text(re.compile(f"✗ The answer is: {right.title()}. .*Banker"))
    page.go_back()
    expect(page.locator("#map td[data-level=missed]")).to_have_attribute("data-rule", cell)
    inspect(page)
    page.reload()
    page.get_by_role("link", name="Banker's draw").tap()
    for _ in range(4):
        # Only the first of two quick answers counts.
        script = "(values) => values.forEach((value) => document.querySelector(`#answers [value=${value}]`).click())"
        page.evaluate(script, list(bankers_move(page)))
        page.clock.fast_forward(500)
    page.keyboard.press("Escape")
    expect(page.locator(f'#map [data-rule="{cell}"]')).to_contain_text("right once")
    expect(page.locator("#map [data-level=missed]:not(i)")).to_have_count(0)
    expect(page.get_by_role("link", name="Banker's draw")).to_be_focused()


def test_dealing_a_coup_by_keyboard(people):
    page = school(people, "/school/#coup")
    while "Who wins?" not in page.wait_for_selector(f".coach:has({ASKING}) #words").inner_text():
        press(page, next_hand(*on_the_cloth(page)) or "nobody")
        page.clock.fast_forward(500)
    player, banker = on_the_cloth(page)
    press(page, winner_of(total(player), total(banker)))
    asked = len(player + banker) + 2
    expect(page.locator("#tally")).to_have_text(f"{asked} of {asked} right")
    go_on(page)
    assert on_the_cloth(page) == [(), ()]


def test_the_timed_test_ends_by_itself_and_keeps_the_best_score(people):
    page = school(people, "/school/#test")
    for right, verdict in (
        (True, "Time! You scored 1. 1 right, 0 wrong. That is your best yet!"),
        (False, "Time! You scored 0. 0 right, 1 wrong. Your best is 1."),
    ):
        page.locator("#answers [value=start]").press("Enter")
        page.keyboard.press(str((total(on_the_cloth(page)[0]) + (not right)) % 10))
        page.clock.fast_forward(61_000)
        expect(page.locator("#words")).to_have_text(verdict)
    page.goto("/school/")
    expect(page.locator("#best")).to_have_text("Your best is 1.")
    page.click("#forget")
    expect(page.locator("#best")).to_be_empty()


def test_a_double_tap_in_the_lobby_opens_one_table_with_five_computers(people):
    page = people.open("/", device=SMALLEST, newcomer=True)
    for game in page.locator("[name=game]").all():
        expect(game).to_be_in_viewport(ratio=1)
    inspect(page)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.fill("[name=nickname]", "Alone")
    page.eval_on_selector("[value=mini]", "(game) => { game.click(); setTimeout(() => game.click(), 10); }")
    phase(page, "betting")
    expect(page.locator("#head-count")).to_contain_text("6 at the table")
    assert posts == [f"{people.url}/practice/"]


def test_a_game_that_is_tapped_before_there_is_a_nickname_starts_on_enter(people):
    page = people.open("/", device=PHONE)
    page.tap("[name=game][value=chemin]")
    page.keyboard.type("Hasty")
    page.keyboard.press("Enter")
    expect(page.locator("#table-name")).to_have_text("Chemin de Fer")
    expect(page.locator("#head-count")).to_contain_text("6 at the table")
