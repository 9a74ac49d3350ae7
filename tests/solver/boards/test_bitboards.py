"""Play by logic on flat boards, at the sizes where the compiled kernel cuts them into windows."""

import level_oracles
import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver import Logic

pytestmark = pytest.mark.usefixtures("compiled")

WIDTHS = [1, 4, 31, 32, 33, 63, 64, 65, 124, 125, 129]
SHAPES = [(7, cols) for cols in WIDTHS] + [(1, 129), (16, 9), (17, 9), (28, 9), (29, 70)]


def random_grids(shape, size, hole_share):
    """Grids of many densities with a zero in the middle, and their topology."""
    rng, (row, col) = np.random.default_rng(shape), np.array(shape) // 2
    holes = rng.random(shape) < hole_share
    holes[row, col] = False
    grids = (rng.random((size, *shape)) < np.linspace(0.02, 0.22, size)[:, None, None]) & ~holes
    grids[:, max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = False
    return grids, (row, col), fm.Topology(holes=holes)


def view_after_steps(game, logic):
    """Reveal all that `deductions` finds safe. It works from the numbers, a cell at a time."""
    while game.status == fm.Status.PLAYING:
        safe = [cell for step in solver.deductions(game, logic=logic) for cell in step.safe]
        if not safe:
            break
        for cell in safe:
            game.reveal(*cell)
    return game.view


@pytest.mark.parametrize("hole_share", [0, 0.04])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_level_clears_what_its_steps_do(shape, hole_share):
    grids, start, topology = random_grids(shape, 12, hole_share)
    views = solver.play(grids, start=start, topology=topology, max_guesses=0).views
    grades = solver.grade(grids, *start, topology=topology)
    for grid, view, grade in zip(grids, views, grades, strict=True):
        game = fm.Game.from_grid(grid, topology=topology)
        game.reveal(*start)
        for level in list(Logic)[:4]:
            last_view = view_after_steps(game, level)
            is_won = game.status == fm.Status.WON
            assert is_won == (grade <= level)
            assert is_won == solver.is_solvable(grid, *start, logic=level, topology=topology)
        assert np.array_equal(view, last_view)


def grades_among_holes(small, top, left):
    place = np.s_[top : top + small.shape[1], left : left + small.shape[2]]
    grids, holes = np.zeros((len(small), 24, 72), np.uint8), np.ones((24, 72), bool)
    grids[:, *place], holes[place] = small, False
    return solver.grade(grids, top, left, topology=fm.Topology(holes=holes))


def test_grades_against_brute_force():
    small = fm.place_mines(4, 4, 3, opening=(0, 0), seed=1, size=60)
    expected = [level_oracles.grade(grid, (0, 0), fm.Topology()) for grid in small]
    assert {Logic.SINGLE, Logic.PAIR, Logic.TOTAL, Logic.GUESS} <= set(expected)
    assert grades_among_holes(small, 13, 61).tolist() == expected


@pytest.mark.usefixtures("vector_path")
def test_a_board_keeps_its_grade_wherever_it_lies_among_holes():
    """So its steps and its coin flips come to lie across each seam between windows."""
    many = fm.place_mines(7, 7, 10, opening=(0, 0), seed=3, size=4000)
    grades = solver.grade(many, 0, 0)
    # Few boards need a pair of clues that are two cells apart, so many of that level are taken.
    chosen = (np.arange(len(many)) < 150) | (grades == Logic.PAIR)
    small, expected = many[chosen], grades[chosen]
    assert {Logic.PAIR, Logic.TOTAL, Logic.GUESS} <= set(expected)
    for k in range(9):
        for top, left in ((8 + k, 56 + k), (8 + k, 64 - k)):
            assert np.array_equal(grades_among_holes(small, top, left), expected)


@pytest.mark.usefixtures("vector_path")
@pytest.mark.parametrize("shape", [(5, 6), (4, 9), (16, 30), (20, 66)])
def test_stopping_at_a_coin_flip_changes_no_answer(shape):
    """`play` cannot stop early, as it returns the views. A click may land in a coin flip."""
    rng = np.random.default_rng(shape)
    grids = rng.random((3000, *shape)) < 0.13
    rows, cols = rng.integers(shape, size=(len(grids), 2)).T
    won = solver.play(grids, start=np.stack([rows, cols], 1), max_guesses=0).won
    assert 0 < won.sum() < len(won)
    assert np.array_equal(solver.is_solvable(grids, rows, cols), won)


@pytest.mark.parametrize("shape", [(6, 6), (18, 5), (3, 66)])
def test_games_from_given_views_agree_with_the_twin(shape):
    grids, _, topology = random_grids(shape, 8, 0.04)
    draws = np.random.default_rng(1).random(grids.shape)
    hidden = np.where(draws > 0.9, fm.FLAG, fm.HIDDEN)
    boards = np.asarray(fm.make_board(grids, topology=topology))
    views = np.where(topology.holes, fm.HOLE, np.where((draws < 0.1) & ~grids, boards, hidden))
    ours = solver.play(grids, views=views, strategy="safest")
    with using("python"):
        twins = solver.play(grids, views=views, strategy="safest")
    assert np.array_equal(ours.views, twins.views)
    assert np.array_equal(ours.guesses, twins.guesses)
