"""Running the examples in docstrings and in the manual.

Those that need PyTorch are for `make test-rl`, and the others for `make test`. A block needs it
if it imports one of the packages below, and it must then stand without the page's other blocks.
"""

import doctest
import inspect
import pkgutil
import re
import typing

import numpy as np

import fastmines as fm
from helpers import ROOT

PUBLIC_MODULES = [
    "fastmines",
    *(f"fastmines.{m.name}" for m in pkgutil.iter_modules(fm.__path__) if m.name[0] != "_"),
]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("src/**/README.md")]
_BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_IMPORTS_PYTORCH = re.compile(
    r"^(>>> )?(from|import) (torch|stable_baselines3|sb3_contrib|fastmines\.sb3)", re.MULTILINE
)


def run_docstrings(module):
    things = {module.__name__: module}
    for name in getattr(module, "__all__", ()):
        thing = things[name] = getattr(module, name)
        if inspect.isclass(thing):
            things |= {f"{name}.{key}": getattr(thing, key) for key in vars(thing) if key[0] != "_"}
    for name, thing in things.items():
        is_alias = typing.get_origin(thing) is not None
        assert thing.__doc__ or is_alias or not callable(thing), f"{name} has no docstring"
        _run_examples(name, inspect.getdoc(thing) or "", {"fm": fm, "np": np})


def blocks_of(page, *, pytorch):
    """Return the kind and the code of the blocks that need PyTorch, or of those that do not."""
    text = page.read_text(encoding="utf-8")
    blocks = _BLOCK.findall(text)
    return [block for block in blocks if bool(_IMPORTS_PYTORCH.search(block[1])) == pytorch]


def as_script(page):
    """Return a page's code, with a blank line in place of each other line."""
    text, lines = page.read_text(encoding="utf-8"), []
    for block in _BLOCK.finditer(text):
        lines += [""] * (text.count("\n", 0, block.start(2)) - len(lines))
        for line in block[2].splitlines():
            lines.append(
                line if block[1] == "python" else line[4:] * (line[:4] in (">>> ", "... "))
            )
    return "\n".join(lines)


def run_blocks(page, blocks):
    """Run `python` blocks, and check the output of `pycon` blocks."""
    names = {}
    for kind, code in blocks:
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            _run_examples(page.name, code, names)


def _run_examples(name, text, names):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    test = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    failed, _ = runner.run(test, clear_globs=False)
    assert not failed, f"an example in {name} failed"
    names.update(test.globs)
