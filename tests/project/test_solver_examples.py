"""The solver's examples, at a small size."""

import re

import numpy as np
import pytest

from fastmines import solver
from helpers import ROOT, python

pytestmark = pytest.mark.usefixtures("compiled")


def run(name, *arguments):
    child = python(ROOT / "examples" / name, *arguments)
    assert child.returncode == 0, child.stderr
    return child.stdout


def test_the_data_set_has_guess_positions_and_their_risks(tmp_path):
    text = run("guess_dataset.py", 100, tmp_path / "data.npz")
    with np.load(tmp_path / "data.npz") as data:
        views, risks = data["views"], data["risks"]
    assert text.startswith(f"{len(views)} positions from 100 games")
    assert len(views) > 10
    for view, expected in zip(views, risks, strict=True):
        assert solver.best_move(view, 40).risk > 0
        assert np.array_equal(solver.probabilities(view, 40), expected)


def test_rollouts_choose_the_candidate_that_wins_most():
    text = run("rollouts.py", 100)
    rows = re.findall(r"(\(.*\))  risk +([\d.]+)%  wins +([\d.]+)%", text)
    assert len(rows) == 8
    assert all(0 < float(risk) < 100 for _, risk, _ in rows)
    assert text.endswith(f"choose {max(rows, key=lambda row: float(row[2]))[0]}\n")
