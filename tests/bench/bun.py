"""Starts the Bun baseline. Nothing else needs Bun, so it is installed into the virtual environment on first use."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.processes import Process, free_port

PACKAGE = "bun@~1.5.0"
FOLDER = Path(sys.prefix) / "bun"


def start(rig):
    port, script = free_port(), Path(__file__).with_name("bun_server.js")
    server = Process([shutil.which("bun") or _installed(), script, port], rig.folder, "listening")
    rig.callback(server.kill)
    server.port = port
    return server.start()


def _installed():
    program = FOLDER / "node_modules" / ".bin" / "bun"
    if not program.exists():
        if not shutil.which("npm"):
            sys.exit("This benchmark compares with Bun. Put `bun` on the PATH, or `npm` for it to be installed with.")
        subprocess.run(["npm", "install", "--prefix", FOLDER, "--no-audit", "--no-fund", PACKAGE], check=True)
    return program
