"""Static files: versioned by their content, and gathered and compressed once per version."""

import hashlib
import shutil
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def version_of(folder: Path) -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def gather() -> Path:
    from servestatic.compress import Compressor

    root = Path(settings.STATIC_ROOT)
    complete = root / ".complete"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not complete.exists():
            # Cleared first, since a start that was cut short may have left half a file.
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
            for path in list(root.rglob("*")):
                if path.is_file() and compressor.should_compress(path.name):
                    compressor.compress(path)
            complete.touch()
            # The version before this one may still be served by a process that is being replaced.
            for old in sorted(root.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-2]:
                shutil.rmtree(old, ignore_errors=True)
    return root
