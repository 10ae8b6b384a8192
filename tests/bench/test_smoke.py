import subprocess
import sys

from tests.support.processes import ROOT


def test_the_benchmark_and_both_baselines_run(redis, postgres):
    command = [sys.executable, "-m", "tests.bench", "--smoke", "cards", "bursts"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("target at") == 4
