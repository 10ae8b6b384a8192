"""Starts a Python script in a process that has already imported the libraries, which is most of a start's cost.

The process is real, and runs the product's own code from the beginning, but for the pure rules.
"""

import multiprocessing
import os
import runpy
import sys
from multiprocessing.connection import Connection
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.support.preloaded"])


def _of_the_interpreter(env):
    return {name: value for name, value in env.items() if name.startswith(("PYTHON", "LC_", "LANG"))}


def can_start(command, env):
    """Settings that Python reads as it starts need a cold one, and so does another checkout's code."""
    usual = _of_the_interpreter(os.environ)
    usual.pop("PYTHONDONTWRITEBYTECODE", None)
    is_this_code = command[0] == sys.executable and Path(env.get("CHECKOUT", _ROOT)) == _ROOT
    return is_this_code and command[1].endswith(".py") and _of_the_interpreter(env) == usual


def _run(arguments, streams, env, cwd):
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.stdin, sys.argv, sys.dont_write_bytecode = open(0, closefd=False), arguments, False  # noqa: SIM115
    runpy.run_path(arguments[0], run_name="__main__")


class Popen:
    """As much of `subprocess.Popen` as the tests use. The streams are open files."""

    def __init__(self, command, stdin, stdout, stderr, env, cwd):
        streams = [Connection(os.dup(stream.fileno())) for stream in (stdin, stdout, stderr)]
        self._process = _context.Process(target=_run, args=(command[1:], streams, env, cwd), daemon=True)
        self._process.start()
        self.pid = self._process.pid
        for stream in streams:
            stream.close()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        assert self.poll() is not None, "it is still running"
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)
