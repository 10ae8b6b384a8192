import gc
import shutil

import pytest
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from tests.support.processes import Postgres, Site, postgres_programs, start_redis

FOLDERS_WITH_PROCESSES = {"bench", "browser", "faults", "live", "management", "released"}

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def pytest_configure(config):
    config.addinivalue_line("markers", "processes: starts a server, a database or a browser, so `make quick` omits it")


def pytest_itemcollected(item):
    folder = item.path.relative_to(item.config.rootpath).parts[1]
    if folder in FOLDERS_WITH_PROCESSES or {"site", "server", "postgres"} & set(item.fixturenames):
        item.add_marker("processes")


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now, which every full collection would walk again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def in_english():
    """The test client leaves its last request's language active in this thread."""
    translation.deactivate()


@pytest.fixture
def casino(db, monkeypatch):
    from tests.support.casino import Casino
    from tests.support.lock_order import LockOrder

    locks = LockOrder(monkeypatch)
    yield Casino(monkeypatch)
    assert not locks.faults, locks.faults[0]


@pytest.fixture
def joined(casino):
    """Makes a browser whose `player` has joined."""
    from django.test import Client

    from table.models import Player

    def join(nickname):
        browser = Client()
        assert browser.post("/join/", {"nickname": nickname}).status_code == 302
        browser.player = Player.objects.latest("pk")
        return browser

    return join


@pytest.fixture
def table_of_four(casino, joined):
    """Makes a private table that can become a club."""
    from tests.support.clubs import PARTY, ClubFelt

    return lambda host="Host", **settings: ClubFelt(casino, joined(host), **settings or PARTY)


@pytest.fixture
def club(table_of_four):
    """Party tournaments of four hands, on Thursdays at 20:00 UTC."""
    return table_of_four().plan()


@pytest.fixture
def admin_client(db, admin_user):
    """In place of pytest-django's, since the panel has a cookie of its own."""
    from django.test import Client

    from tests.support.operators import log_in

    return log_in(Client(), admin_user)


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as installation:
        yield installation


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One real `serve` for a whole file of tests. It must end with a quiet log and balanced books."""
    with Site(tmp_path_factory.mktemp("site"), METRICS_TOKEN="metrics-token") as installation:
        running = installation.past_first_start().serve()
        yield running
        assert "Traceback" not in running.log, running.log
        installation.call("audit")


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    running = start_redis(tmp_path)
    yield running
    running.kill()


@pytest.fixture(scope="module")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    with Site(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, SECRET_KEY="k" * 50) as installation:
        yield installation.past_first_start()
