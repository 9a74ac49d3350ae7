import hashlib
import json
import pickle

import level_oracles
import numpy as np
import pytest
from level_oracles import SHAPES, cells_of, settled_by, solves

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver import Logic
from helpers import ROOT, on_both

LEVELS = list(Logic)[:4]
GOLDEN = json.loads((ROOT / "tests/golden/puzzles.json").read_text())


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("logic", LEVELS)
def test_one_solution_and_no_spare_clue_by_brute_force(backend, shape, logic):
    rows, cols, topology = SHAPES[shape]
    made = solver.puzzle(rows, cols, 6, logic=logic, topology=topology, seed=1)
    view, grid = level_oracles.puzzle(rows, cols, 6, logic, topology, 1, 0)
    assert np.array_equal(made.view, view)
    assert np.array_equal(made.grid, grid)
    solution = level_oracles.Sheet(view, 6, topology).settle(logic)
    assert solution == {cell: grid[cell] for cell in cells_of(view == fm.HIDDEN)}
    assert made.logic is next(level for level in LEVELS if solves(view, 6, topology, level))
    for clue in cells_of(view >= 0):
        fewer = view.copy()
        fewer[clue] = fm.HIDDEN
        assert not solves(fewer, 6, topology, logic)


def is_solved(view, mines, topology, level):
    if level >= Logic.CLUES:
        total = mines if level == Logic.TOTAL else None
        return not (solver.probabilities(view, total, topology=topology) % 1).any()
    steps = solver.deductions(view, mines, logic=level, topology=topology)
    return len(settled_by(steps)) == (view == fm.HIDDEN).sum()


@pytest.mark.parametrize(
    ("size", "topology", "levels"),
    [
        ((12, 12, 32), fm.Topology(), LEVELS),
        ((12, 12, 65), fm.Topology(), LEVELS),
        ((10, 10, 25), fm.Topology("hex", wrap=True), LEVELS),
        ((23, 23, 125), fm.Topology(), LEVELS[3:]),  # with hundreds of cells left to a count
    ],
)
def test_the_short_cuts_change_nothing_on_larger_boards(compiled, size, topology, levels):
    for logic in levels:
        made = solver.puzzle(*size, logic=logic, topology=topology, seed=2)
        view, _ = level_oracles.puzzle(*size, logic, topology, 2, 0, is_solved)
        assert np.array_equal(made.view, view)
        assert made.logic == max(step.logic for step in solver.deductions(made))


@pytest.mark.parametrize(
    ("backend", "case"),
    [("cython", case) for case in GOLDEN]
    + [("python", case) for case in GOLDEN if case["arguments"]["rows"] < 10],
    indirect=["backend"],
)
def test_golden_puzzles(backend, case):
    """If this fails, mend the code. The file never changes, except to gain a case."""
    made = solver.puzzle(**case["arguments"])
    digest = hashlib.sha256(made.view.tobytes() + made.grid.tobytes()).hexdigest()
    assert (digest[:32], made.logic) == (case["sha256"], case["logic"])


def test_a_batch_is_its_indices_whatever_the_workers_and_the_limits(backend):
    batch = solver.puzzle(5, 5, 12, logic="clues", seed=1, index=3, size=9)
    limits = {"max_tries": 10**30, "max_work": 10**5}
    assert batch == solver.puzzle(5, 5, 12, logic=3, seed=1, index=3, size=9, workers=2, **limits)
    one = solver.puzzle(5, 5, 12, logic="clues", seed=1, index=7)
    assert one == solver.Puzzle(batch.view[4], batch.grid[4], batch.logic[4], 12, one.topology)
    assert (batch.view.dtype, batch.grid.dtype, batch.logic.dtype) == (np.int8, np.uint8, np.int8)
    assert np.array_equal(solver.probabilities(batch), batch.grid)


@pytest.mark.parametrize("mines", [0, 6])
def test_the_count_alone_solves_an_empty_or_a_full_board(backend, mines):
    made = solver.puzzle(2, 3, mines, seed=1)
    assert (made.view == fm.HIDDEN).all()
    assert made.logic == Logic.TOTAL


def test_limits_and_bad_arguments(backend):
    with pytest.raises(solver.LimitError, match=r"board 0: each of max_tries=9 .* no safe cell"):
        solver.puzzle(5, 5, 24, logic="pair", size=2, max_tries=9)
    with pytest.raises(solver.LimitError, match="max_work=1 "):
        solver.puzzle(8, 8, 16, seed=1, max_work=1)
    with pytest.raises(ValueError, match="mines must be from 0 to 3"):
        solver.puzzle(2, 2, 4, topology=fm.Topology(holes=[[1, 0], [0, 0]]))
    with pytest.raises(ValueError, match="logic must be"):
        solver.puzzle(5, 5, 5, logic="guess")
    with pytest.raises(ValueError, match=r"at most 2\*\*24"):
        solver.puzzle(5000, 5000, 5)


def test_a_puzzle_pickles_by_public_names():
    made = solver.puzzle(4, 4, 4, topology="hex", seed=1)
    assert pickle.loads(pickle.dumps(made)) == made
    assert b"fastmines._" not in pickle.dumps(made)
    assert b"solver._" not in pickle.dumps(made)


def test_every_question_is_answered_about_a_puzzle_that_is_too_wide_to_sweep(backend):
    with using("cython"):
        made = solver.puzzle(40, 40, 320, logic="pair", seed=1, index=0)
    assert np.array_equal(solver.probabilities(made), made.grid)
    assert np.array_equal(solver.probabilities([made.view], None)[0], made.grid)
    assert np.array_equal(solver.sample_grids(made, size=1)[0], made.grid)
    assert solver.mine_range(made) == (320, 320)
    assert solver.best_move(made).risk == 0
    assert np.nanmax(solver.win_chances(made)) == 1
    with pytest.raises(ValueError, match="allow only 320"):
        solver.probabilities(made.view, 319)


@pytest.mark.parametrize("seed", range(6))
def test_pairs_before_a_count_change_no_risk_and_hide_no_contradiction(seed):
    """The twin always looks for pairs. `deductions` checks a view by another route."""
    rng = np.random.default_rng(seed)
    with using("cython"):
        view = solver.puzzle(14, 14, 50, logic="pair", seed=seed).view
    first, second = map(tuple, rng.permutation(np.argwhere(view > 0))[:2])
    view[first] = fm.HIDDEN
    view[second] -= seed % 2

    def risks():
        try:
            steps = solver.deductions(view, 50)
        except ValueError:
            with pytest.raises(ValueError, match="fit"):
                solver.probabilities(view, 50)
            return np.nan
        found = solver.probabilities(view, 50)
        assert len(settled_by(steps)) == np.count_nonzero((found % 1 == 0) & (view == fm.HIDDEN))
        return found

    assert np.allclose(*on_both(risks), rtol=0, atol=1e-12, equal_nan=True)
