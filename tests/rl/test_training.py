"""The docstrings, pages, example and benchmark that need PyTorch."""

import re

import pytest

import fastmines.sb3
from helpers import ROOT, python
from manual import PAGES, blocks_of, run_blocks, run_docstrings


@pytest.mark.usefixtures("backend")
def test_docstrings():
    run_docstrings(fastmines.sb3)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_of(page, pytorch=True)], ids=lambda page: page.name
)
def test_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_blocks(page, blocks_of(page, pytorch=True))


@pytest.mark.usefixtures("compiled")
def test_maskable_ppo_improves():
    run = python(ROOT / "examples" / "maskable_ppo.py", 10_000, OMP_NUM_THREADS="1")
    assert run.returncode == 0, run.stderr
    rates = [*map(float, re.findall(r"wins ([\d.]+)%", run.stdout))]
    for untrained, trained, solver in (rates[::2], rates[1::2]):  # the second on a larger board
        assert untrained + 5 < trained < solver


@pytest.mark.usefixtures("compiled")
def test_the_benchmark_runs_at_a_tiny_size(monkeypatch):
    monkeypatch.chdir(ROOT)
    run = python("-m", "bench", "--tiny", "sb3-step")
    assert run.stdout.endswith("with masks: ran\n"), run.stderr
