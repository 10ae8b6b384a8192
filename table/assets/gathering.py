"""Static files: versioned by their content, and gathered, packed and compressed once per version."""

import gzip
import hashlib
import shutil
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock

_PACKAGE = Path(__file__).parents[1]
_COMPRESSED = (".css", ".js", ".json", ".svg")


def version_of(folder: Path) -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for root, pattern in ((folder, "**/*.*"), (_PACKAGE, "assets/packs/*.py"), (_PACKAGE, "locale/**/djangojs.mo")):
        for path in sorted(root.glob(pattern)):
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def _write(root: Path) -> None:
    from table.assets.packs import scripts, styles, words

    # Cleared first, since a start that was cut short may have left half a file.
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    for name, pack in (scripts.packs(root) | styles.packs(root) | words.packs()).items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(pack.encode())
    for path in [path for path in root.rglob("*") if path.suffix in _COMPRESSED]:
        path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def gather() -> Path:
    root = Path(settings.STATIC_ROOT)
    complete = root / ".complete"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not complete.exists():
            _write(root)
            complete.touch()
            # The version before this one may still be served by a process that is being replaced.
            for old in sorted(root.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-2]:
                shutil.rmtree(old, ignore_errors=True)
    return root
