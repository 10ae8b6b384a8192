"""PostgreSQL behind PgBouncer, and a Redis that is shared or has a certificate of its own."""

import asyncio
import re
import shutil

import psycopg
import pytest
from redis import Redis

from table.live import bus
from tests.management.test_installing import play_a_round
from tests.management.test_running import one_line
from tests.support.clients import Visitor, guest
from tests.support.go_betweens import start_pgbouncer, start_tls_redis
from tests.support.processes import Site, wait_for


@pytest.fixture(scope="module")
def pooled(tmp_path_factory, postgres):
    with Site(tmp_path_factory.mktemp("pooled"), DATABASE_URL=postgres.new_database()) as site:
        site.direct, site.env["DATABASE_URL"] = site.env["DATABASE_URL"], start_pgbouncer(site, postgres)
        for release in [site.process(["release"], "is ready").launch() for _ in range(2)]:
            assert release.popen.wait() == 0, release.log
        yield site


def test_sole_use_holds_until_its_process_dies_and_delays_no_vacuum(pooled):
    first = pooled.dealer().start()
    assert "already running" in one_line(pooled.run("dealer", check=False))
    with psycopg.connect(pooled.direct) as link:
        holders = "SELECT backend_xmin FROM pg_stat_activity JOIN pg_locks USING (pid) WHERE locktype = 'advisory'"
        assert link.execute(holders).fetchall() == [(None,)]
    first.kill()
    pooled.shell("from table.services.site import startup; startup.claim_sole_use()")


def test_a_frozen_process_loses_its_locks(pooled):
    code = "with transaction.atomic(): Table.objects.update(pokes=1); print('locked', flush=True); time.sleep(99)"
    frozen = pooled.process(["shell", "-c", f"import time; from django.db import transaction\n{code}"], "locked")
    frozen.start().freeze()
    with psycopg.connect(pooled.direct, options="-c lock_timeout=30s") as link:
        assert link.execute("SELECT pokes FROM table_table FOR UPDATE").fetchall() == [(0,)] * 3


def test_loading_a_dump_may_take_its_time(pooled):
    (dump := pooled.folder / "group.json").write_text('[{"model": "auth.group", "fields": {"name": "loaded"}}]')
    code = f"""
from django.core.management import call_command
from django.db.models.signals import pre_save
from table.services.common import db
def show(**_): print(*db.run("SHOW idle_in_transaction_session_timeout")[0])
pre_save.connect(show)
call_command("loaddata", "{dump}", verbosity=0)
with db.writing(): show()
pre_save.disconnect(show)
"""
    assert pooled.shell(code).split() == ["0", "3s"]


def test_a_command_that_uses_the_pool_says_why_it_cannot_connect(pooled):
    mistyped = pooled.direct.replace("nine@", "nine:hunter2@") + "x"
    line = one_line(pooled.run("migrate", check=False, DATABASE_URL=mistyped))
    assert ("does not exist" in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize(
    ("password", "options", "cause"),
    [("hunter2", "", "self-signed certificate.*ssl_cert_reqs=none"), ("hunter3", "?ssl_cert_reqs=none", "password")],
    ids=["certificate", "password"],
)
async def test_the_log_says_why_redis_fails(site, settings, monkeypatch, caplog, password, options, cause):
    settings.REDIS_URL = start_tls_redis(site).replace("hunter2", password) + options
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [settings.REDIS_URL]}}
    settings.CHANNEL_LAYERS = {"default": layer}
    monkeypatch.setattr(bus.site_id, "read", lambda: "site")
    running = asyncio.create_task(bus.Bus("process", print, print).run())
    await asyncio.to_thread(wait_for, lambda: "Redis is not answering" in caplog.text, "the warning")
    running.cancel()
    assert re.search(cause, caplog.text)
    assert "hunter" not in caplog.text


async def test_a_site_and_its_copy_on_one_redis_database_keep_their_cards_apart(tmp_path, redis):
    shared = {"REDIS_URL": redis.url, "SECRET_KEY": "k" * 50}
    with Site(tmp_path / "ours", **shared) as ours, Site(tmp_path / "theirs", **shared) as theirs:
        ours.past_first_start().table("same", betting=3000)
        shutil.copytree(ours.data, theirs.data)
        here, there = [server.wait_until_ready() for server in (ours.web().launch(), theirs.web().launch())]
        watcher = await Visitor(there).sit_at("same")
        await watcher.open_round()
        await play_a_round(here, "same", guest(here))
        await watcher.sync()
        assert watcher.of("card", "result") == []
        with Redis.from_url(redis.url) as link:
            assert len(link.pubsub_channels(f"*{bus.GROUP}*")) == 2
