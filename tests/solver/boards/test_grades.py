import hashlib
import json
from itertools import count

import level_oracles
import numpy as np
import pytest
from level_oracles import BOARDS, settled_by
from repair_reference import candidates_and_draws, repaired_grid

import fastmines as fm
from fastmines import solver
from fastmines.solver import Logic
from helpers import ROOT

LEVELS = ["single", "pair", "clues", "total"]
GOLDEN = json.loads((ROOT / "tests/golden/no_guess_levels.json").read_text())


@pytest.mark.parametrize("kind", BOARDS)
def test_grades_against_a_plain_statement_of_the_levels(backend, kind):
    rows, cols, topology = BOARDS[kind]
    grids = fm.place_mines(rows, cols, 3, opening=(0, 0), topology=topology, seed=1, size=60)
    grades = solver.grade(grids, 0, 0, topology=topology, workers=2)
    assert grades.dtype == np.int8
    for level in Logic:
        for grid in grids[grades == level][:3]:
            assert level_oracles.grade(grid, (0, 0), topology) == level
            assert solver.grade(grid, 0, 0, topology=topology) is level
            answers = [solver.is_solvable(grid, 0, 0, logic=n, topology=topology) for n in LEVELS]
            assert answers == [allowed >= level for allowed in range(1, 5)]
    for level in range(1, 5):
        is_solvable = solver.is_solvable(grids, 0, 0, logic=level, topology=topology)
        assert np.array_equal(is_solvable, grades <= level)


def cleared_by_steps(grid, cell, logic, topology):
    game, clicks = fm.Game.from_grid(grid, topology=topology), [cell]
    while clicks:
        for click in clicks:
            game.reveal(*click)
        steps = solver.deductions(game, logic=logic)
        clicks = [cell for cell, is_mine in settled_by(steps).items() if not is_mine]
    return game.status == fm.Status.WON


@pytest.mark.parametrize(
    ("size", "topology", "boards"),
    [
        ((16, 16, 45), "plane", 1000),
        ((16, 16, 45), "hex", 1000),
        ((90, 90, 900), "plane", 300),  # which has enough clues to be played in another way
        ((90, 90, 1150), "torus", 300),
    ],
)
def test_grades_of_larger_boards_against_playing_by_deductions(compiled, size, topology, boards):
    grids = fm.place_mines(*size, opening=(8, 8), topology=topology, seed=1, size=boards)
    grades = solver.grade(grids, 8, 8, topology=topology)
    assert {Logic.PAIR, Logic.TOTAL} <= set(grades)
    for level in np.unique(grades):
        grid = grids[grades == level][0]
        assert level == Logic.GUESS or cleared_by_steps(grid, (8, 8), level, topology)
        assert level == Logic.SINGLE or not cleared_by_steps(grid, (8, 8), level - 1, topology)


def test_a_click_on_a_mine_is_a_guess_and_one_that_wins_needs_the_least(backend):
    assert solver.grade([[[1, 0]], [[0, 0]], [[0, 1]]], 0, 0).tolist() == [5, 1, 1]


@pytest.mark.parametrize("topology", ["plane", "hex"])
@pytest.mark.parametrize("logic", LEVELS)
def test_a_uniform_grid_is_the_first_candidate_that_the_level_clears(backend, logic, topology):
    options = {"opening": (0, 0), "topology": topology}
    grids = solver.no_guess_grid(6, 6, 8, logic=logic, seed=2, size=3, workers=2, **options)
    for index, grid in enumerate(grids):
        seed, _ = candidates_and_draws(2, index)
        candidates = (fm.place_mines(6, 6, 8, seed=seed, index=k, **options) for k in count())
        first = next(each for each in candidates if cleared_by_steps(each, (0, 0), logic, topology))
        assert np.array_equal(grid, first)


@pytest.mark.parametrize("logic", LEVELS[:3])
def test_a_repair_follows_the_manual_at_each_level(backend, logic):
    options = {"opening": (3, 3), "method": "repair", "logic": logic}
    for index, grid in enumerate(solver.no_guess_grid(7, 7, 16, seed=1, size=3, **options)):
        assert np.array_equal(grid, repaired_grid(7, 7, 16, (3, 3), 1, index, logic)[0])
        assert solver.is_solvable(grid, 3, 3, logic=logic)


@pytest.mark.parametrize("case", GOLDEN)
def test_golden_grids(backend, case):
    """If this fails, mend the code. The file never changes, except to gain a case."""
    grid = solver.no_guess_grid(**case["arguments"])
    assert hashlib.sha256(grid).hexdigest().startswith(case["sha256"])


def test_bad_arguments(backend):
    with pytest.raises(solver.LimitError, match='needs more than logic="single" from'):
        solver.no_guess_grid(2, 3, 1, opening=(0, 0), logic="single", max_tries=5)
    with pytest.raises(ValueError, match="logic must be"):
        solver.no_guess_grid(5, 5, 1, opening=(0, 0), logic=Logic.GUESS)
    with pytest.raises(ValueError, match="logic must be"):
        solver.is_solvable([[0, 1]], 0, 0, logic="easy")
    with pytest.raises(IndexError, match=r"board 1: .* off the board"):
        solver.grade([[[0, 1]], [[0, 1]]], 0, [0, 2])
    with pytest.raises(ValueError, match="is a hole"):
        solver.grade([[0, 0]], 0, 0, topology=fm.Topology(holes=[[1, 0]]))
