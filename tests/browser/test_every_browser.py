"""The other engines, the message for browsers that are too old, and the linters that hold the floor."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import element_to_be_clickable
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.steps import table
from tests.support import engines
from tests.support.processes import PATIENCE, ROOT

# The widths of the cards at the result, and whatever the scripts throw.
WATCH = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
new MutationObserver(() => {
  if (document.body.dataset.phase !== "result") return;
  window.widths ??= [...document.querySelectorAll(".card")].map((card) => card.offsetWidth ?? card.clientWidth);
}).observe(document.body, { attributeFilter: ["data-phase"] });"""
CENTRE = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2].map(Math.round);"""
NET = {"player": "1,100", "tie": "1,000", "banker": "900"}


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # within Selenium's own WebKit driver
@pytest.mark.parametrize("engine", [engines.webkit, engines.firefox])
def test_a_round_is_played_and_verified(server, engine, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with engine() as driver:
        until = WebDriverWait(driver, PATIENCE, 0.1, [StaleElementReferenceException]).until  # joining reloads

        def find(selector):
            return until(element_to_be_clickable((By.CSS_SELECTOR, selector)))

        driver.set_window_size(1366, 850)
        driver.get(server.url + table(server, engine.__name__))
        find("[name=nickname]").send_keys(engine.__name__)
        driver.execute_script("document.querySelector('[name=nickname]').form.submit()")
        find("[data-role=playing][data-phase=betting]")
        driver.execute_script(WATCH)
        for selector in ('#chips [data-amount="10000"]', "[data-spot=player]", "[data-action=ready]"):
            tap = ActionBuilder(driver, duration=0)  # wherever that lands, as a finger would
            tap.pointer_action.move_to_location(*driver.execute_script(CENTRE, find(selector))).click()
            tap.perform()
        mark = find("#proof-mark[data-verdict]")
        assert mark.get_attribute("data-verdict") in ("own", "verified", "missing")
        url = "/api" + mark.get_property("pathname")
        record = driver.execute_script("return fetch(arguments[0]).then((answer) => answer.json())", url)
        assert find("#balance").text == NET[record["winner"]]
        widths, errors = driver.execute_script("return [widths, errors]")
        assert (len(widths), errors) == (len(record["cards"]), [])
        assert min(widths) > 40


@pytest.mark.parametrize(("locale", "words"), [("en-GB", "too old to show the table"), ("zh-CN", "浏览器")])
def test_a_browser_that_is_too_old_gets_a_plain_message(people, locale, words):
    page = people.open(locale=locale)
    page.add_init_script("delete window.HTMLDialogElement")
    page.route("**/js/pages/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto("/t/main/")
    expect(page.locator("body")).to_have_text(re.compile(f"^[^\\n]*{words}[^\\n]*$"))
    assert page.locator("body *").count() == 1


TOO_NEW = {
    "stylelint": [
        "@media (width < 50rem) { a { color: red } }",
        "a { width: 10cqw }",
        "a { height: 100dvh }",
        "a { translate: 1px }",
        "a:has(b) { color: red }",
    ],
    "eslint": ["structuredClone({});", "AbortSignal.timeout(1);", "/(?<=a)b/;", "class A { static {} }"],
}


@pytest.mark.parametrize("linter", TOO_NEW)
def test_the_linters_refuse_what_the_oldest_browsers_lack(linter):
    program = ROOT / ".ci/node_modules/.bin" / linter
    if not program.exists():
        pytest.skip(f"{linter} is not installed (it comes with `make lint`, which needs Node)")
    command = [program, "--config", f".ci/{linter}.config.js", "--stdin"]
    done = subprocess.run(command, input="\n".join(TOO_NEW[linter]), capture_output=True, text=True, cwd=ROOT)
    report = re.sub(r"\x1b\[[\d;]*m", "", done.stdout + done.stderr)  # it is coloured wherever CI is set
    faulted = {int(line) for line in re.findall(r"^ +(\d+):\d+ ", report, re.MULTILINE)}
    assert done.returncode != 0
    assert faulted == set(range(1, len(TOO_NEW[linter]) + 1))
