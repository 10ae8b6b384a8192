"""Copies the SQLite database and the secret key while the server runs."""

import shutil
import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from table.config import environment, secret_key
from table.services.common import db


class Command(BaseCommand):
    help = "Copy the data into a new folder. To restore, start the server with DATA_DIR set to a copy of that folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="must be new or empty")

    def handle(self, *_: Any, folder: Path, **__: Any) -> None:
        if not db.is_sqlite():
            raise CommandError("This copies SQLite only. For PostgreSQL, use pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists() or not source.stat().st_size:
            raise CommandError(f"There is no database at {source}. Is DATA_DIR set as it is for the server?")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if any(folder.iterdir()):
                raise CommandError(f"{folder} is not empty, and a backup never overwrites.")
            unfinished = folder / "unfinished"
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(unfinished)) as copy:
                live.backup(copy)
            if secret_key.is_kept(settings.DATA_DIR):  # without it every guest would be signed out for good
                shutil.copy(settings.DATA_DIR / secret_key.KEPT, folder)
            elif not environment.text("SECRET_KEY"):
                self.stderr.write(f"There is no key in {settings.DATA_DIR}, so this backup has none.")
            unfinished.rename(folder / source.name)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write the backup to {folder}: {error}") from None
        self.stdout.write(f"Backed up to {folder}")
