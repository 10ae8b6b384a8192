"""Settings that cannot work, and data that has been lost."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from table.config import environment
from tests.management.test_running import one_line
from tests.support.processes import Site

JOIN = "from table.services.players import players; players.join('Ann')"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://nine:hunter2@127.0.0.1:abc/nine"),
        ("DATABASE_URL", "postgres://nine:12/hunter2@127.0.0.1/nine"),
        ("DATABASE_URL", "postgres://nine:hunter2@127.0.0.1/"),
        ("DATABASE_URL", "postgres://nine:hunter2@127.0.0.1/nine?pool=1"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "sqlite:////"),
        ("DATABASE_URL", "sqlite:////dev/null/nine"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2/x@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1?colour=red"),
        ("DATA_DIR", "~nobody-here/x"),
        ("DATA_DIR", "/" + "x" * 300),
        ("PUBLIC_URL", "example.org"),
        ("PUBLIC_URL", "localhost:8000"),
        ("PUBLIC_URL", "https://example.org:abc"),
        ("PUBLIC_URL", "https://nine:hunter2@example.org"),
        ("PUBLIC_URL", "https://example.org/baccarat"),
        ("PUBLIC_URL", "https://example..org"),
        ("ALLOWED_HOSTS", "https://example.org"),
        ("KEEP_DAYS", "9" * 5000),
        ("SECRET_KEY", "hunter2\udcff"),
    ],
    ids=range(22),
)
def test_a_setting_that_cannot_work_is_named_without_its_password(monkeypatch, tmp_path, name, value):
    read = {
        "DATABASE_URL": lambda: environment.database(tmp_path),
        "REDIS_URL": environment.redis_url,
        "DATA_DIR": environment.data_dir,
        "PUBLIC_URL": environment.public_url,
        "ALLOWED_HOSTS": environment.allowed_hosts,
        "KEEP_DAYS": lambda: environment.number(name, 30),
        "SECRET_KEY": lambda: environment.text(name),
    }
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as caught:
        read[name]()
    assert ("hunter2" in str(caught.value), "\n" in str(caught.value)) == (False, False)


@pytest.mark.parametrize("damage", [b"\xfa\x01\x99", b"\0" * 67])
def test_a_key_that_is_not_text_is_named(tmp_path, damage):
    (tmp_path / "secret_key").write_bytes(damage)
    with pytest.raises(ImproperlyConfigured, match="secret_key is damaged"):
        environment.stored_secret(tmp_path)


@pytest.fixture(scope="module")
def used_data(tmp_path_factory):
    """Its first start was cut short twice: with an empty file, and with tables but no furniture."""
    site = Site(tmp_path_factory.mktemp("used"))
    site.data.mkdir()
    key = environment.stored_secret(site.data)
    (site.data / "natural-nine.sqlite3").touch()
    site.shell(
        "from django.core.management import call_command; from table.services.site import startup_checks; "
        f"startup_checks.check_database(); call_command('migrate', 'auth'); call_command('release'); {JOIN}"
    )
    assert (site.data / "secret_key").read_text() == key
    return site.data


@pytest.fixture
def used(site, used_data):
    shutil.copytree(used_data, site.data)
    return site


def refusal(site):
    return one_line(site.run("release", check=False))


def test_a_lost_key_is_refused_until_it_is_restored_or_given_up(used):
    key = used.data / "secret_key"
    old = key.read_text()
    key.unlink()
    assert "secret_key is missing or empty" in refusal(used)
    key.write_text("\n")
    assert "release --accept-loss" in refusal(used)
    key.write_text(old)
    assert environment.stored_secret(used.data) == old
    key.unlink()
    used.run("release", "--accept-loss")
    assert key.read_text() == environment.stored_secret(used.data) != old


def test_another_key_is_refused_until_the_old_one_is_given_up(used):
    used.shell(
        "from table.services.players.sessions import SessionStore; s = SessionStore(); s['player'] = 1; s.save()"
    )
    changed = one_line(used.run("release", check=False, SECRET_KEY="another key"))
    assert "The key in SECRET_KEY is not the one" in changed
    assert "another key" not in changed
    used.run("release", SECRET_KEY=(used.data / "secret_key").read_text())
    used.run("release", "--accept-loss", SECRET_KEY="another key")
    used.run("release", SECRET_KEY="another key")


def test_a_lost_or_garbled_database_is_refused_and_left_as_it_is(used):
    database = used.data / "natural-nine.sqlite3"
    database.write_bytes(b"garbled " * 1000)
    assert "natural-nine.sqlite3 is damaged" in refusal(used)
    database.unlink()
    assert ("is missing" in refusal(used), database.exists()) == (True, False)
    database.touch()
    (used.data / "natural-nine.sqlite3.used").unlink()  # a backup has no such mark
    assert ("is empty" in refusal(used), database.stat().st_size) == (True, 0)
    database.unlink()
    (used.data / "static/version").mkdir(parents=True)
    (used.data / "static/version/.complete").touch()  # all that an older server left
    assert "is missing" in refusal(used)
    used.run("release", "--accept-loss")
    used.run("audit")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("INSERT INTO django_migrations (app, name, applied) VALUES ('table', '0999_x', '2030-01-01')", "0999_x"),
        ("""UPDATE table_table SET state_json = '{"version": 999}' WHERE slug = 'big'""", "version 999"),
    ],
    ids=["schema", "game"],
)
def test_data_from_a_newer_release_is_refused(used, change, words):
    with closing(sqlite3.connect(used.data / "natural-nine.sqlite3")) as link, link:
        link.execute(change)
    line = refusal(used)
    assert (words in line, "Run the newer release" in line) == (True, True)


def test_losses_are_refused_on_postgres_too(used, postgres):
    import psycopg

    used.env["DATABASE_URL"] = postgres.new_database("template0")  # another database is no loss
    used.shell(f"from table.services.site import startup; startup.prepare(); {JOIN}")
    (used.data / "secret_key").unlink()
    assert "secret_key is missing" in refusal(used)
    with psycopg.connect(used.env["DATABASE_URL"]) as link:
        link.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert "is empty, but this installation has been used" in refusal(used)


def test_postgres_says_why_it_cannot_be_used(site, postgres):
    site.env["DATABASE_URL"] = f"postgres://nine:hunter2@127.0.0.1:{postgres.port}/mistyped"
    line = refusal(site)
    assert ('"mistyped" does not exist' in line, "hunter2" in line) == (True, False)


def test_a_long_argument_is_refused_and_a_plain_terminal_is_no_obstacle(used):
    assert "4,096 characters" in one_line(used.run("create_table", "a", "--name", "x" * 5000, check=False))
    assert used.run("create_table", "a", "--name", "小龙", PYTHONIOENCODING="ascii").stdout.startswith("Made ?? ")
