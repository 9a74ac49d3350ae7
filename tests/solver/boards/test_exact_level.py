"""``exact=True`` gives boards that need just the level that is asked for."""

import numpy as np
import pytest

from fastmines import solver
from fastmines.solver import Logic

LEVELS = [Logic.SINGLE, Logic.PAIR, Logic.CLUES, Logic.TOTAL]


@pytest.mark.parametrize("method", ["uniform", "repair"])
@pytest.mark.parametrize("level", LEVELS)
def test_a_grid_needs_just_its_level(level, method):
    asked = {"opening": (4, 4), "logic": level, "method": method, "seed": 1, "size": 6}
    grids = solver.no_guess_grid(9, 9, 15, exact=True, **asked)
    assert (solver.grade(grids, 4, 4) == level).all()
    assert np.array_equal(grids, solver.no_guess_grid(9, 9, 15, exact=True, workers=2, **asked))
    loose = solver.no_guess_grid(9, 9, 15, **asked)
    kept = solver.grade(loose, 4, 4) == level
    assert np.array_equal(grids[kept], loose[kept])


@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzle_needs_just_its_level(level):
    for index in range(3):
        made = solver.puzzle(5, 5, 6, logic=level, exact=True, seed=1, index=index)
        assert made.logic == max(step.logic for step in solver.deductions(made)) == level


@pytest.mark.usefixtures("backend")
def test_the_boards_of_a_seed_never_change():
    grid = solver.no_guess_grid(5, 5, 5, opening=(0, 0), logic="pair", exact=True, seed=6)
    made = solver.puzzle(4, 4, 3, logic="pair", exact=True, seed=6)
    assert np.flatnonzero(grid).tolist() == [4, 7, 14, 17, 23]
    assert np.flatnonzero(made.view >= 0).tolist() == [0, 3, 5, 8, 11, 13]


@pytest.mark.usefixtures("backend")
def test_a_level_that_no_board_needs_is_an_error():
    with pytest.raises(solver.LimitError, match="leave out exact=True"):
        solver.no_guess_grid(4, 4, 0, opening=(0, 0), logic="pair", exact=True, max_tries=5)
    with pytest.raises(solver.LimitError, match="leave out exact=True"):
        solver.puzzle(1, 2, 0, logic="pair", exact=True, max_tries=5)
