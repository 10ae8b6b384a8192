"""Long runs, and recovery."""

import random
import time
from statistics import median

from table.rules.bets import SPOTS, Paytable
from table.rules.odds import odds_for, orderings
from tests.bench.betting import timed
from tests.bench.crowd import Crowd, Tally, now_ms
from tests.bench.rig import STEP_KINDS, bet, memory, open_round, say, spread


def soak(rig):
    """20 minutes of fast rounds, with sockets coming and going"""
    site, dice, seconds = rig.site(), random.Random(1), rig.size(1200, 3)
    server, cookies = site.serve(), rig.stock(site, f"players({rig.size(1000, 40)})")
    slug = site.table("soak", betting=0.5, step=0.05)
    with Crowd() as crowd:
        witness, _ = open_round(crowd, server.port, slug)
        lines, samples, rounds, started = [], [], 0, time.monotonic()
        while (elapsed := time.monotonic() - started) < seconds:
            witness.steps.clear()
            witness.times.clear()
            crowd.until(lambda: witness.complete("betting"))
            bet(dice.sample(lines, len(lines) // 5), witness.complete("betting")[0]["round"])
            lines += crowd.connect(server.port, slug, [*dice.sample(cookies, 10), *[""] * 10])
            crowd.close(lines[:-300])
            lines, rounds = lines[-300:], rounds + 1
            samples.append((int(10 * elapsed / seconds), memory(server) / 2**20))
    tenths = [
        median(size for tenth, size in samples if tenth == wanted) for wanted in sorted({tenth for tenth, _ in samples})
    ]
    say(
        f"{rounds:,} rounds, {20 * rounds:,} sockets; MB in each tenth of the run:", *(f"{size:.1f}" for size in tenths)
    )


def recovery(rig):
    """From a fault, or its end, until players are served again"""
    redis = rig.redis()
    site = rig.site("PostgreSQL", REDIS_URL=redis.url)
    webs, dealers = [site.serve("--no-dealer") for _ in range(2)], [site.dealer().start(), site.dealer()]
    slugs, [cookie] = [site.table("fast", betting=0.1), site.table("slow", betting=3000)], rig.stock(site, "players(1)")
    with Crowd() as crowd:
        witness, _ = open_round(crowd, webs[0].port, slugs[0])
        for fault in ("kill", "freeze"):
            gaps = []
            for _ in range(rig.size(3)):
                dealers[1].start()
                getattr(dealers[0], fault)()
                struck = now_ms()
                crowd.wait(0.3)
                witness.steps.clear()
                crowd.until(witness.steps.__len__)
                gaps.append(now_ms() - struck)
                dealers[0].kill()
                dealers.reverse()
            say(f"dealer, {fault}: the next step came after {max(gaps):,.0f} ms at worst")
        _, number = open_round(crowd, webs[0].port, slugs[1])
        here, other_tab = crowd.connect(webs[0].port, slugs[1], [cookie]), Tally(*STEP_KINDS, "you")
        crowd.connect(webs[1].port, slugs[1], [cookie], other_tab)
        for fault, repair in ((redis.kill, redis.start), (redis.freeze, redis.thaw))[: rig.size(2)]:
            gaps = []
            for _ in range(rig.size(3)):
                fault()
                crowd.wait(rig.size(5, 0.5))
                bet(here, number)
                crowd.wait(0.5)
                other_tab.steps.clear()
                repair()
                back = now_ms()
                crowd.until(other_tab.steps.__len__)
                gaps.append(now_ms() - back)
                crowd.wait(rig.size(3, 0.1))
            say(f"Redis, {fault.__name__}: another tab was right {max(gaps):,.0f} ms after its return at worst")


def odds(rig):
    """The odds panel's arithmetic, every bet, on part-used shoes"""
    dice = random.Random(1)
    say(f"counting the orderings, once at start: {timed(orderings):.0f} ms")
    say(
        spread(
            [timed(odds_for, [dice.randint(2, 8) for _ in range(52)], SPOTS, Paytable()) for _ in range(rig.size(100))]
        )
    )
