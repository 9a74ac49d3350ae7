"""mypy and pyright, on `cases.py` and on the examples in the manual."""

import json
import runpy
import shutil
import sys
import typing
from pathlib import Path

import numpy as np
import pytest

from helpers import python
from manual import PAGES, as_script

CASES = Path(__file__).with_name("cases.py")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Hold a script for each page, whose lines have the numbers that they have there."""
    folder = tmp_path_factory.mktemp("scripts")
    shutil.copy(CASES, folder)
    for page in PAGES:
        name = f"{page.parent.name}_{page.stem}".replace("-", "_")
        (folder / f"page_{name}.py").write_text(as_script(page), encoding="utf-8")
    return folder


def test_mypy(folder, monkeypatch):
    monkeypatch.chdir(folder)
    # A page reuses its names as a notebook does, and some of its libraries have no types.
    options = ["--allow-redefinition", "--disable-error-code=import-untyped"]
    options += ["--check-untyped-defs", "--warn-unused-ignores", "--ignore-missing-imports"]
    Path("mypy.ini").write_text("[mypy]\n[mypy-torch.*,torchrl.*]\nfollow_imports = skip\n")
    run = python("-m", "mypy", *options, ".")
    assert run.returncode == 0, run.stdout + run.stderr


def test_pyright(folder):
    settings = {"reportUnnecessaryTypeIgnoreComment": "error", "reportMissingImports": "none"}
    settings["reportPossiblyUnboundVariable"] = "none"  # A page looks at what its loop left behind.
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    arguments = "--project", folder, "--level", "error", "--pythonpath", sys.executable
    run = python("-m", "pyright", *arguments, PYRIGHT_PYTHON_IGNORE_WARNINGS="1")
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_values_have_the_types_that_the_checkers_see(monkeypatch):
    found = []

    def record(value, hint):
        if typing.get_origin(hint) is np.ndarray:
            (scalar,) = typing.get_args(typing.get_args(hint)[1])
            found.append((type(value), value.dtype.type) == (np.ndarray, scalar))
        else:
            found.append(type(value) is hint)

    monkeypatch.setattr(typing, "assert_type", record)
    runpy.run_path(str(CASES))
    assert found
    assert all(found), found
