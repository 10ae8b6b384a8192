"""The generated key. The settings need one before the database can be asked whether an older one has been lost, so a
new key waits under another name until a start has checked."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

KEPT, WAITING = "secret_key", "secret_key.new"


def _read(path: Path) -> str:
    try:
        key = path.read_text(encoding="utf-8").strip()
        if "\0" not in key:
            return key
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read the key {path} ({error.strerror}).") from None
    raise ImproperlyConfigured(f"The key {path} is damaged: it is not text. Restore it from a backup, or delete it.")


def is_kept(folder: Path) -> bool:
    return bool(_read(folder / KEPT))


def read_or_make(folder: Path) -> str:
    with FileLock(folder / "secret_key.lock"):
        if key := _read(folder / KEPT) or _read(folder / WAITING):
            return key
        (folder / WAITING).touch(mode=0o600)
        with (folder / WAITING).open("w") as file:
            file.write(key := secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
        return key


def keep(folder: Path) -> None:
    with FileLock(folder / "secret_key.lock"):
        if not is_kept(folder):
            (folder / WAITING).replace(folder / KEPT)
