"""Whatever stops a table is logged once, fails /healthz, shows on the floor page, and has the players told to wait."""

import asyncio
import re
import resource
import socket
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.clients import Client, Visitor, guest, operator
from tests.support.moved_clock import MovedSite
from tests.support.processes import Site, wait_for


def database(site):
    return closing(sqlite3.connect(site.data / "natural-nine.sqlite3", isolation_level=None, timeout=30))


def errors(server):
    return [line for line in server.log.splitlines() if " ERROR " in line]


@contextmanager
def limited(server, limit, most):
    process = psutil.Process(server.popen.pid)
    before = process.rlimit(limit)
    process.rlimit(limit, (most, before[1]))
    yield
    process.rlimit(limit, before)


def full_disk(server):
    """The log is still small enough to grow, and the database's files are not."""
    return limited(server, resource.RLIMIT_FSIZE, 4000)


@contextmanager
def outside_writer(server):
    with database(server.site) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def broken_constraint(server):
    with database(server.site) as other:
        other.execute("CREATE TRIGGER no BEFORE INSERT ON table_step BEGIN SELECT RAISE(ABORT, 'a constraint'); END")
        yield
        other.execute("DROP TRIGGER no")


@contextmanager
def broken_lease(server):
    with database(server.site) as other:
        other.execute("CREATE TRIGGER no BEFORE INSERT ON table_dealer BEGIN SELECT RAISE(ABORT, 'no lease'); END")
        yield
        other.execute("DROP TRIGGER no")


@contextmanager
def newer_state(server):
    with database(server.site) as other:
        change = "UPDATE table_table SET state_json = json_set(state_json, '$.version', ?) WHERE slug = 'quick'"
        [(version,)] = other.execute("SELECT json_extract(state_json, '$.version') FROM table_table WHERE seq > 0")
        other.execute(change, [version + 1])
        yield
        other.execute(change, [version])


async def expect_stopped(server, client, admin, cause):
    await client.next("heartbeat", waiting=True)
    assert admin.get("/healthz").status == 503
    floor = admin.get("/admin/").text
    assert cause in floor
    assert re.search(r'data-table="quick".*?class="health (\w+)', floor, re.DOTALL)[1] == "stopped"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (full_disk, "disk"),
        (outside_writer, "locked by another program"),
        (broken_constraint, "a constraint"),
        (broken_lease, "no lease"),
    ],
)
async def test_a_fault_is_reported_once_everywhere_and_play_goes_on_after_it(site, fault, cause):
    server = site.serve()
    admin, client = operator(server), await guest(server).sit_at(site.table("quick", betting=0.2))
    await client.next("result")
    with fault(server):
        await expect_stopped(server, client, admin, cause)
        if fault is outside_writer:
            assert await Client(await Visitor(server).dial("quick")).closed() == 4101
    await client.next("heartbeat", waiting=False)
    await client.fresh("result")
    wait_for(lambda: admin.get("/healthz").status == 200, "health")
    [line] = errors(server)
    assert cause in line


async def test_a_damaged_page_in_the_steps_table_is_reported(site):
    server = site.serve()
    admin, player = operator(server), guest(server)
    await (await player.sit_at(site.table("quick", betting=0.2))).next("result")
    server.stop()
    with database(site) as stopped:
        stopped.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = stopped.execute("SELECT rootpage FROM sqlite_master WHERE name = 'table_step'")
        [(size,)] = stopped.execute("PRAGMA page_size")
    with (site.data / "natural-nine.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    await expect_stopped(server, await player.sit_at("quick", server.start()), admin, "malformed")
    assert len(errors(server)) == 1


async def test_a_dealer_in_another_process_is_heard_and_never_overwrites_a_newer_state(tmp_path, redis):
    with Site(tmp_path, REDIS_URL=redis.url) as site:
        server, dealer = site.past_first_start().serve("--no-dealer"), site.dealer().start()
        admin, client = operator(server), await guest(server).sit_at(site.table("quick", betting=0.2))
        await client.next("result")
        with broken_constraint(server):
            await expect_stopped(server, client, admin, "a constraint")
        await client.next("heartbeat", waiting=False)
        with newer_state(server), database(site) as other:
            stored = other.execute("SELECT state_json FROM table_table").fetchall()
            wait_for(lambda: "Run the newer release" in dealer.log, "the dealer to refuse")
            await client.send({"type": "chat", "id": "one line", "text": "hello"})
            assert await client.closed() == 4101
            assert other.execute("SELECT state_json FROM table_table").fetchall() == stored


def test_running_out_of_file_descriptors_is_logged_and_fails_the_health_check(site):
    server = site.serve()

    def health():
        kept_open.request("GET", "/healthz")
        with kept_open.getresponse() as answer:
            return answer.read() and answer.status

    with closing(HTTPConnection("127.0.0.1", server.port)) as kept_open:
        assert health() == 200
        most = psutil.Process(server.popen.pid).num_fds() + 5
        with limited(server, resource.RLIMIT_NOFILE, most), ExitStack() as crowd:
            for _ in range(20):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            wait_for(lambda: "out of file descriptors" in server.log and health() == 503, "a failed health check")
        wait_for(lambda: health() == 200, "health")
    assert server.log.count("out of file descriptors, so") == 1


async def test_play_and_chat_go_on_when_the_clock_is_set_back_in_mid_deal(tmp_path):
    with MovedSite(tmp_path) as site:
        server = site.serve()
        client = await guest(server).sit_at(site.table("quick", betting=3000, step=0.3))
        number = (await client.open_round())["round"]
        await asyncio.gather(*(client.do("chat", text="hello") for _ in range(5)))
        await client.do("bet", round=number, stakes={"player": 100})
        await client.do("ready", round=number)
        before = await client.next("card")
        site.move_to(site.now - 3_600_000)
        assert (await client.next("result", round=number))["at"] < before["at"] - 3_000_000
        assert (await client.ask("chat", text="again"))["type"] == "ack"
        assert (await client.sync())["chat"][-1]["text"] == "again"
        wait_for(lambda: "The clock was set back 3600 s" in server.log, "the log")
