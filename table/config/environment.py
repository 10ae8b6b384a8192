"""Reads what the settings need from the environment, and says in one line what is wrong with it."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from table.config import secret_key

PACKAGE_DIR = Path(__file__).resolve().parents[1]
IS_INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSET_DIR = PACKAGE_DIR if IS_INSTALLED else PACKAGE_DIR.parent
MOST_NUMBER = 2**31 - 1
DEFAULT_PORTS = {"http": 80, "https": 443}
_ESCAPE_HINT = "Write any of / ? # @ [ ] in a password as %2F %3F %23 %40 %5B %5D."


def text(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if re.search("[\ud800-\udfff]", value):
        raise ImproperlyConfigured(f"{name} must be text, and has bytes that are not.")
    return value


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name).replace(",", "") or str(default)
    if not value.isdecimal() or len(value) > 100 or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number of at least {least}, not {text(name)[:40]!r}.")
    return min(int(value), MOST_NUMBER)  # a huge number is how people write "no limit"


def allowed_hosts() -> list[str]:
    hosts = words("ALLOWED_HOSTS")
    if hosts and all(re.search(r"/|:\d+$", host) for host in hosts):  # no request could ever match
        raise ImproperlyConfigured("ALLOWED_HOSTS lists names with no scheme or port, such as baccarat.example.org.")
    return hosts


def public_url() -> str:
    """Spelt as a browser spells an Origin, since the two are compared."""
    if not (url := text("PUBLIC_URL").rstrip("/")):
        return ""
    try:
        parts = urlsplit(url)
        name = (parts.hostname or "").encode("idna").decode()
        usable = parts.scheme in DEFAULT_PORTS and name and parts.port != 0
    except ValueError:
        usable = False
    if not usable or len(url) > 500 or re.search(r"[\s@?#*]", url):
        raise ImproperlyConfigured(
            "PUBLIC_URL must be an address that starts with http:// or https://, such as https://baccarat.example.org."
        )
    if parts.path:
        raise ImproperlyConfigured(
            "PUBLIC_URL cannot have a path: the site needs a name or port of its own, as in https://baccarat.example.org."
        )
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{bracketed(name)}{port}"


def bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def public_names() -> list[str]:
    return [bracketed(name)] if (name := urlsplit(public_url()).hostname) else []


def redis_url() -> str:
    if url := text("REDIS_URL"):
        from redis.asyncio import ConnectionPool

        try:
            ConnectionPool.from_url(url).make_connection()  # this connects to nothing yet
        except (TypeError, ValueError):  # their words can quote the password
            raise ImproperlyConfigured(
                f"REDIS_URL must look like redis://:password@host:6379, with only Redis's own options. {_ESCAPE_HINT}"
            ) from None
    return url


def data_dir() -> Path:
    default = platformdirs.user_data_path("natural-nine") if IS_INSTALLED else ASSET_DIR / ".data"
    path = Path(os.environ.get("DATA_DIR", "").strip() or default)
    try:
        path = path.expanduser().resolve()
    except RuntimeError:
        raise ImproperlyConfigured(
            f"DATA_DIR is {str(path)!r}, which names an unknown user's home or a loop of links. Set it to a full path."
        ) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    _make_writable(path, "DATA_DIR")
    return path


def _make_writable(folder: Path, setting: str) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(0, "Permission denied")
    except OSError as error:
        raise _unwritable(folder, error, setting) from None


def _unwritable(path: Path, error: OSError, setting: str = "DATA_DIR") -> ImproperlyConfigured:
    return ImproperlyConfigured(f"Cannot write to the data folder {path} ({error.strerror}). Set {setting} to another.")


def stored_secret(folder: Path) -> str:
    try:
        return secret_key.read_or_make(folder)
    except OSError as error:
        raise _unwritable(folder, error) from None


def _database_at(url: str) -> dict[str, Any]:
    config: dict[str, Any] = {}
    with suppress(ValueError):  # refused below, since its own words can quote the password
        config = environ.Env.db_url_config(url)
    name = config.get("NAME", "")
    if url.startswith("postgres"):
        if "@" in name or not (name or config.get("OPTIONS", {}).get("service")):
            raise ImproperlyConfigured(
                f"DATABASE_URL must look like postgres://user:password@host:5432/name. {_ESCAPE_HINT}"
            )
        if "pool" in config.get("OPTIONS", {}):
            raise ImproperlyConfigured("DATABASE_URL takes no `pool` option. Set DATABASE_CONNECTIONS instead.")
    elif name in ("", ":memory:") or os.path.isdir(name):
        raise ImproperlyConfigured("DATABASE_URL must name a file, as in sqlite:////full/path/to/file.")
    else:
        _make_writable(Path(name).parent, "DATABASE_URL")
    return config


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    config: dict[str, Any] = _database_at(url) if url else {"NAME": folder / "natural-nine.sqlite3"}
    if not url.startswith("postgres"):
        # FULL syncs the log at every commit, so an acknowledged bet outlives a power cut too. On macOS a sync
        # reaches the disk only with fullfsync, which other systems ignore.
        pragmas = "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-16000"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 10, "init_command": pragmas}
        return config | {"ENGINE": "django.db.backends.sqlite3", "CONN_MAX_AGE": None, "OPTIONS": options}
    if not find_spec("psycopg_pool"):
        raise ImproperlyConfigured("PostgreSQL needs the `postgres` extra. In a checkout: pip install '.[postgres]'")
    pool = {
        "min_size": 1,
        "max_size": number("DATABASE_CONNECTIONS", 20, least=12),
        "timeout": 3,
        "reconnect_timeout": 2,
    }
    # A database that vanishes without a word would otherwise hold a thread until TCP gave up, many minutes later.
    link = {"connect_timeout": 3, "tcp_user_timeout": 15_000, "keepalives_idle": 5, "keepalives_interval": 5}
    return config | {
        "ENGINE": "table.config.postgres",
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # a pooler would send each fetch to another session
        "OPTIONS": {"pool": pool, **link} | config.get("OPTIONS", {}),
    }
