"""The entry point of `natural-nine` and `manage.py`."""

import gc
import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from table.management.commands import verify

MOST_ARGUMENT_CHARACTERS = 4096


def main() -> None:
    gc.set_threshold(50_000)  # loading code makes little garbage, and looking for it would be a tenth of the start
    # A terminal may lack the characters of a QR code or a name. A dump must fail rather than lose any.
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.argv[1:2] != ["dumpdata"]:
        sys.stdout.reconfigure(errors="replace")
    if sys.argv[1:2] != ["shell"] and max(map(len, sys.argv)) > MOST_ARGUMENT_CHARACTERS:
        sys.exit(f"An argument can have {MOST_ARGUMENT_CHARACTERS:,} characters at most.")
    if sys.argv[1:2] == ["verify"]:
        settings.configure()  # a verifier needs no database or data folder, so none is opened or made
        verify.Command().run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "table.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django itself would swallow a bad setting and report an unknown command
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        if type(error) is DatabaseError:  # how SQLite reports a garbled file
            sys.exit(f"The database {settings.DATABASES['default']['NAME']} is damaged ({cause}). Restore a backup.")
        sys.exit(f"The database cannot be used: {cause}")
