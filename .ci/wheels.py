"""Fails unless every laptop can install the dependencies with no compiler. Prints an Intel Mac's own requirements."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

LAPTOPS = {
    "macosx_12_0_x86_64": {"sys_platform": "darwin", "platform_machine": "x86_64"},
    "macosx_12_0_arm64": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "win_amd64": {"sys_platform": "win32", "platform_machine": "AMD64"},
}
NEEDS_NO_COMPILER = {"rcssmin"}  # its C part is optional

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
requirements = [each for each in map(Requirement, project["dependencies"]) if each.name not in NEEDS_NO_COMPILER]

for platform, facts in LAPTOPS.items():
    wanted = [f"{each.name}{each.specifier}" for each in requirements if not each.marker or each.marker.evaluate(facts)]
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--only-binary=:all:", "--platform", platform, "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, *wanted], check=True, stdout=sys.stderr)
print(*(f"{each.name}{each.specifier}" for each in requirements if each.marker))
