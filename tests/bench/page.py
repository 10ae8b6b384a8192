"""The table's page in Chromium."""

import threading
from contextlib import contextmanager

from tests.bench.crowd import Crowd
from tests.bench.rig import bet, open_round, say, spread
from tests.support.chromium import PHONE, People, launch, phase

# The browser's own Event Timing: from the finger's release until the frame that has the chip is on the screen.
WATCH_TAPS = """() => {
  window.taps = [];
  new PerformanceObserver((list) => {
    for (const { name, target, duration } of list.getEntries())
      if (name === "touchend" && target?.closest(".spot")?.querySelector(".chip")) taps.push(duration);
  }).observe({ type: "event", durationThreshold: 16 });
  window.gaps = [];
  // Only while dealing: asking for frames keeps the page drawing, which nothing does while a person bets.
  let [last, watching] = [0, false];
  const frame = (now) => {
    watching = ["locked", "dealing"].includes(document.body.dataset.phase);
    if (last && document.body.dataset.phase === "dealing") gaps.push(now - last);
    last = watching ? now : 0;
    if (watching) requestAnimationFrame(frame);
  };
  new MutationObserver(() => {
    if (!watching) requestAnimationFrame(frame);
    watching = true;
  }).observe(document.body, { attributeFilter: ["data-phase"] });
}"""

# Playwright's own waiting would search the page in every frame, on the slowed CPU.
NEXT_PHASE = """(phase) => new Promise((done) => new MutationObserver(([{ oldValue }]) => {
  if (oldValue !== phase && document.body.dataset.phase === phase) done();
}).observe(document.body, { attributeFilter: ["data-phase"], attributeOldValue: true }))"""


@contextmanager
def bettors(port, slug, cookies, seconds):
    """Everyone bets once a round, spread over `seconds`."""
    seated, stop = threading.Event(), threading.Event()

    def play():
        with Crowd() as crowd:
            witness, number = open_round(crowd, port, slug)
            lines = crowd.connect(port, slug, cookies)
            seated.set()
            while not stop.is_set():
                witness.steps.clear()
                for part in range(20):
                    bet(lines[part::20], number, ("player", "banker", "tie")[part % 3])
                    crowd.wait(seconds / 20)
                crowd.until(lambda: stop.is_set() or witness.complete("betting"))
                number = stop.is_set() or witness.complete("betting")[-1]["round"]

    thread = threading.Thread(target=play)
    thread.start()
    try:
        assert seated.wait(120)
        yield
    finally:
        stop.set()
        thread.join()


def page_speed(rig):
    """The page on a phone-sized screen, with 1,000 bettors and the CPU slowed four times"""
    site = rig.site()
    server, slug = site.serve(), site.table("page", betting=rig.size(8, 3), step=rig.size(1.2, 0.1))
    with launch() as browser, bettors(server.port, slug, rig.stock(site, f"players({rig.size(1000)})"), rig.size(7, 1)):
        page = People(browser, server.url).open(f"/t/{slug}/", device=PHONE)
        loaded = page.evaluate("performance.getEntries().filter(e => e.transferSize).map(e => e.transferSize)")
        say(f"first load: {sum(loaded) / 1000:.0f} kB in {len(loaded)} requests")
        page.close()
        page = People(browser, server.url).open(f"/t/{slug}/", "Phone", PHONE)
        phase(page, "betting")
        spots = [page.locator(f"[data-spot={spot}]").bounding_box() for spot in ("player", "banker", "tie")]
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(WATCH_TAPS)
        for _ in range(rig.size(6)):
            page.evaluate(NEXT_PHASE, "betting")
            for spot in spots * rig.size(2):
                page.wait_for_timeout(rig.size(600))
                page.touchscreen.tap(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
        page.evaluate(NEXT_PHASE, "result")
        taps, gaps = page.evaluate("[taps, gaps]")
    say(f"tap to chip: {spread(taps)}; {sum(tap > 100 for tap in taps)} over 100 ms")
    say(f"between frames while dealing: {spread(gaps)}; {sum(gap > 50 for gap in gaps)} over 50 ms")


def page_memory(rig):
    """The page's memory over 200 rounds with 1,000 bettors, after collecting garbage"""
    site, rounds = rig.site(), rig.size(200)
    server, slug = site.serve(), site.table("page", betting=1, step=0.04)
    with launch() as browser, bettors(server.port, slug, rig.stock(site, f"players({rig.size(1000)})"), 0.6):
        page = People(browser, server.url).open(f"/t/{slug}/", "Phone", PHONE)
        tools = page.context.new_cdp_session(page)
        page.wait_for_selector("[data-spot]")
        page.evaluate("""() => { window.rounds = 0; new MutationObserver(([{ oldValue }]) => {
          if (document.body.dataset.phase !== "betting" || oldValue === "betting") return;
          rounds++;
          document.querySelector('#chips button').click();
          document.querySelector("[data-spot=player]").click();
        }).observe(document.body, { attributeFilter: ["data-phase"], attributeOldValue: true }); }""")
        for goal in range(0, rounds + 1, rig.size(20, 2)):
            while page.evaluate("rounds") < goal:
                page.wait_for_timeout(200)
            tools.send("HeapProfiler.collectGarbage")
            heap, counters = tools.send("Runtime.getHeapUsage")["usedSize"], tools.send("Memory.getDOMCounters")
            say(f"round {goal}: heap {heap / 2**20:.2f} MB, {counters['nodes']:,} nodes")
