"""What may be installed is what is tested."""

import re
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from tests.support.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize("name", ["autobahn", "channels", "daphne", "django", "twisted"])
def test_no_later_series_is_allowed_of_a_library_whose_insides_we_use(name):
    [wanted] = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == name and not each.marker]
    [limit] = [Version(each.version) for each in wanted.specifier if each.operator == "<"]
    assert version(name) in wanted.specifier
    assert limit.minor, "it must end with a series, not with a major version"


def test_ci_runs_the_newest_python_that_is_allowed():
    minor = int(re.search(r"newest_python=3\.(\d+)", (ROOT / ".ci/run").read_text())[1])
    assert list(SpecifierSet(PROJECT["requires-python"]).filter([f"3.{minor}", f"3.{minor + 1}"])) == [f"3.{minor}"]
