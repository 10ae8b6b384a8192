"""Locks on a real PostgreSQL."""

import asyncio

import psycopg
import pytest

from tests.management.test_running import one_line
from tests.support.clients import Visitor, guest
from tests.support.processes import Site, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory, postgres):
    with Site(tmp_path_factory.mktemp("site"), DATABASE_URL=postgres.new_database()) as site:
        yield site.serve()


def hosted_by(host, guests):
    slug = host.post("/host/", name="Party", starting_stack=1000, format="party", preset=8).url.split("/")[-2]
    for visitor in guests:
        visitor.post("/code/", code=host.json(f"/api/tables/{slug}/invitation/")["code"])
    return slug


async def choose_colours(tab):
    await asyncio.gather(*(tab.ask("colour", colour=colour) for colour in range(12)), return_exceptions=True)


async def test_colours_at_two_tables_and_a_recovery_link_do_not_deadlock(server, postgres):
    host, *others = people = [guest(server) for _ in range(4)]
    slugs = [hosted_by(host, others) for _ in range(2)]
    tabs = [await who.sit_at(slug) for slug, order in zip(slugs, (people, people[::-1]), strict=True) for who in order]
    await asyncio.gather(*map(choose_colours, tabs))

    await tabs[0].do("host", action="start")
    await tabs[0].next("betting")
    for old_tab in tabs[1:4]:
        link = (await tabs[0].do("host", action="recovery_link", player=old_tab.snapshot["you"]["player"]))["link"]
        new_browser = Visitor(server)
        new_browser.get("/join/")
        opening = asyncio.to_thread(new_browser.post, link.removeprefix(server.url))
        assert (await asyncio.gather(opening, choose_colours(old_tab)))[0].status == 200
    assert "deadlock" not in postgres.log


def test_a_deadlock_is_logged_although_its_retry_works(server):
    code = """
import logging, psycopg, sys
from django.db import OperationalError
from table.live.runtime import workers
workers.logger.addHandler(logging.StreamHandler(sys.stdout))
tries = []
def job():
    if not tries:
        tries.append(1)
        raise OperationalError("deadlock detected") from psycopg.errors.DeadlockDetected()
    return "worked"
print(workers._attempt(job))
"""
    printed = server.site.shell(code)
    assert printed.startswith("Locks were taken out of order")
    assert printed.endswith("worked")


def test_the_one_process_lock_outlives_a_restart_of_postgresql(server, postgres):
    postgres.stop()
    postgres.start()
    with psycopg.connect(server.site.env["DATABASE_URL"], autocommit=True) as link:
        wait_for(lambda: link.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall(), "the lock")
    assert "already running" in one_line(server.site.run("dealer", check=False))


def test_readiness_reads_each_wager_once_in_a_round_newer_than_the_statistics(server):
    code = """
from django.db import transaction
from table.services.common import db; from table.services.status import presence, readiness
presence.watch_ids = lambda _: [0]
wagers = ("INSERT INTO table_wager (round_id, player_id, table_id, stakes, staked, ready) "
          "SELECT r, p, 1, '{{}}', 1, true FROM generate_series({}) r, generate_series(9001, 9500) p")
with db.writing():
    db.run("INSERT INTO table_visit (watch_id, player_id, arrived_at) SELECT 0, generate_series(9001, 9500), 0")
    db.run(wagers.format("9001, 9003"))
    db.run("ANALYZE table_wager, table_visit")
    db.run(wagers.format("9004, 9004"))
    sql, values = readiness._unready(Table.objects.get(slug="main"), 9004)
    plan = db.run(f"EXPLAIN ANALYZE {sql}", *values)
    transaction.set_rollback(True)
print(*(line for (line,) in plan if "Filter" in line or "Index Cond" in line), sep="\\n")
"""
    plan = server.site.shell(code)
    assert "Filter: (player_id" not in plan
    assert any("Index Cond" in line and "round_id" in line and "player_id" in line for line in plan.splitlines())
