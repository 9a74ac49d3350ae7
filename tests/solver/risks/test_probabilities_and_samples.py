"""`probabilities` and `sample_grids`."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import fastmines as fm
import oracles
from brute_force import fitting_boards, positions
from fastmines import solver
from fastmines._kernels import using
from helpers import EXPERT, on_both

both = pytest.mark.usefixtures("backend")
H = fm.HIDDEN


def corner_one(side):
    view = np.full((side, side), H)
    view[0, 0] = 1
    return view


@using("cython")
def expert_views(games):
    views = []
    for index in range(games):
        game = fm.Game(*EXPERT, seed=2, index=index)
        for turn in range(480):
            move = solver.best_move(game.view, 99)
            if game.reveal(move.row, move.col) == 0 or game.status == fm.Status.WON:
                break
            if move.risk > 0 or turn % 20 == 0:
                views.append(game.view.copy())
    return views


def lattice(rows, cols, step):
    """Clues spread over a whole board, which is the hard kind of position."""
    board = fm.generate_board(rows, cols, rows * cols // 4, seed=1).view(np.int8)
    view = np.full(board.shape, H, np.int8)
    view[::step, ::step] = np.where(board == fm.MINE, H, board)[::step, ::step]
    return view, rows * cols // 4


@both
@given(positions(), st.booleans())
def test_against_brute_force(position, trust_flags):
    view, mines = position
    grids = fitting_boards(view, mines) == fm.MINE
    if trust_flags:
        grids = grids[grids[:, view == fm.FLAG].all(axis=1)]
    if len(grids) == 0:
        with pytest.raises(ValueError, match="fit"):
            solver.probabilities(view, mines, trust_flags=True)
        return
    risks, expected = solver.probabilities(view, mines, trust_flags=trust_flags), grids.mean(axis=0)
    np.testing.assert_allclose(risks, expected, rtol=0, atol=1e-13)
    assert np.array_equal(risks % 1 == 0, expected % 1 == 0)


@both
@given(positions(), st.integers(0, 5), st.integers(0, 8), st.integers(0, 8))
def test_an_altered_view_is_refused_exactly_when_nothing_fits(position, mines, cell, number):
    view, _ = position
    view.flat[cell] = number
    if len(fitting_boards(view, mines)):
        assert solver.probabilities(view, mines).sum() == pytest.approx(mines)
    else:
        with pytest.raises(ValueError, match="fit"):
            solver.probabilities(view, mines)


@both
def test_a_lone_one_calls_no_mine_safe():
    assert solver.probabilities(corner_one(2), 1).ravel() == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3])


@both
def test_counts_beyond_a_double():
    expected = np.full((100, 100), 1999 / 9996)
    expected[:2, :2] = [[0, 1 / 3], [1 / 3, 1 / 3]]
    np.testing.assert_allclose(solver.probabilities(corner_one(100), 2000), expected, atol=1e-13)


@pytest.mark.usefixtures("compiled")
def test_a_total_that_leaves_only_the_rarest_layouts():
    # In each block two 2s share three cells. They hold 2, 3 or 4 mines, in 3, 75 or 100 ways.
    blocks = 600  # so these layouts are 1e-1000 of those that the numbers allow
    view = np.tile([[H] * 5, [H, 2, H, 2, H], [H] * 5], blocks)
    risks = solver.probabilities(view, 2 * blocks)
    assert np.array_equal(risks[:, 2::5] > 0, np.ones((3, blocks), bool))
    assert risks[:, 2::5] == pytest.approx(2 / 3)
    assert np.count_nonzero(risks) == 3 * blocks


@both
@pytest.mark.parametrize("function", [solver.probabilities, solver.best_move])
@pytest.mark.parametrize(
    ("view", "mines", "error", "message"),
    [
        (corner_one(2), 2, ValueError, "total of mines=2 does not fit"),
        (corner_one(3), 0, ValueError, "total of mines=0 does not fit"),
        ([[2, H]], 1, ValueError, "no layout"),
        ([[1, 1]], 1, ValueError, "no layout"),
        ([[H, H, H], [2, 1, 2]], 2, ValueError, "no layout"),
        (np.int8([[1, 9]]), 1, ValueError, r"lost game: it shows a mine at cell \(0, 1\)"),
        (np.int8([[1, -4]]), 1, ValueError, r"got -4 at cell \(0, 1\)"),
        (np.int8([[[[H]]]]), 1, ValueError, "2 dimensions"),
        (np.broadcast_to(np.int8(H), (5000, 5000)), 1, ValueError, "for the solver"),
        ([[H]], 2, ValueError, "mines must be from 0 to 1"),
        ([[H]], 0.0, TypeError, "mines"),
        (None, 1, TypeError, "view"),
    ],
)
def test_bad_positions(function, view, mines, error, message):
    with pytest.raises(error, match=message):
        function(view, mines)


@both
def test_the_work_limit_is_an_error_that_can_be_raised():
    view, mines = lattice(9, 9, 2)
    with pytest.raises(solver.LimitError, match="max_work=100 "):
        solver.probabilities(view, mines, max_work=100)
    assert solver.probabilities(view, mines, max_work=10**30).sum() == pytest.approx(mines)


@both
@pytest.mark.parametrize("shape", [(5, 31), (31, 5)])
def test_a_band_of_clues_is_cheap_whichever_way_it_lies(shape):
    view = np.full(shape, H)
    view[1::2, 1::2] = 2
    risks = solver.probabilities(view, 31, max_work=1_000_000)
    assert risks.sum() == pytest.approx(31)
    np.testing.assert_allclose(risks, risks[::-1, ::-1], atol=1e-12)


@both
def test_a_wrong_flag_is_suspected():
    with pytest.raises(ValueError, match="a wrong flag"):
        solver.probabilities([[1, fm.FLAG], [fm.FLAG, H]], 2, trust_flags=True)


@pytest.mark.usefixtures("compiled")
def test_a_hopeless_position_stops_at_the_default_limit():
    with pytest.raises(solver.LimitError):
        solver.probabilities(*lattice(100, 100, 2))


@pytest.mark.parametrize("position", [lattice(9, 13, 2), lattice(40, 40, 3), lattice(3, 200, 2)])
def test_parity_on_scattered_clues(position):
    np.testing.assert_allclose(
        *on_both(lambda: solver.probabilities(*position)), rtol=0, atol=1e-12
    )


def test_parity_in_expert_games():
    views = expert_views(8)
    compiled, twin = on_both(lambda: np.array([solver.probabilities(view, 99) for view in views]))
    np.testing.assert_allclose(compiled, twin, rtol=0, atol=1e-12)
    assert np.array_equal(compiled % 1 == 0, twin % 1 == 0)


@pytest.mark.usefixtures("compiled")
def test_against_ms_toollib_in_expert_games():
    ms_toollib = pytest.importorskip("ms_toollib")
    for view in expert_views(30):
        theirs, _ = ms_toollib.cal_probability_onboard(np.where(view < 0, 10, view).tolist(), 99)
        ours = solver.probabilities(view, 99)
        np.testing.assert_allclose(ours[view < 0], np.array(theirs)[view < 0], rtol=0, atol=1e-8)


@both
def test_samples_are_uniform_over_the_layouts_that_fit():
    view = np.array([[1, H, H, H, H], [H, H, 2, H, H], [fm.FLAG, H, H, H, H], [H, H, H, H, 1]])
    grids = solver.sample_grids(view, 4, 8000, seed=1)
    seen, counts = np.unique(grids, axis=0, return_counts=True)
    assert np.array_equal(seen, np.unique(fitting_boards(view, 4) == fm.MINE, axis=0))
    assert stats.chisquare(counts).pvalue > 1e-3


@both
def test_samples_of_an_expert_view_fit_it_and_repeat():
    view = expert_views(2)[-3]
    grids = solver.sample_grids(view, 99, 200, seed=1)
    assert (grids.sum(axis=(1, 2)) == 99).all()
    assert all(np.array_equal(oracles.board(grid)[view >= 0], view[view >= 0]) for grid in grids)
    assert np.abs(grids.mean(axis=0) - solver.probabilities(view, 99)).max() < 0.15
    assert np.array_equal(grids, solver.sample_grids(view, 99, 200, seed=1))


@both
def test_samples_are_independent_of_the_game_with_the_same_seed():
    view = [[H, 1, H, 1, H, H, H]]  # either cell 2 is a mine, or cells 0 and 4 are
    table = np.zeros((2, 7))
    for seed in range(1000):
        sample = solver.sample_grids(view, 2, 1, seed=seed)
        table[sample[0, 0, 2]] += fm.place_mines(1, 7, 2, seed=seed)[0]
    assert stats.chi2_contingency(table).pvalue > 1e-3
