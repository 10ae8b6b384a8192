"""CPU time, and a unit for it that holds from one machine to the next: what an empty Django view costs on Daphne."""

import http.client
import sys
from contextlib import closing

import psutil

from tests.bench.rig import say
from tests.support.processes import ROOT, Process, free_port

_measured = []


def cpu_ms(pid):
    """What a process has used so far, on all its threads. The system counts it in steps of 10 ms."""
    times = psutil.Process(pid).cpu_times()
    return 1000 * (times.user + times.system)


def unit_ms(rig):
    """Measured once a run."""
    if not _measured:
        _measured.append(_measure(rig))
        say(f"one unit, an empty view's CPU time: {_measured[0]:.2f} ms")
    return _measured[0]


def _measure(rig):
    port, requests = free_port(), rig.size(1000, 40)
    server = Process([sys.executable, "-m", "tests.bench.empty_server", port], rig.folder, "listening", cwd=ROOT)
    try:
        server.start()
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as link:
            _ask(link, requests // 10)  # the first ones load code
            before = cpu_ms(server.popen.pid)
            _ask(link, requests)
            return (cpu_ms(server.popen.pid) - before) / requests
    finally:
        server.kill()


def _ask(link, times):
    for _ in range(times):
        link.request("GET", "/")
        response = link.getresponse()
        response.read()
        assert response.status == 200
