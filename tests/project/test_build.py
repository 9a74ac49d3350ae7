"""setup.py on two small modules, with a stand-in compiler that copies out its arguments."""

import shutil
import sys

import pytest

from helpers import ROOT, python

pytestmark = [
    pytest.mark.unsanitized,
    pytest.mark.skipif(sys.platform == "win32", reason="MSVC ignores CC"),
]

COMPILER = """#!/bin/sh
for word; do
    [ "$word" = "$REFUSE" ] && exit 1
    case $word in *.o) object=$word ;; *.so) library=$word ;; esac
done
if [ "$library" ]; then cp "$object" "$library"; else echo "$@" > "$object"; fi
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    root = tmp_path_factory.mktemp("project")
    kernels = root / "src" / "fastmines" / "_kernels" / "cython"
    kernels.mkdir(parents=True)
    for name in ("../../__init__.py", "../__init__.py", "__init__.py", "first.pyx", "second.pyx"):
        (kernels / name).write_text("value = 1\n")
    (root / "setup.cfg").write_text("[options]\npackage_dir = =src\n")
    shutil.copy(ROOT / "setup.py", root)
    (root / "compiler").write_text(COMPILER)
    (root / "compiler").chmod(0o755)
    return root


@pytest.fixture
def build(project, monkeypatch):
    monkeypatch.chdir(project)
    defaults = {
        "CC": str(project / "compiler"),
        "LDSHARED": str(project / "compiler"),
        "CFLAGS": None,
        "REFUSE": None,
        "FASTMINES_BOUNDSCHECK": None,
        "FASTMINES_REQUIRE_EXTENSION": None,
    }
    return lambda **settings: python("setup.py", "build_ext", "--inplace", **defaults | settings)


def test_a_failed_compile_leaves_no_extension(build, project):
    assert build().returncode == 0
    assert len([*project.glob("src/**/*.so")]) == 3
    run = build(CFLAGS="-DAGAIN", REFUSE="build/cython/src/fastmines/_kernels/cython/second.c")
    assert run.returncode == 0
    assert "Python backend" in run.stderr
    assert not [*project.rglob("*.so")]


@pytest.mark.parametrize(("required", "status"), [("1", 1), ("0", 0)])
def test_a_missing_compiler_is_fatal_on_request(build, required, status):
    assert build(CC="no-such-cc", FASTMINES_REQUIRE_EXTENSION=required).returncode == status


def test_a_mistyped_switch_is_refused(build):
    assert "FASTMINES_BOUNDSCHECK must be 0 or 1" in build(FASTMINES_BOUNDSCHECK="yes").stderr


def test_fast_math_is_overridden(build, project):
    assert build(CFLAGS="-ffast-math").returncode == 0
    command = next(project.glob("src/**/first*.so")).read_text()
    assert command.index("-ffast-math") < command.index("-fno-fast-math")


def test_new_settings_reuse_no_old_object(build, project):
    def command(**settings):
        assert build(**settings).returncode == 0
        return next(project.glob("src/**/first*.so")).read_text()

    normal = command()
    assert "-O3" in normal
    assert "build/checked" in command(FASTMINES_BOUNDSCHECK="1")
    assert command() == normal
    assert "-fsanitize=address" in command(CFLAGS="-fsanitize=address")
    assert command() == normal
