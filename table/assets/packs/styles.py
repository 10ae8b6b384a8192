"""Each style sheet with its imports written in, and without its comments and spaces."""

import posixpath
import re
from pathlib import Path

from rcssmin import cssmin

_IMPORT = re.compile(r'@import "([^"]+)";')
_PICTURE = re.compile(r'url\("([^":#]+)"\)')


def _whole(root: Path, path: str, folder: str) -> str:
    """For a pack in `folder`."""

    def beside(match: re.Match[str]) -> str:
        return posixpath.join(posixpath.dirname(path), match[1])

    source = (root / path).read_text("utf-8")
    source = _PICTURE.sub(lambda match: f'url("{posixpath.relpath(beside(match), folder)}")', source)
    return _IMPORT.sub(lambda match: _whole(root, beside(match), folder), source)


def packs(root: Path) -> dict[str, str]:
    paths = [file.relative_to(root).as_posix() for file in root.glob("css/**/*.css")]
    return {path: cssmin(_whole(root, path, posixpath.dirname(path))) for path in paths}
