import os
import sys

import pytest

from helpers import python

REPORT = "import fastmines as fm; print(fm.BACKEND, fm.generate_grid(1, 2, 2))"
WITHOUT_EXTENSION = "import sys; sys.modules['fastmines._kernels.cython.count'] = None; " + REPORT


@pytest.mark.parametrize(
    ("setting", "chosen"), [(None, "cython"), ("cython", "cython"), ("python", "python")]
)
def test_the_setting_chooses(setting, chosen):
    run = python("-c", REPORT, FASTMINES_BACKEND=setting)
    assert (run.stdout, run.stderr) == (f"{chosen} [[1, 1]]\n", "")


def test_a_missing_extension_falls_back_with_one_warning():
    run = python("-c", WITHOUT_EXTENSION, FASTMINES_BACKEND=None)
    assert run.stdout == "python [[1, 1]]\n"
    assert run.stderr.count("RuntimeWarning") == 1
    assert "fastmines._kernels.cython.count" in run.stderr
    assert "Reinstall" in run.stderr


def test_a_missing_extension_is_fatal_when_it_was_asked_for():
    run = python("-c", WITHOUT_EXTENSION, FASTMINES_BACKEND="cython")
    assert "ImportError: fastmines could not load its compiled kernels" in run.stderr


@pytest.mark.parametrize("variable", ["FASTMINES_BACKEND", "FASTMINES_VECTOR"])
def test_an_unknown_setting_is_an_error(variable):
    assert f"ValueError: {variable} must be" in python("-c", REPORT, **{variable: "rust"}).stderr


@pytest.mark.parametrize("variable", ["FASTMINES_BACKEND", "FASTMINES_VECTOR"])
def test_the_command_reports_an_unknown_setting_in_one_line(variable, tmp_path):
    script = tmp_path / "bin" / "fastmines"
    script.parent.mkdir()
    script.write_text("from fastmines._cli import main")
    for command in [script], ["-m", "fastmines"], ["-Bm", "fastmines", "info"], ["-mfastmines"]:
        run = python(*command, **{variable: "rust"})
        assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
        assert run.stderr.startswith(f"fastmines: {variable} must be")


def test_another_program_can_catch_an_unknown_setting(tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "__init__.py").write_text("import fastmines")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    run = python("-m", "other", "fastmines", FASTMINES_BACKEND="rust", PYTHONPATH=path)
    assert "ValueError: FASTMINES_BACKEND must be" in run.stderr


def test_avx2_holds_a_wider_cpu_to_it():
    def path(widest):
        run = python("-m", "fastmines", "info", FASTMINES_BACKEND="cython", FASTMINES_VECTOR=widest)
        return run.stdout.partition("vector path: ")[2].split()[0]

    fastest = path(None)
    assert path("avx512") == fastest
    assert path("avx2") == fastest.replace("avx512", "avx2")


@pytest.mark.parametrize(
    ("darwin", "widest"), [("20.6.0", "avx2"), ("21.2.0", "avx2"), ("21.3.0", "avx512")]
)
def test_avx512_waits_for_a_macos_that_keeps_its_registers(darwin, widest):
    code = (
        "import os, sys, types, numpy; sys.platform = 'darwin'; "
        f"os.uname = lambda: types.SimpleNamespace(release={darwin!r}); "
        "import fastmines; print(fastmines._kernels.WIDEST_PATH)"
    )
    assert python("-c", code, FASTMINES_VECTOR=None).stdout == f"{widest}\n"


def test_the_portable_path_can_be_forced():
    run = python("-m", "fastmines", "info", FASTMINES_BACKEND="cython", FASTMINES_VECTOR="portable")
    assert "backend: cython\nvector path: portable\n" in run.stdout


def test_importing_needs_only_numpy_and_none_of_the_upper_layers():
    code = (
        "import sys, numpy; before = set(sys.modules); import fastmines; "
        "print(*set(sys.modules) - before)"
    )
    loaded = python("-c", code).stdout.split()
    assert "fastmines" in loaded
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert {name for name in packages if "cython" not in name} <= {
        "fastmines",
        "_fastmines_shared",
        "numpy",
    }
    assert not [name for name in loaded if name.startswith(("fastmines.solver", "fastmines._cli"))]


def test_every_public_name_is_listed_and_loads():
    code = "import fastmines as fm; assert set(fm.__all__) <= set(dir(fm)); from fastmines import *"
    assert python("-c", code + "; print(GameBatch, hasattr(fm, 'missing'))").stdout == (
        "<class 'fastmines.GameBatch'> False\n"
    )
