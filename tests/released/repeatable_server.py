"""`manage.py` of the checkout that CHECKOUT names, with shoes and house seeds that are the same in every run."""

import os
import sys
from itertools import count
from types import SimpleNamespace

sys.path[0] = os.environ["CHECKOUT"]
os.environ["DJANGO_SETTINGS_MODULE"] = "table.settings"

import django  # noqa: E402

django.setup()

from table import cli  # noqa: E402
from table.services import rounds  # noqa: E402

_numbers = count(1)
rounds.secrets = SimpleNamespace(token_hex=lambda size: f"{next(_numbers):x}".zfill(2 * size))
cli.main()
