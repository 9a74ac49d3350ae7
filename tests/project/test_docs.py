"""The examples in docstrings and in the manual, but for those that need PyTorch."""

import os
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

import fastmines as fm
from helpers import ROOT
from manual import PAGES, PUBLIC_MODULES, blocks_of, run_blocks, run_docstrings

PLAYER = ROOT / "docs" / "player.md"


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
        for module in re.findall(r"^(?:>>> )?(?:import|from) ([\w.]+)", code, re.MULTILINE):
            pytest.importorskip(module)
    run_blocks(page, blocks)


@pytest.mark.usefixtures("compiled")
@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
def test_commands(tmp_path):
    pytest.importorskip("matplotlib")
    text = (ROOT / "docs" / "cli.md").read_text(encoding="utf-8")
    command = f'fastmines() {{ {shlex.quote(sys.executable)} -m fastmines "$@"; }}\n'

    def run(lines):
        shell = ["sh", "-ec", command + "".join(lines)]
        child = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert child.returncode == 0, child.stderr
        return child.stdout

    blocks = dict(re.findall(r"^```(console|sh)\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    session = blocks["console"].splitlines(keepends=True)
    printed = run(line[2:] for line in session if line.startswith("$ "))
    assert printed == "".join(line for line in session if not line.startswith("$ "))
    run(blocks["sh"])


@pytest.mark.usefixtures("compiled")
def test_the_tree_search_finds_the_chance_of_winning():
    (code,) = [code for _, code in blocks_of(PLAYER, pytorch=False) if "def search" in code]
    names = {"fm": fm, "np": np, "solver": fm.solver}
    exec(code, names)
    game = names["game"]
    layouts = np.unique(fm.solver.sample_grids(game, size=2000, seed=1), axis=0)
    games = [fm.Game.from_grid(grid, view=game.view) for grid in layouts]
    wins, cell = names["search"](games, depth=5)
    chances = fm.solver.win_chances(game)
    assert wins / len(games) == pytest.approx(np.nanmax(chances)) == chances[cell]


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.md")), ids=lambda page: page.name)
def test_a_page_starts_with_a_recipe(page):
    opening, _ = page.read_text(encoding="utf-8").split("```", 1)
    assert len(opening.split()) < 80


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
