"""The examples in docstrings and in the manual, but for those that need PyTorch."""

import re

import pytest

from helpers import ROOT
from manual import PAGES, PUBLIC_MODULES, blocks_of, run_blocks, run_docstrings


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("name", [name for name in PUBLIC_MODULES if name != "fastmines.sb3"])
def test_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_docstrings(pytest.importorskip(name))


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = blocks_of(page, pytorch=False)
    for _, code in blocks:
        for module in re.findall(r"^(?:>>> )?import (\w+)", code, re.MULTILINE):
            pytest.importorskip(module)
    run_blocks(page, blocks)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.skipif(not (ROOT / "src").exists(), reason="a wheel job has no source to link to")
def test_links():
    for page in [*PAGES, ROOT / "CONTRIBUTING.md"]:
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
        for path, anchor in links:
            target = page.parent / (path or page.name)
            assert target.exists(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors_of(target), f"{page.name} links to #{anchor}"
