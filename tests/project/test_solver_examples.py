"""The solver's examples, at a small size."""

import json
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
    assert text.startswith("100 positions")
    assert len(views) == 100
    for view, expected in zip(views, risks, strict=True):
        assert solver.best_move(view, 40).risk > 0
        assert np.allclose(solver.probabilities(view, 40), expected, rtol=0, atol=1e-12)


def test_rollouts_choose_the_candidate_that_wins_most():
    text = run("rollouts.py", 100)
    rows = re.findall(r"(\(.*\))  risk +([\d.]+)%  wins +([\d.]+)%", text)
    assert len(rows) == 8
    assert all(0 < float(risk) < 100 for _, risk, _ in rows)
    assert text.endswith(f"choose {max(rows, key=lambda row: float(row[2]))[0]}\n")


def test_the_reasoning_set_is_graded_and_its_keys_are_complete(tmp_path):
    run("reasoning_set.py", tmp_path / "set.jsonl", "--each", 3)
    questions = [json.loads(line) for line in (tmp_path / "set.jsonl").read_text().splitlines()]
    levels = ["single", "pair", "clues", "total"]
    assert [question["logic"] for question in questions] == np.repeat(levels, 3).tolist()
    for question in questions:
        view = np.array(question["view"])
        risks = solver.probabilities(view, 12)
        assert question["safe"] == np.argwhere((risks == 0) & (view < 0)).tolist()
        assert question["mines"] == np.argwhere(risks == 1).tolist()
        steps = solver.deductions(view, 12)
        assert solver.deductions(view, 12, logic=question["logic"]) == steps
        assert question["logic"].upper() in [step.logic.name for step in steps]
