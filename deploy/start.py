"""`make run` without make: installs into .venv, then serves. `python deploy/start.py --lan` lets phones in."""

import os
import signal
import subprocess
import sys
from pathlib import Path

if not (3, 11) <= sys.version_info < (3, 16):
    sys.exit("Natural Nine needs Python 3.11 to 3.15.")

root = Path(__file__).resolve().parents[1]
python = root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
installed = root / ".venv" / ".run"

if not installed.exists() or installed.stat().st_mtime < (root / "pyproject.toml").stat().st_mtime:
    print("Installing into .venv (the first time takes a minute)", flush=True)
    package = ".[postgres]" if os.environ.get("DATABASE_URL", "").startswith("postgres") else "."
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    pip += ["--editable", package]
    if subprocess.call([sys.executable, "-m", "venv", ".venv"], cwd=root) or subprocess.call(pip, cwd=root):
        sys.exit("The installation failed, for the reason above.")
    installed.touch()

serve = [str(python), str(root / "manage.py"), "serve", *sys.argv[1:]]
if os.name != "nt":
    os.execv(python, serve)
# Windows cannot replace a process. Ctrl+C reaches both, and this one waits for the server to stop.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call(serve))
