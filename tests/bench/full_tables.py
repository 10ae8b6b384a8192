"""Whole rounds, played by people who behave as the page does."""

from collections import defaultdict

from tests.bench.crowd import Crowd, now_ms
from tests.bench.people import OVERDUE_MS, People
from tests.bench.rig import late_steps, lateness, p99, say, spread, verdict
from tests.bench.unit import cpu_ms, unit_ms

STEP_MS = 1200


def bettors(rig):
    """5,000 bettors (or --bettors) who each tap three chips, pledge and press Ready within 15 s"""
    for database in rig.databases:
        _play_rounds(rig, database, rig.size(rig.bettors, 40), rig.size(3))


def _play_rounds(rig, database, size, rounds):
    site = rig.site(database)
    server, cookies = site.serve(), rig.stock(site, f"players({size})")
    slug = site.table("full", betting=rig.size(15, 1), step=rig.size(STEP_MS / 1000, 0.02))
    with Crowd() as crowd:
        people = People(crowd)
        _, tally = people.seat(server.port, slug, cookies)
        people.betting = True
        people.until(lambda: people.sent)
        first, before = tally.complete("betting")[-1]["round"], cpu_ms(server.popen.pid)

        def results():
            return [step for step in tally.complete("result") if step["round"] >= first]

        people.until(lambda: len(results()) == rounds)
        people.until(lambda: len(tally.times[b"settled"]) >= rounds * size or people.trouble)
        used = (cpu_ms(server.popen.pid) - before) / rounds / size
    server.kill()
    seeds = [seed for step in results() for seed in step["proof"]["seeds"]]
    overdue = sum(delay > OVERDUE_MS for delay in people.delays) + people.unanswered
    held = not (overdue or people.trouble or people.hang_ups or crowd.dropped or None in seeds)
    say(f"{database}, {size:,} bettors, {rounds} rounds: answers in {spread(people.delays)}")
    say(f"  the slowest took {max(people.delays):,.0f} ms; {overdue:,} overdue; refused: {people.trouble or 'none'}")
    say(f"  {seeds.count(None)} of {len(seeds)} seeds missing; {people.hang_ups + crowd.dropped} sockets lost")
    if not people.trouble:
        say(f"  the last was paid {tally.times[b'settled'][-1] - results()[-1]['at']:,.0f} ms after settling began")
    say(f"  {used:.2f} ms of CPU for each a round, or {used / unit_ms(rig):.2f} units")
    say(f"  target every answer within {OVERDUE_MS:,} ms and no seed missing: {'met' if held else 'MISSED'}")


def party(rig):
    """A party tournament of 500 over 6 hands, at the default pace: from a step's deadline to its last arrival"""
    site, step_ms = rig.site(), rig.size(STEP_MS, 20)
    server, cookies = site.serve(), rig.stock(site, f"players({rig.size(500, 10)})")
    [slug] = rig.stock(site, f"party({len(cookies)}, {rig.size(6, 4)}, {rig.size(15, 0.5)}, {step_ms / 1000})")
    with Crowd() as crowd:
        people = People(crowd)
        people.betting = True
        (host, *_), tally = people.seat(server.port, slug, cookies)
        host.send("host", action="start")
        _play_until(people, tally, lambda: _has_finished(tally))
    stages = [step["party"] for step in tally.complete("tournament") if "call" in step]
    say(", then ".join(f"{stage['stage']} with {stage['still_in']} in" for stage in stages))
    _report(people, [tally], step_ms)


def evening(rig):
    """An evening of 2,000 in 20 teams, over two heats and the final, at the default pace: as for `party`"""
    for database in rig.databases:
        _play_evening(rig, database, rig.size(2000, 40), rig.size(STEP_MS, 20))


def _play_evening(rig, database, size, step_ms):
    site = rig.site(database)
    server, cookies = site.serve(), rig.stock(site, f"players({size})")
    [slug] = rig.stock(site, f"evening({size}, 20, {rig.size(15, 0.5)}, {step_ms / 1000})")
    with Crowd() as crowd:
        people = People(crowd)
        people.betting = True
        everyone, tally = people.seat(server.port, slug, cookies)
        for person in everyone[::10]:  # so that the lock has a deadline to be late for
            person.presses_ready = False
        crowd.wait(2)  # until the server has stored who is there
        everyone[0].send("host", action="start")
        _play_until(people, tally, lambda: any(step["evening"]["heat"] == 2 for step in tally.complete("evening")))
        everyone[0].send("host", action="finish")
        _play_until(people, tally, lambda: _has_finished(tally))
        crowd.wait(1)
    server.kill()
    entrants = [step["party"]["entrants"] for step in tally.complete("evening") if step.get("fresh")]
    say(f"{database}: {entrants} entered the heats and the final; {people.hang_ups + crowd.dropped} sockets lost")
    _report(people, [tally], step_ms)
    by_kind = defaultdict(list)
    for step, late in late_steps(list(tally.steps.values()), step_ms):
        by_kind[step["type"]].append(late)
    for kind, delays in by_kind.items():
        say(f"  {kind}: {spread(delays)}")


def _play_until(people, tally, done):
    while not done():  # a step at a time, since each wait has a limit
        steps = len(tally.steps)
        people.until(lambda steps=steps: len(tally.steps) > steps)


def _has_finished(tally):
    return any(step["table"]["status"] == "finished" for step in tally.complete("table"))


def computer_tables(rig):
    """100 tables of five computer players and a person, a quarter at each game: as for `party`"""
    site = rig.site()
    server, cookies = site.serve(), rig.stock(site, f"players({rig.size(100, 4)})")
    with Crowd() as crowd:
        people, tallies = People(crowd), []
        people.betting = True
        for slug, cookie in zip(rig.stock(site, f"practice_tables({len(cookies)})"), cookies, strict=True):
            tallies.append(people.seat(server.port, slug, [cookie])[1])
        started, before, seconds = now_ms(), cpu_ms(server.popen.pid), rig.size(60, 6)
        people.until(lambda: now_ms() > started + 1000 * seconds)
        busy = (cpu_ms(server.popen.pid) - before) / seconds / 1000
    say(f"{sum(len(tally.complete('result')) for tally in tallies):,} rounds, on {busy:.0%} of a core")
    _report(people, tallies, STEP_MS)


def _report(people, tallies, step_ms):
    late = [delay for tally in tallies for delay in lateness(list(tally.steps.values()), step_ms)]
    say(f"answers in {spread(people.delays)}; refused: {people.trouble or 'none'}")
    say(f"steps: {spread(late)}")
    say("p99 against a quarter of a step:", verdict(p99(late) / (step_ms / 4), most=1))
