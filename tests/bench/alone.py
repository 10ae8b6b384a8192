"""Playing alone: the lab, and a long history."""

from statistics import median

from tests.bench.crowd import now_ms
from tests.bench.growth import fill_past
from tests.bench.rig import say, verdict
from tests.support.chromium import PHONE, People, launch
from tests.support.clients import Visitor

# From the start of the page's loading until the answer is there, and the longest that the page did not answer.
WATCH = """window.longest = 0;
new PerformanceObserver((list) => (longest = Math.max(longest, ...list.getEntries().map((task) => task.duration))))
  .observe({ type: "longtask" });
window.answered = new Promise((done) => new MutationObserver(() => {
  if (document.querySelector("[data-figure]")) done(performance.now());
}).observe(document, { subtree: true, childList: true }));"""


def lab(rig):
    """10,000 sessions of 200 hands, from opening the address until the answer, and the longest task meanwhile"""
    server = rig.site().serve()
    with launch() as browser:
        for slowed, target_ms in ((1, 2000), (4, 6000)):
            for systems in ("martingale", "labouchere&compare=fibonacci"):
                runs = []
                for _ in range(rig.size(5, 1)):
                    page = People(browser, server.url).open(device=PHONE)
                    page.add_init_script(WATCH)
                    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
                    page.goto(f"/lab/?system={systems}&hands=200&bankroll=100000")  # so that few end early
                    runs.append(page.evaluate("answered.then((at) => [at, longest])"))
                    page.context.close()
                took, longest = (median(column) for column in zip(*runs, strict=True))
                say(
                    f"CPU slowed {slowed}x, {systems}: {took:,.0f} ms, longest task {longest:.0f} ms;",
                    verdict(took / target_ms, most=1),
                )


def long_history(rig):
    """The history page with 100 rounds and with 100,000, and the first visit if housekeeping has not added them up"""
    for database in rig.databases:
        site = rig.site(database)
        server = site.serve("--no-dealer")
        for shoes in (10, rig.size(10_000, 30)):
            [key], [slug] = rig.stock(site, "players(1)"), fill_past(site, "hosted_table()")
            fill_past(site, f"shoes({slug!r}, {shoes})")
            visitor, times = Visitor(server), []
            for _ in range(rig.size(51, 3)):
                started = now_ms()
                page = visitor.get("/history/", Cookie=f"sessionid={key}").text
                assert f"<dd>{10 * shoes:,}</dd>" in page, server.log[-2000:]
                times.append(now_ms() - started)
            say(f"{database}, {10 * shoes:,} rounds: {median(times[1:]):.0f} ms, and {times[0]:,.0f} ms at first")
        server.kill()
