"""The layers of the Cython files, which import-linter cannot read."""

import re

import pytest

from helpers import ROOT

PACKAGE = ROOT / "src" / "fastmines"
BELOW = ("fastmines._kernels", "fastmines._support")


@pytest.mark.skipif(not PACKAGE.exists(), reason="a wheel job has no source")
def test_compiled_kernels_import_only_from_their_own_layer_and_below():
    sources = sorted(PACKAGE.glob("**/_kernels/**/*.p[yx][xdi]"))
    assert sources
    for source in sources:
        allowed = (*BELOW, "fastmines.solver._kernels") if "solver" in source.parts else BELOW
        text = source.read_text(encoding="utf-8")
        for module in re.findall(r"^ *(?:from|c?import) (fastmines\S*)", text, re.MULTILINE):
            assert module.startswith(allowed), f"{source.name} imports {module}"
