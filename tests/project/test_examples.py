"""The examples, at a small size. The Cython one is in test_capi.py."""

import re
import runpy

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from helpers import EXPERT, ROOT, dask_client, python

pytestmark = pytest.mark.usefixtures("compiled")


def run(name, size, **environment):
    child = python(ROOT / "examples" / name, size, **environment)
    assert child.returncode == 0, child.stderr
    return child.stdout


def test_demo():
    child = python(ROOT / "examples" / "demo.py", 100, "--games", 20)
    assert child.returncode == 0, child.stderr
    for words in ("so (1, 0) is safe", "has won", "100 expert boards", "It wins"):
        assert words in child.stdout


def test_bbbv_distribution():
    bbbv = fm.board_stats(fm.place_mines(*EXPERT, seed=1, size=1000)).bbbv
    first, *bars = run("bbbv_distribution.py", 1000).splitlines()
    assert first.endswith(f"mean 3BV {bbbv.mean():.2f}, least {bbbv.min()}, most {bbbv.max()}")
    assert sum(float(re.search(r"([\d.]+)%", bar)[1]) for bar in bars) == pytest.approx(100)


def test_one_click_agrees_with_playing_the_games():
    for line in run("one_click.py", 2000).splitlines()[::3]:
        mines, _, cleared, *_ = line.split()
        batch = fm.GameBatch(2000, 9, 9, int(mines), seed=1, first_click="opening")
        assert float(cleared) == np.mean(batch.step([40] * 2000).status == fm.Status.WON)
    assert mines == "10"


def test_percolation():
    largest = run("percolation.py", 30).splitlines()[-1]
    assert float(largest.split()[-1]) == pytest.approx(0.096, abs=0.002)


def test_one_click_on_dask(tmp_path):
    with dask_client(tmp_path) as client:
        child = python(ROOT / "examples" / "one_click.py", 300, "--dask", client.scheduler.address)
    assert child.stdout == run("one_click.py", 300), child.stderr


def test_solvability(tmp_path, monkeypatch):
    pytest.importorskip("pandas")
    pyplot = pytest.importorskip("matplotlib.pyplot")
    monkeypatch.chdir(tmp_path)
    figure = runpy.run_path(str(ROOT / "examples" / "solvability.py"))["figure"]
    pyplot.close(figure)
    assert [(ax.get_title(), len(ax.lines)) for ax in figure.axes] == [
        (name, 4) for name in ("plane", "torus", "hex")
    ]
    grids = fm.place_mines(8, 8, 19, seed=1, size=2000, opening=(4, 4), topology="hex")
    assert figure.axes[2].lines[0].get_ydata()[-1] == solver.is_solvable(grids, 4, 4).mean()
    assert (tmp_path / "solvability.png").exists()


def test_the_agent_beats_random_play():
    pytest.importorskip("gymnasium")
    at_random, trained = map(float, re.findall(r"([\d.]+)%", run("agent.py", 500)))
    assert trained > 3 * at_random > 0


def test_numba_loop(tmp_path):
    pytest.importorskip("numba")
    opened = fm.GameBatch(1000, *EXPERT, seed=1).step([0] * 1000).opened
    assert f" {opened.mean():.4f} " in run("numba_loop.py", 1000, NUMBA_CACHE_DIR=str(tmp_path))


def test_numba_strategy():
    pytest.importorskip("numba")
    wins = fm.solver.win_rate(9, 9, 10, 500, seed=1, strategy="safest").wins
    assert run("numba_strategy.py", 500).startswith(f"it won {wins} of 500 games")


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/**/*.py")), ids=lambda path: path.name)
def test_help(path):
    if path.stem in ("maskable_ppo", "language_model"):
        pytest.skip("it needs PyTorch")
    if path.stem in ("gem_env", "solvability"):
        pytest.skip("it takes no arguments")
    needs = {"agent": "gymnasium", "numba_loop": "numba", "numba_strategy": "numba"}
    pytest.importorskip(needs.get(path.stem, "numpy"))
    assert run(path, "--help").startswith(f"usage: {path.name} [-h] [")
