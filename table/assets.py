"""Static files: versioned by their content, and gathered and compressed once per version."""

import hashlib
import shutil
from pathlib import Path

import django
from django.conf import settings
from filelock import FileLock


def version_of(folder: Path) -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def gather() -> Path:
    from django.contrib.staticfiles.finders import get_finders
    from servestatic.compress import Compressor

    root = Path(settings.STATIC_ROOT)
    complete = root / ".complete"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not complete.exists():
            compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
            for finder in reversed(list(get_finders())):  # ours are copied last, so they win
                for name, storage in finder.list([]):
                    (root / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(storage.path(name), root / name)
                    if compressor.should_compress(name):
                        compressor.compress(root / name)
            complete.touch()
            # The version before this one may still be served by a process that is being replaced.
            for old in sorted(root.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-2]:
                shutil.rmtree(old, ignore_errors=True)
    return root
