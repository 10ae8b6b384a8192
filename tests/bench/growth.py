"""Work that grows with the past, at one size and at ten times that."""

import gzip
import http.client
from contextlib import closing

from tests.bench.rig import memory, say, verdict
from tests.bench.unit import cpu_ms


def fill_past(site, call):
    return site.shell(f"from tests.bench import long_past; long_past.{call}").split()


def _download(server, path, key):
    """Its lines, the server's CPU seconds, and the most that the server's memory grew meanwhile."""
    before, started, lines = memory(server), cpu_ms(server.popen.pid), 0
    most = before
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as link:
        link.request("GET", path, headers={"Cookie": f"sessionid={key}", "Accept-Encoding": "gzip"})
        response = link.getresponse()
        assert response.status == 200
        body = gzip.GzipFile(fileobj=response)
        while data := body.read(65536):
            lines, most = lines + data.count(b"\n"), max(most, memory(server))
    return lines, (cpu_ms(server.popen.pid) - started) / 1000, (most - before) / 2**20


def downloads(rig):
    """log.csv and history.csv: the server's CPU time, and how much its memory grows"""
    for database in rig.databases:
        say(database)
        _downloads(rig, rig.site(database))


def _downloads(rig, site):
    shoes = rig.size(1000, 10)
    [key], [slug] = rig.stock(site, "players(1)"), fill_past(site, "hosted_table()")
    for added, rounds in ((shoes, 10 * shoes), (9 * shoes, 100 * shoes)):
        fill_past(site, f"shoes({slug!r}, {added})")
        server = site.serve("--no-dealer")  # a new one, whose memory no download has grown
        _download(server, "/", key)
        for path, expected in ((f"/t/{slug}/log.csv", 2 * rounds + 2), ("/history.csv", rounds + 1)):
            lines, seconds, grown = _download(server, path, key)
            assert lines == expected
            say(f"{path.rpartition('/')[2]}, {lines:,} lines: {seconds:.2f} CPU-seconds, {grown:.1f} MB")
        server.kill()


def pruning(rig):
    """The hourly prune with nothing to delete, and its longest write transaction when there is much"""
    for database in ("SQLite", "PostgreSQL"):
        site, shoes, times = rig.site(database), rig.size(500, 10), []
        rig.stock(site, "players(1)")
        [slug] = fill_past(site, "hosted_table()")
        for added in (shoes, 9 * shoes):
            fill_past(site, f"shoes({slug!r}, {added})")
            runs = [fill_past(site, "prune()") for _ in range(3)]
            assert all(gone == "0" for *_, gone in runs)
            times.append(min(float(seconds) for seconds, *_ in runs))
        say(
            f"{database}: {shoes:,} old shoes {times[0]:.3f} s, {10 * shoes:,} {times[1]:.3f} s:",
            verdict(times[1] / times[0], most=10),
        )
        fill_past(site, f"shoes({slug!r}, {rig.size(50, 2)}, bets=False)")
        seconds, longest, gone = fill_past(site, "prune()")
        say(f"{gone} idle shoes went in {float(seconds):.1f} s; the longest write took {1000 * float(longest):.0f} ms")
