"""A Numba whose private parts we do not know is refused, and left as it was."""

import tomllib
from importlib import import_module
from sys import modules

import pytest

from helpers import ROOT

numba = pytest.importorskip("numba")

from numba.np.ufunc import parallel  # noqa: E402
from numba.parfors import parfor_lowering  # noqa: E402

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
WRAPPED = [
    (parfor_lowering, "call_parallel_gufunc"),
    (parallel, "build_ufunc_wrapper"),
    (parallel, "build_gufunc_wrapper"),
]


def refusal(monkeypatch):
    """Import `fastmines.numba` afresh. It must fail, name what to install, and wrap nothing."""
    for name in [name for name in modules if name.startswith("fastmines.numba")]:
        monkeypatch.delitem(modules, name)
    before = [getattr(*each, None) for each in WRAPPED]
    with pytest.raises(ImportError, match="tested with Numba") as caught:
        import_module("fastmines.numba")
    assert [getattr(*each, None) for each in WRAPPED] == before
    assert PROJECT["optional-dependencies"]["numba"][0] in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(("module", "name"), WRAPPED)
def test_a_renamed_function(module, name, monkeypatch):
    monkeypatch.delattr(module, name)
    assert name in refusal(monkeypatch)


@pytest.mark.parametrize(("module", "name"), WRAPPED)
def test_a_function_with_other_parameters(module, name, monkeypatch):
    monkeypatch.setattr(module, name, lambda options: None)
    assert name in refusal(monkeypatch)


def test_a_moved_module(monkeypatch):
    monkeypatch.setitem(modules, "numba.parfors.parfor_lowering", None)
    assert "parfor_lowering" in refusal(monkeypatch)


@pytest.mark.parametrize("version", ["0.60.0", "0.69.0", "0.610.0", "1.61.0"])
def test_an_untested_version(version, monkeypatch):
    monkeypatch.setattr(numba, "__version__", version)
    assert f"this is {version}." in refusal(monkeypatch)
