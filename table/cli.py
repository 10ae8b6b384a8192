"""The entry point of `natural-nine` and `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "table.settings")
    try:
        if sys.argv[1:2] == ["verify"]:
            # A verifier needs no settings, database or data folder, so none is loaded or made.
            from table.management.commands.verify import Command

            Command().run_from_argv(sys.argv)
            return
        from django.conf import settings

        settings.INSTALLED_APPS  # noqa: B018 - Django itself would swallow a bad setting and report an unknown command
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
