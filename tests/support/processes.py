"""Real processes on free loopback ports: the product, Redis and PostgreSQL."""

import glob
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil

from tests.support import warm
from tests.support.made_once import made_once

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60
# Below the range that the system hands out to clients, so that a port stays free while its server restarts.
_ports = count(12_000 + os.getpid() % 40 * 450)
_logs = count()


def free_port():
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port


def wait_for(condition, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment(**settings):
    ours = ("DJANGO_SETTINGS_MODULE", "DATA_DIR", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "PORT", "MAKEFLAGS")
    ours += ("PUBLIC_URL", "TRUSTED_PROXIES", "PROXY_HOPS")
    ours += ("PYTHONDONTWRITEBYTECODE",)  # or each of hundreds of processes would compile the product again
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    return inherited | {name: str(value) for name, value in settings.items()}


def start(command, **options):
    """Benchmarks and fault runs start theirs cold, as users do."""
    can_be_warm = "PYTEST_VERSION" in os.environ and "env" in options and warm.can_start(command, options["env"])
    return (warm.Popen if can_be_warm else subprocess.Popen)(command, **{"cwd": ROOT} | options)


class Process:
    def __init__(self, command, folder, ready, **options):
        self.command, self.ready, self.options = [str(word) for word in command], ready, options
        self.log_path = Path(folder) / f"process-{next(_logs)}.log"
        self.popen = None

    @property
    def log(self):
        return self.log_path.read_text()

    def launch(self):
        with self.log_path.open("a") as log, open(os.devnull) as nothing:
            self._starts = self.log.count(self.ready)
            self.popen = start(self.command, stdin=nothing, stdout=log, stderr=log, **self.options)
        return self

    def wait_until_ready(self):
        def is_ready():
            assert self.popen.poll() is None, self.log
            return self.log.count(self.ready) > self._starts

        wait_for(is_ready, self.command)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def send(self, number):
        """To the process and its children, which for PostgreSQL is every backend. Returns them."""
        family = []
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.popen.pid)
            if number == signal.SIGKILL:
                parent.suspend()  # so that it starts no new child meanwhile
            family = [parent, *parent.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)
        return family

    def freeze(self):
        self.send(signal.SIGSTOP)

    def thaw(self):
        self.send(signal.SIGCONT)

    def kill(self):
        if self.popen and self.popen.poll() is None:
            family = self.send(signal.SIGKILL)
            self.popen.wait()
            wait_for(lambda: not any(map(_is_alive, family)), "the children to die")

    def stop(self, number=signal.SIGTERM):
        self.popen.send_signal(number)
        return self.popen.wait(PATIENCE)


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Console:
    """Runs console.py, and talks to it."""

    def __init__(self, env):
        script, (ours, theirs) = Path(__file__).with_name("console.py"), socket.socketpair()
        with ours, theirs:
            streams = {"stdin": theirs, "stdout": theirs, "stderr": sys.__stderr__}
            self._popen = start([sys.executable, str(script)], **streams, env=env, cwd=env.get("CHECKOUT", ROOT))
            self._line = ours.makefile("rw")

    def ask(self, arguments):
        print(json.dumps(arguments), file=self._line, flush=True)
        return json.loads(self._line.readline())

    def close(self):
        self._popen.send_signal(signal.SIGKILL)
        self._popen.wait()
        self._line.close()


