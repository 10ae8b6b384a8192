"""The entry point of `natural-nine` and `manage.py`."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from table.management.commands import verify


def main() -> None:
    # A terminal may lack the characters of a QR code or a name. A dump must fail rather than lose any.
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.argv[1:2] != ["dumpdata"]:
        sys.stdout.reconfigure(errors="replace")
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
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
