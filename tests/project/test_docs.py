"""The examples in docstrings and in the manual."""

import doctest
import inspect
import pkgutil
import re

import numpy as np
import pytest

import fastmines as fm
from helpers import ROOT

PUBLIC_MODULES = [
    "fastmines",
    *(f"fastmines.{m.name}" for m in pkgutil.iter_modules(fm.__path__) if m.name[0] != "_"),
]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("src/**/README.md")]


def run_examples(name, text, names):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    failed, _ = runner.run(test, clear_globs=False)
    assert not failed, f"an example in {name} failed"
    names.update(test.globs)


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("module_name", PUBLIC_MODULES)
def test_docstrings(module_name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = pytest.importorskip(module_name)
    things = {module_name: module}
    for name in getattr(module, "__all__", ()):
        thing = things[name] = getattr(module, name)
        if inspect.isclass(thing):
            things |= {f"{name}.{key}": getattr(thing, key) for key in vars(thing) if key[0] != "_"}
    for name, thing in things.items():
        assert thing.__doc__ or not callable(thing), f"{name} has no docstring"
        run_examples(name, inspect.getdoc(thing) or "", {"fm": fm, "np": np})


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual(page, tmp_path, monkeypatch):
    """Run a page's `python` blocks, and check the output of its `pycon` blocks."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for module in re.findall(r"^(?:>>> )?import (\w+)", text, re.MULTILINE):
        pytest.importorskip(module)
    for kind, code in re.findall(r"^```(python|pycon)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            run_examples(page.name, code, names)


@pytest.mark.skipif(not (ROOT / "src").exists(), reason="a wheel job has no source to link to")
def test_links():
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