class Site:
    """One installation: a data folder, settings, and whatever processes are started on them."""

    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **settings):
        self.folder, self.program = Path(folder), program
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.env = environment(**{"DATA_DIR": self.data, **settings})
        self.processes, self._console = [], None
        self.skips_first_start = "PYTEST_VERSION" in os.environ  # for a server; `run` always does its own

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
        if self._console:
            self._console.close()

    def past_first_start(self):
        """Copies what a first start makes, for the many tests that are not about that."""
        part = "static" if {"DATABASE_URL", "CHECKOUT"} & self.env.keys() else ""  # those have a database of their own
        shutil.copytree(made_once(_first_start) / "data" / part, self.data / part)
        return self

    def _skip_first_start(self):
        is_this_code = self.program[0] == sys.executable and "CHECKOUT" not in self.env
        if (
            self.skips_first_start
            and is_this_code
            and self.env["DATA_DIR"] == str(self.data)
            and not self.data.exists()
        ):
            self.past_first_start()

    def run(self, *arguments, check=True, **settings):
        command = [str(word) for word in (*self.program, *arguments)]
        env = self.env | {name: str(value) for name, value in settings.items()}
        with open(os.devnull) as nothing, tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            code = start(command, stdin=nothing, stdout=out, stderr=err, env=env, cwd=self.folder).wait(600)
            out.seek(0), err.seek(0)
            done = subprocess.CompletedProcess(command, code, out.read(), err.read())
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def call(self, *arguments):
        """Like `run`, in one process that serves this site's every call."""
        if self.program[0] != sys.executable:  # an installed copy must do its own work
            return self.run(*arguments).stdout
        self._skip_first_start()
        self._console = self._console or Console(self.env)
        printed, failure = self._console.ask([str(word) for word in arguments])
        assert not failure, failure
        return printed

    def shell(self, code):
        return self.call("shell", "--verbosity=0", "--command", code).strip()

    def table(self, slug, *arguments, betting=1.0, step=0.05, turn=5):
        pace = ("--betting-seconds", betting, "--step-seconds", step, "--turn-seconds", turn)
        self.call("create_table", slug, *pace, *arguments)
        return slug

    def process(self, arguments, ready):
        self._skip_first_start()
        self.processes.append(Process([*self.program, *arguments], self.folder, ready, env=self.env, cwd=self.folder))
        return self.processes[-1]

    def web(self, *arguments):
        port = free_port()
        server = self.process(["serve", "--port", port, *arguments], "Natural Nine is at")
        server.port, server.url, server.site = port, f"http://127.0.0.1:{port}", self
        return server

    def serve(self, *arguments):
        return self.web(*arguments).start()

    def dealer(self):
        return self.process(["dealer"], "is ready")


def _first_start(folder):
    with Site(folder) as site:
        site.skips_first_start = False
        site.serve().stop()


def start_redis(folder):
    port = free_port()
    command = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", folder]
    redis = Process(command, folder, "Ready to accept connections").start()
    redis.url = f"redis://127.0.0.1:{port}"
    return redis


def postgres_programs():
    found = [*sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return Path(found[0]).resolve().parent if found[0] else None


class Postgres(Process):
    def __init__(self, *, from_scratch=False):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="natural-nine-postgres-")), free_port()
        programs, self.data, options = postgres_programs(), self.folder / "data", {"cwd": self.folder}
        if not from_scratch:
            shutil.copytree(made_once(_migrated_postgres), self.data)
        if os.geteuid() == 0:  # it refuses to run as root
            subprocess.run(["chown", "-R", "nobody", self.folder], check=True)
            options["user"] = "nobody"
        if from_scratch:
            initdb = [programs / "initdb", "-D", self.data, "-U", "nine", "-A", "trust", "-E", "UTF8", "--locale=C"]
            subprocess.run([*initdb, "--no-sync"], check=True, capture_output=True, **options)
        command = [programs / "postgres", "-D", self.data, "-p", self.port, "-h", "127.0.0.1", "-k", self.folder]
        super().__init__(command, self.folder, "ready to accept connections", **options)
        self._databases = count()

    def stop(self, number=signal.SIGINT):
        return super().stop(number)

    def new_database(self, template="migrated", name=None):
        """`template0` gives an empty one."""
        import psycopg

        name = name or f"nine_{next(self._databases)}"
        with psycopg.connect(f"postgres://nine@127.0.0.1:{self.port}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"postgres://nine@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.popen.poll() is None:
            self.thaw()
            self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder, ignore_errors=True)


def _migrated_postgres(folder):
    with Postgres(from_scratch=True) as postgres, tempfile.TemporaryDirectory() as scratch:
        Site(scratch, DATABASE_URL=postgres.new_database("template0", "migrated")).run("migrate")
        postgres.stop()
        shutil.copytree(postgres.data, folder)
