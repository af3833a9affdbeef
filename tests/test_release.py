"""The files that describe a release agree with one another."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_version_is_the_changelog_s_latest():
    assert re.search(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[1] == PROJECT["version"]


def test_the_lock_file_has_an_allowed_version_of_every_dependency():
    locked = re.findall(r"(?m)^([\w.-]+)==(\S+)", (ROOT / "requirements.lock").read_text(encoding="utf-8"))
    lists = PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()
    for need in (Requirement(line) for lines in lists for line in lines if not line.startswith("citeground[")):
        versions = [version for name, version in locked if name == canonicalize_name(need.name)]
        assert versions, need
        assert all(version in need.specifier for version in versions), need
