"""The bot in docs/protocol.md, run as its reader would run it."""

import re
import subprocess
import sys

import pytest

from tests.support.clients import Visitor
from tests.support.processes import PATIENCE, ROOT, Process, environment, wait_for

PASSWORD = "nine natural nines"
SETTINGS = {"no_proxy": "*", "PYTHONUNBUFFERED": 1}


@pytest.fixture
def bot(tmp_path):
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    return [sys.executable, tmp_path / "bot.py"]


@pytest.fixture(scope="module")
def slug(server):
    return server.site.table("bots")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=environment(**SETTINGS))


def test_it_joins_and_plays_three_rounds(server, slug, bot):
    done = run(*bot, server.url, slug, "Robin")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Bet accepted") == done.stdout.count("Balance:") == 3


def test_it_signs_in_with_a_password_and_plays_as_that_account(server, slug, bot):
    owner = Visitor(server, "Wren")
    owner.post("/account/", action="password", password=PASSWORD)
    assert "do not match" in run(*bot, server.url, slug, "Wren", "a wrong password").stderr

    done = run(*bot, server.url, slug, "Wren", PASSWORD)
    assert done.returncode == 0, done.stderr
    _heading, *rounds = owner.get("/history.csv").text.splitlines()
    assert len(rounds) == 3


def test_it_plays_on_after_the_server_restarts(site, bot, tmp_path):
    server = site.serve()
    command = [*bot, server.url, site.table("bots"), "Robin"]
    playing = Process(command, tmp_path, "Bet accepted", env=environment(**SETTINGS))
    site.processes.append(playing)
    playing.start()
    server.kill()
    server.start()
    wait_for(lambda: playing.popen.poll() is not None, "the bot to finish")
    assert playing.popen.poll() == 0, playing.log
