import pytest
from playwright.sync_api import expect

from tests.support.chromium import LAPTOP, PHONE, bet, phase, ready
from tests.support.languages import in_every_language
from tests.support.processes import ROOT

AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
# axe would pass over the colours of a page that is not painted.
FINDINGS = """async () => (document.adoptedStyleSheets = [], await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`)"""


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_public_page_has_a_serious_accessibility_finding_or_scrolls_sideways(server, people, device):
    if not AXE.exists():
        pytest.skip("axe-core is not installed (it comes with `make lint`, which needs Node)")
    width, findings = device["viewport"]["width"], {}
    page = people.open(device=device, reduced_motion="reduce")

    def narrowest(paths):
        """These pages have the same parts at any width."""
        return paths.split() if device is PHONE else []

    def inspect(path=None):
        if path:
            page.goto(path)
        if page.locator("body.room").count():
            page.wait_for_selector("[data-connection=open]")
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(AXE.read_text())
        findings[page.url, len(findings)] = page.evaluate(FINDINGS)
        assert page.evaluate("document.documentElement.scrollWidth") == width, page.url

    table = f"/t/{server.site.table(f'axe-{width}', '--style', 'big', '--side-bets', 'all', betting=3000, turn=600)}/"
    for path in ("/", f"{table}tv/", table, *narrowest("/sign-in/ /code/ /how-to-play/ /join/ /t/chemin/ /host/")):
        inspect(path)
    page.goto("/lab/")
    page.wait_for_selector(".streaks")
    inspect()
    page.goto("/host/")
    page.fill("[name=nickname]", f"Reader {width}")
    page.fill("[name=name]", "Party")
    page.keyboard.press("Enter")
    page.wait_for_selector("#invitation img")
    inspect()
    page.keyboard.press("Escape")
    page.click("#host-toggle")
    inspect()
    page.goto(table)
    bet(page, "player")
    page.keyboard.press("g")
    inspect()
    ready(page)
    page.wait_for_selector(".holdable")
    inspect()
    while not page.locator("#proof-mark[data-verdict=own], #proof-mark[data-verdict=missing]").count():
        page.keyboard.press("s")
    record, shoe = page.get_attribute("#proof-mark", "href"), page.get_attribute("#shoe-link", "href")
    page.keyboard.press("g")
    for opener in ("#others", "#road-strip"):
        page.click(opener)
        inspect()
        page.keyboard.press("Escape")
    for key in narrowest("o ?"):
        page.keyboard.press(key)
        inspect()
        page.keyboard.press("Escape")
    for path in (record, *narrowest(f"{shoe} / /history/ /leaderboard/ /account/"), "/nowhere/"):
        inspect(path)
    assert {where: found for where, found in findings.items() if found} == {}
    people.errors.remove(next(error for error in people.errors if "/nowhere/" in error))


@in_every_language
def test_the_table_loads_in_under_200_kb_from_its_own_host(server, people, language):
    page = people.open("/t/big/", locale=language)
    phase(page, "betting")
    expect(page.locator("[data-spot]")).to_have_count(9)
    loaded = page.evaluate(
        "performance.getEntries().filter(e => 'transferSize' in e).map(e => [e.name, e.transferSize])"
    )
    assert all(url.startswith(people.url) for url, _ in loaded)
    assert 30_000 < sum(size for _, size in loaded) < 200_000
