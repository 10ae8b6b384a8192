"""People in Chromium."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.clients import Visitor

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
# With no GPU, drawing is most of what a page costs.
CHEAP_TO_DRAW = {"device_scale_factor": 1, "reduced_motion": "reduce", "unpainted": True}
# It is laid out, hit-tested and animated as ever, but Chromium makes no pixels for a page that is wholly transparent.
UNPAINT = """{ const sheet = new CSSStyleSheet(); sheet.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets = [sheet]; }"""
# A name other than localhost makes the page an insecure context, as it is for phones on a LAN.
LAN_NAME = "party.test"
FLAGS = [
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
]
# Fewer processes hand each frame on, and a page reuses the last one's. Benchmarks run without these.
CHEAP_TO_RUN = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
]


def find_chromium():
    names = (os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def launch(flags=()):
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*FLAGS, *flags])
        yield browser
        browser.close()


class People:
    """Opens pages, each in a browser profile of its own, and collects whatever they complain of."""

    def __init__(self, browser, url, unpainted=False, **overrides):
        self.browser, self.url, self.errors, self.contexts = browser, url, [], []
        self.unpainted, self.overrides = unpainted, overrides

    def tab(self, context):
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda line: line.type == "error" and self.errors.append(f"{line.text} {line.location['url']}")
        )
        page.on("dialog", lambda question: question.accept())
        return page

    def open(self, path=None, nickname=None, device=LAPTOP, newcomer=False, **options):
        defaults = {"base_url": self.url, "locale": "en-GB", **device, **self.overrides}
        self.contexts.append(self.browser.new_context(**defaults | options))
        if self.unpainted:
            self.contexts[-1].add_init_script(UNPAINT)
        if not newcomer:  # to whom the first lesson would be offered
            self.contexts[-1].add_init_script("try { localStorage.setItem('lesson-answered', 'true') } catch {}")
        page = self.tab(self.contexts[-1])
        if path:
            page.goto(path)
        if nickname:
            join(page, nickname)
        return page

    def joined(self, nickname, device=LAPTOP, **options):
        """A blank page of someone who has joined, without the cost of the form and the lobby."""
        return self.carrying(Visitor(self, nickname).jar, device, **options)

    def carrying(self, jar, device=LAPTOP, **options):
        """A blank page with a scripted visitor's cookies."""
        page = self.open(device=device, **options)
        page.context.add_cookies([{"name": each.name, "value": each.value, "url": self.url} for each in jar])
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def join(page, nickname):
    page.locator("[name=nickname]").fill(nickname)
    if page.locator(".tray form.join").count():  # a table's page joins in place
        page.wait_for_selector("body[data-connection]", state="attached")
        page.keyboard.press("Enter")
        page.wait_for_selector("form.join", state="detached")
        return
    with page.expect_navigation():
        page.keyboard.press("Enter")


def phase(page, name):
    page.wait_for_selector(f"body[data-phase={name}][data-connection=open]", state="attached")


def bet(page, spot, chips=25):
    phase(page, "betting")
    page.click(f'#chips [data-amount="{chips * 100}"]')
    page.click(f"[data-spot={spot}]")


def ready(*pages):
    for page in pages:
        page.click("[data-action=ready]")


def drag_by_touch(page, start, end, release=True):
    touch = page.context.new_cdp_session(page)
    points = [
        {"x": start[0] + (end[0] - start[0]) * i / 8, "y": start[1] + (end[1] - start[1]) * i / 8} for i in range(9)
    ]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points[:1]})
    for point in points[1:]:
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        page.wait_for_timeout(40)
    if release:
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return touch
