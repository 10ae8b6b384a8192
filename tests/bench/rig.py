"""What the benchmarks share: servers, sizes, and how figures are printed."""

import sys
import tempfile
from contextlib import ExitStack
from itertools import count, pairwise
from statistics import median

import psutil

from table.game.context import MOST_HEAD_START_MS
from tests.bench.crowd import Tally, now_ms
from tests.support.processes import ROOT, Postgres, Process, Site, free_port, start_redis

STEP_KINDS = ("snapshot", "shoe", "betting", "locked", "card", "result")
DATABASES = ("SQLite", "PostgreSQL")
BETTORS = 5000
_ids = count()


def p99(values):
    return sorted(values)[min(len(values) - 1, int(0.99 * len(values)))]


def spread(values):
    return f"{median(values):,.1f} ms (p99 {p99(values):,.1f}, n={len(values)})"


def verdict(ratio, most=None, least=None):
    met = ratio <= most if most else ratio >= least
    return f"{ratio:.2f}x, target {f'at most {most}' if most else f'at least {least}'}x: {'met' if met else 'MISSED'}"


def say(*words):
    print(" ", *words, flush=True)


def memory(server):
    return psutil.Process(server.popen.pid).memory_info().rss


def bet(lines, number, spot="player"):
    for line in lines:
        line.send({"type": "bet", "id": f"bench-{next(_ids)}", "round": number, "stakes": {spot: 100}})


def ready(lines, number):
    for line in lines:
        line.send({"type": "ready", "id": f"bench-{next(_ids)}", "round": number})


def open_round(crowd, port, slug):
    """A spectator's tally, once a round is taking bets, and that round's id."""
    witness = Tally(*STEP_KINDS)
    crowd.connect(port, slug, [""], witness)
    shown = witness.complete("snapshot")[0]["round"]
    if shown and shown["phase"] == "betting":
        return witness, shown["id"]
    crowd.until(lambda: witness.complete("betting"))
    return witness, witness.complete("betting")[-1]["round"]


def burst(crowd, lines, tally, number):
    """Everyone bets at once. Returns each ack's delay."""
    acks = tally.times[b"ack"]
    acks.clear()
    started = now_ms()
    bet(lines, number)
    crowd.until(lambda: len(acks) >= len(lines) or tally.times[b"refused"])
    assert not tally.times[b"refused"]
    return [arrived - started for arrived in acks]


def lateness(steps, step_ms):
    """From when each step was due until its last copy arrived. `steps` are one table's, in order."""
    return (late for _, late in late_steps(steps, step_ms))


def late_steps(steps, step_ms):
    due = None
    for before, step in pairwise(steps):
        if _starts_a_wait(before):
            due, early = _deadline(before, step_ms), 0 if before["type"] in ("betting", "turn") else MOST_HEAD_START_MS
        # Ready and answers end a wait early. A step that the dealer begins early is still held to its usual time.
        if due and step["seq"] == before["seq"] + 1 and step["at"] >= due - early:
            yield step, max(step["last"] - due, 0)


def _starts_a_wait(step):
    """A heat's first hand is due when the break ends, like the steps that open the heat."""
    return step["type"] not in ("table", "tournament", "evening") or ("call" in step and not step.get("fresh"))


def _deadline(step, step_ms):
    if step["type"] == "evening":
        return step["evening"]["break_ends_at"]
    if step["type"] in ("betting", "turn"):
        return step["ends_at"]
    if step["type"] == "card":
        return step["at"] + step_ms * (2 if "why" in step["call"] else 1)
    if step["type"] == "locked" and "open_bets" in step:
        return step["at"] + step_ms * 3
    pauses = {"shoe": 2, "locked": 1, "dealt": 0.5, "result": 4, "cancelled": 4}.get(step["type"])
    if step["type"] == "tournament" and step["call"]["code"] != "tournament_starts":
        pauses = 4
    return pauses and step["at"] + step_ms * pauses


class Rig(ExitStack):
    def __init__(self, smoke, databases=DATABASES, bettors=BETTORS):
        super().__init__()
        self.databases, self.bettors = databases, bettors
        self.smoke, self.folder, self._postgres = smoke, self.enter_context(tempfile.TemporaryDirectory()), None

    def size(self, full, tiny=None):
        return (tiny or max(full // 100, 1)) if self.smoke else full

    def redis(self):
        server = start_redis(self.folder)
        self.callback(server.kill)
        return server

    def site(self, database="SQLite", **settings):
        if database == "PostgreSQL":
            self._postgres = self._postgres or self.enter_context(Postgres())
            settings["DATABASE_URL"] = self._postgres.new_database()
        site = self.enter_context(Site(tempfile.mkdtemp(dir=self.folder), PYTHONPATH=ROOT, **settings))
        if database == "SQLite":
            return site.past_first_start()
        site.run("release")
        return site

    def database_processes(self):
        """PostgreSQL's for our connections, which last, and none for SQLite."""
        backends = psutil.Process(self._postgres.popen.pid).children() if self._postgres else []
        return [backend.pid for backend in backends if " nine " in " ".join(backend.cmdline())]

    def stock(self, site, call):
        return site.shell(f"from tests.bench import stock; stock.{call}").split()

    def baseline(self, name, site):
        port = free_port()
        env = site.env | ({"REDIS_URL": self.redis().url} if name == "tutorial" else {})
        server = Process(
            [sys.executable, "-m", f"tests.bench.{name}_server", port], self.folder, "listening", env=env, cwd=ROOT
        )
        self.callback(server.kill)
        server.port = port
        return server.start()
