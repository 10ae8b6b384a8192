"""What tells this site from every other, even from one that was restored from its backup."""

import hashlib
from pathlib import Path

from django.db import connection

from table.services.common import db


def read() -> str:
    """It comes from the database itself, since two processes may reach one database by different addresses."""
    made = db.run("SELECT min(applied) FROM django_migrations")
    if db.is_sqlite():
        file = Path(connection.settings_dict["NAME"]).resolve()
        place = f"{file.name} {file.stat().st_ino}"
    else:
        numbers = "SELECT datname, oid, 'django_migrations'::regclass::oid FROM pg_database"
        place = str(db.run(f"{numbers} WHERE datname = current_database()")[0])
    return hashlib.sha256(f"{made[0][0]} {place}".encode()).hexdigest()[:24]
