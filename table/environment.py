"""Reads what the settings need from the environment, and says in one line what is wrong with it."""

import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

PACKAGE_DIR = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSET_DIR = PACKAGE_DIR if IS_INSTALLED else PACKAGE_DIR.parent


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name).replace(",", "") or str(default)
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number of at least {least}, not {text(name)!r}.")
    return int(value)


def data_dir() -> Path:
    default = platformdirs.user_data_path("natural-nine") if IS_INSTALLED else ASSET_DIR / ".data"
    path = Path(text("DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise PermissionError(0, "Permission denied")
    except OSError as error:
        raise _unwritable(path, error) from None
    return path


def _unwritable(path: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"Cannot write to the data folder {path} ({error.strerror}). Set DATA_DIR to another.")


def stored_secret(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        with FileLock(folder / "secret_key.lock"):
            if not path.exists() or not path.stat().st_size:
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from None


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    config: dict[str, Any] = environ.Env.db_url_config(url) if url else {"NAME": folder / "natural-nine.sqlite3"}
    if not url.startswith("postgres"):
        # FULL syncs the log at every commit, so an acknowledged bet outlives a power cut too.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-16000"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 10, "init_command": pragmas}
        return config | {"ENGINE": "django.db.backends.sqlite3", "OPTIONS": options}
    if not find_spec("psycopg_pool"):
        raise ImproperlyConfigured("PostgreSQL needs the `postgres` extra. In a checkout: pip install '.[postgres]'")
    pool = {
        "min_size": 1,
        "max_size": number("DATABASE_CONNECTIONS", 20, least=12),
        "timeout": 3,
        "reconnect_timeout": 2,
    }
    # A frozen process must lose its row locks about when it loses its lease.
    defaults = {"pool": pool, "connect_timeout": 3, "options": "-c idle_in_transaction_session_timeout=3000"}
    return config | {"CONN_HEALTH_CHECKS": True, "OPTIONS": defaults | config.get("OPTIONS", {})}
