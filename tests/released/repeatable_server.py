"""`manage.py` of the checkout that CHECKOUT names, with shoes and house seeds that are the same in every run."""

# ruff: noqa: E402 - the later imports need Django to be set up

import os
import sys
from itertools import count
from types import SimpleNamespace

sys.path[0] = os.environ["CHECKOUT"]
os.environ["DJANGO_SETTINGS_MODULE"] = "table.settings"

import django

django.setup()

from table import cli
from table.services.dealer import rounds

_numbers = count(1)
rounds.secrets = SimpleNamespace(token_hex=lambda size: f"{next(_numbers):x}".zfill(2 * size))
cli.main()
