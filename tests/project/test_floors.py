"""The versions that `make test-lowest` installs are the lowest that pyproject.toml allows."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from helpers import ROOT

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROJECT = SETTINGS["project"]
EXTRAS = [each for extra in PROJECT["optional-dependencies"].values() for each in extra]


def bounds(requirements, operator):
    """Return the major and minor version that each package has after this operator."""
    parsed = [Requirement(each) for each in requirements if isinstance(each, str)]
    return {
        (each.name, Version(bound.version).major, Version(bound.version).minor)
        for each in parsed
        for bound in each.specifier
        if bound.operator == operator
    }


@pytest.mark.parametrize(
    ("declared", "group"),
    [
        (SETTINGS["build-system"]["requires"], "lowest-build"),
        (PROJECT["dependencies"] + EXTRAS, "lowest"),
    ],
)
def test_each_floor_is_pinned(declared, group):
    floors = bounds(declared, ">=")
    assert len(floors) == len(declared)
    assert floors <= bounds(SETTINGS["dependency-groups"][group], "==")
