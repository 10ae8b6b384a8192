import re
import socket
import subprocess
import sys

import pytest

from tests.support.clients import Visitor, guest
from tests.support.processes import Site, free_port


def one_line(done):
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def test_what_stops_a_start_gets_one_clear_line(site):
    with socket.create_server(("127.0.0.1", port := free_port())):
        assert f"Port {port} is in use" in one_line(site.run("serve", check=False, PORT=port))
    (site.folder / "file").touch()
    for settings, words in [
        ({"DATA_DIR": site.folder / "file" / "data"}, "Cannot write to the data folder"),
        ({"PORT": "eighty"}, "PORT must be a whole number"),
        (
            {"DATABASE_URL": f"postgres://nine@127.0.0.1:{free_port()}/nine", "PORT": free_port()},
            "database cannot be used",
        ),
    ]:
        assert words in one_line(site.run("serve", check=False, **settings))
    for command in ("release", "serve", "dealer"):
        assert "not set: DATABASE_URL, REDIS_URL, SECRET_KEY" in one_line(site.run(command, "--cluster", check=False))


def test_the_first_start_furnishes_the_casino_and_later_ones_keep_it(site):
    site.skips_first_start = False
    server = site.serve("--lan")
    visitor = guest(server)
    assert "█" in server.log or "no address on a local network" in server.log
    assert all(f'href="/t/{slug}/"' in visitor.get("/").text for slug in ("main", "big", "chemin"))
    assert Visitor(server).get("/", Host=f"party.test:{server.port}").status == 200
    script = visitor.get(re.search(r"/static/\S+/lobby\.js", visitor.get("/").text)[0], Accept_Encoding="gzip")
    assert (script.headers["Content-Encoding"], "immutable" in script.headers["Cache-Control"]) == ("gzip", True)
    link = re.search(r"/admin/setup/\S+", server.log)[0]
    visitor.post(link, username="boss", password1="green felt 99", password2="green felt 99")
    assert server.stop() == 0
    assert server.start().log.count("/admin/setup/") == 1
    assert visitor.nickname in visitor.get("/").text


def test_create_table_takes_ordinary_typing_and_names_what_is_wrong(site):
    site.past_first_start().run(
        "create_table",
        "High",
        "--style",
        " BIG",
        "--maximum",
        "10,000",
        "--side-bets",
        "Lucky-6, big",
        "--pace",
        "speed",
    )
    code = "t = Table.objects.get(slug='high'); print(t.style, t.maximum, t.side_bets, t.pace)"
    assert site.shell(code) == "big 10000 ['lucky_6', 'big'] speed"
    for arguments, words in [
        (["high"], "already exists"),
        (["a", "--step-seconds", "0.01"], "0.02"),
        (["a", "--turn-seconds", "nan"], "Enter a number"),
        (["a", "--side-bets", "royal"], "no side bet royal"),
    ]:
        assert words in one_line(site.run("create_table", *arguments, check=False))


def test_behind_https_the_deploy_check_is_clean(site):
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING", HTTPS=1).stdout


def test_the_migrations_match_the_models(site):
    assert "No changes" in site.run("makemigrations", "--check", "--dry-run").stdout


async def play_on(server, player):
    """The bet that was open when the data was copied settles, once."""
    player.url = server.url
    client = await player.sit_at("copied")
    assert client.snapshot["you"]["stakes"] == {"player": 1000}
    await client.do("bet", id="before", round=client.snapshot["round"]["id"], stakes={"player": 1000})
    await client.do("ready", round=client.snapshot["round"]["id"])
    assert (await client.next("settled"))["staked"] == 1000
    await client.next("betting")
    server.site.run("audit")


@pytest.fixture
async def mid_round(site):
    server = site.serve()
    player = guest(server)
    client = await player.sit_at(site.table("copied", betting=3000))
    await client.do("bet", id="before", round=(await client.open_round())["round"], stakes={"player": 1000})
    return server, player


async def test_a_backup_taken_during_play_restores(site, mid_round):
    site.run("backup", "saved")
    assert "never overwrites" in one_line(site.run("backup", "saved", check=False))
    with Site(site.folder / "restored", DATA_DIR=site.folder / "saved") as restored:
        await play_on(restored.serve(), mid_round[1])


async def test_the_documented_move_from_sqlite_to_postgres(site, mid_round, postgres):
    mid_round[0].stop()
    users = "from django.contrib.auth.models import Group, User; "
    site.shell(users + "User.objects.create_user('pit').groups.set(Group.objects.all())")
    site.shell("from table.services.players import players; players.join('王')")
    site.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    site.run("dumpdata", "auth.user", "auth.group", "admin", "--natural-foreign", "--output", "staff.json")
    site.run("dumpdata", "table", "sessions", "--output", "play.json")
    site.env["DATABASE_URL"] = postgres.new_database("template0")
    site.run("migrate")
    site.run("loaddata", "staff.json", "play.json")
    assert "\\u738b" in site.run("dumpdata", "table.player").stdout
    rights = site.shell(users + "print(*User.objects.get().get_all_permissions())").split()
    assert "table.run_table" in rights
    assert "table.move_chips" not in rights
    await play_on(site.serve(), mid_round[1])


def test_a_failing_request_does_not_log_an_invitation():
    code = (
        "import django, logging; django.setup(); logging.getLogger('django.request').error('Failed: %s', '/i/s3cret/')"
    )
    logged = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "Failed: /i/…/" in logged
