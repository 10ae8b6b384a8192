"""Runs management commands, one a line, in a process that stays up. Starting Django for each would take a second."""

import io
import json
import os
import sys
import traceback
from contextlib import redirect_stdout

import django
from django.core.management import call_command
from django.db import connection

sys.path.insert(0, os.getcwd())
os.environ["DJANGO_SETTINGS_MODULE"] = "table.settings"
django.setup()
for line in sys.stdin:
    printed, failure = io.StringIO(), ""
    try:
        with redirect_stdout(printed):
            call_command(*json.loads(line))
    except Exception:
        failure = traceback.format_exc()
    connection.close()
    print(json.dumps([printed.getvalue(), failure]), flush=True)
