"""`manage.py`, with a download that fails, hashes that can be held, and a line for each static file asked for."""

# ruff: noqa: E402 - the later imports need Django to be set up

import os
import sys
import time
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[3])
os.environ["DJANGO_SETTINGS_MODULE"] = "table.settings"

import django

django.setup()

from django.urls import path

from table import cli, urls
from table.assets import static_files
from table.config import hashers
from table.web.shared import spreadsheet


def failing_rows():
    yield from ([number, "row"] for number in range(50_000))
    raise RuntimeError("the database went away")


def held_hash(*_):
    print("Hashing", flush=True)
    while Path("hold-passwords").exists():
        time.sleep(0.02)
    return "hash"


def told_answer(files, scope, answer=static_files.StaticFiles._answer):
    print("Asked for", scope["path"], flush=True)
    return answer(files, scope)


urls.urlpatterns.append(path("long.csv", lambda _: spreadsheet.stream("long.csv", ["a", "b"], failing_rows())))
hashers.LastingHasher.encode = held_hash
static_files.StaticFiles._answer = told_answer
cli.main()
