from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import connection

from table.models import Player
from table.services.common import text
from table.services.identity import look_alikes, nicknames
from table.services.players import erasure, players

ALIKE = [
    ("Anna", "\u0410nna"), ("Anna", "\u0430nna"), ("Anna", "\u0391\u039d\u039d\u0391"), ("Bill", "BiII"),
    ("BOB", "B0B"), ("Bob", "\u0412\u041e\u0412"), ("Ira", "\u0456ra"), ("ira", "\u0406ra"), ("İrem", "irem"),
    ("Işık", "IŞIK"), ("José", "J\u043esé"), ("Вера", "B\u0435pa"), ("力", "カ"), ("แมว", "เเมว"), ("आशा", "अाशा"),
    ("كريم", "کریم"),
]  # fmt: skip
DIFFERENT = [
    ("José", "Jose"), ("王", "玉"), ("Ian", "Lan"), ("Anna", "Анна"), ("Алёна", "Алена"), ("Маша", "Миша"),
    ("Νίκος", "Νίκη"), ("حسن", "حسين"), ("ثريا", "پريا"), ("दीपा", "दीया"), ("ดาว", "คาว"), ("ชัย", "ซัย"),
    ("דן", "דו"), ("각가", "가까"), ("博士", "博土"), ("Lê", "Lệ"), ("Ann 1", "Ann 7"), ("🍀", "🔥"),
]  # fmt: skip


@pytest.fixture(autouse=True)
def quick_hashes(casino, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def is_refused(take):
    try:
        take()
    except ValidationError as error:
        return error.code == "taken"
    return False


@pytest.mark.parametrize("pairs", [ALIKE, DIFFERENT], ids=["alike", "different"])
def test_only_a_look_alike_is_refused_and_only_while_the_name_is_held(pairs):
    holder, other = players.join("holder"), players.join("other")
    for first, second in pairs + [pair[::-1] for pair in pairs]:
        players.store_nickname(other, "other")
        players.store_nickname(holder, first)
        assert is_refused(lambda: players.store_nickname(other, second)) == (pairs is ALIKE), (first, second)  # noqa: B023
    erasure.delete(holder)
    erasure.delete(other)
    assert players.join(second).nickname == second


@pytest.mark.parametrize("name", ["St\u0435ady Bot", "Steady B0t", "DoubIe Bot 2", "\u0422actic \u0412ot 1"])
def test_a_computers_name_cannot_be_imitated(client, name):
    assert "belongs to a computer" in client.post("/join/", {"nickname": name}).text


def test_the_database_settles_a_race_between_look_alikes(monkeypatch):
    checked_too_early = nicknames.claim("\u0410nna")
    _, bo = players.join("Anna"), players.join("Bo")
    monkeypatch.setattr(nicknames, "claim", lambda *_: checked_too_early)
    assert is_refused(lambda: players.join("\u0410nna"))
    assert is_refused(lambda: players.rename(bo, "\u0410nna"))


def test_stored_look_alikes_all_keep_working(client):
    names = ["Anna", "\u0410nna", "\u0391nna", "İrem", "Işık"]
    for name in names:
        stored = {"nickname": name, "nickname_key": text.fold(name), "password": make_password(name)}
        Player.objects.create(**stored, joined_at=0, seen_at=0)
    migration = import_module("table.migrations.0006_look_alike_nicknames")
    migration.store_looks(apps, SimpleNamespace(connection=connection))
    assert [players.with_password(nicknames.claimants(name), name).nickname for name in names] == names
    for typed, name in (("irem", "İrem"), ("IREM", "İrem"), ("ışık", "Işık")):
        assert client.post("/sign-in/", {"nickname": typed, "password": name}).status_code == 302
    first, second, third = Player.objects.order_by("pk")[:3]
    players.rename(second, "\u0410NNA")
    players.rename(first, "Ann")
    assert is_refused(lambda: players.join("Anna"))
    players.rename(third, "Bo")
    assert (third.look_twin, third.look) == (0, look_alikes.of("Bo").as_written)


def test_every_spelling_of_a_name_shares_its_limit_on_guesses(client):
    players.store_password(players.join("Anna"), make_password("a long password"))
    for _ in range(10):
        client.post("/sign-in/", {"nickname": "Anna", "password": "guess"})
    assert "Too many attempts" in client.post("/sign-in/", {"nickname": "\u0410nna", "password": "guess"}).text
