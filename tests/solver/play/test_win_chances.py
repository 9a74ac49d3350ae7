"""The exact search: `win_chances`, and the player's endgames."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import assume, given

import fastmines as fm
from brute_force import fitting_boards, positions, wins_after
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver._kernels import policy
from fastmines.solver._kernels.policy import Heuristic
from helpers import least_enough, on_both

both = pytest.mark.usefixtures("backend")
compiled = pytest.mark.usefixtures("compiled")
H, F = fm.HIDDEN, fm.FLAG


def assert_as_brute_force(view, mines):
    boards = frozenset(tuple(board.ravel().tolist()) for board in fitting_boards(view, mines))
    wins = np.reshape([wins_after(boards, cell) for cell in range(view.size)], view.shape)
    expected = np.where(view < 0, wins / len(boards), np.nan)
    np.testing.assert_array_equal(solver.win_chances(view, mines), expected)


@both
@given(positions())
def test_the_chances_are_those_of_exhaustive_play(position):
    assume(len(fitting_boards(*position)) < 25)
    assert_as_brute_force(*position)


@both
@pytest.mark.parametrize(("shape", "mines"), [((3, 3), 3), ((2, 5), 4), ((3, 3), 7), ((1, 1), 0)])
def test_untouched_boards(shape, mines):
    assert_as_brute_force(np.full(shape, H), mines)


@both
def test_more_cells_than_a_word_has_bits():
    # A lone mine in a row is lost if it is clicked. If the click shows a 1, a safe cell beyond
    # one of the two suspects tells which it is.
    assert (solver.win_chances(np.full((1, 70), H), 1) == 69 / 70).all()


@both
def test_independent_coin_flips_multiply():
    view = np.array([[H, 1], [H, 1]])
    assert solver.win_chances(view, 1)[:, 0].tolist() == [0.5, 0.5]
    view = np.hstack([view, [[0], [0]], view[:, ::-1]])
    assert solver.win_chances(view, 2)[view < 0].tolist() == [0.25] * 4


@compiled
def test_known_figures():
    chances = solver.win_chances(np.full((4, 4), H), 4)
    assert (1820 * chances[:2, :2]).round().tolist() == [[949, 961], [961, 914]]


@compiled
@pytest.mark.unsanitized
@pytest.mark.parametrize(("shape", "mines"), [((4, 5), 5), ((12, 25), 1)])
def test_the_default_limit_is_enough(shape, mines):
    chances = solver.win_chances(np.full(shape, H), mines)
    assert np.array_equal(chances, chances[::-1])
    assert np.array_equal(chances, chances[:, ::-1])
    assert 0.4 < chances.max() <= 1 - mines / chances.size + 1e-12


@both
def test_games_that_are_decided():
    np.testing.assert_array_equal(solver.win_chances([[0, 1, F]], 1), [[np.nan, np.nan, 0]])
    np.testing.assert_array_equal(solver.win_chances([[1, H, F]], 1), [[np.nan, 0, 1]])
    assert solver.win_chances([[H, H]], 2).tolist() == [[0, 0]]
    with pytest.raises(ValueError, match="lost"):
        solver.win_chances([[fm.MINE, H]], 1)
    with pytest.raises(ValueError, match="mines=2"):
        solver.win_chances([[H, 1, H]], 2)
    with pytest.raises(TypeError, match="mines"):
        solver.win_chances([[H, 1, H]], None)


@both
@pytest.mark.parametrize(("shape", "mines"), [((16, 30), 99), ((60, 60), 900), ((9, 9), 4)])
def test_too_many_layouts_to_list(shape, mines):
    with pytest.raises(solver.LimitError, match="max_work=10000000 "):
        solver.win_chances(np.full(shape, H), mines)


def test_the_backends_reach_max_work_together():
    def is_enough(max_work):
        with suppress(solver.LimitError):
            return solver.win_chances(np.full((3, 4), H), 3, max_work=max_work).any()
        return False

    with using("cython"):
        least = least_enough(is_enough)
    assert list(on_both(lambda: (is_enough(least - 1), is_enough(least)))) == [(False, True)] * 2


def test_the_players_reach_their_budget_together(monkeypatch):
    def move(budget):
        monkeypatch.setattr(policy, "ENDGAME_BUDGET", budget)
        return solver.best_move(np.full((3, 4), H), 4)

    monkeypatch.setitem(policy.STRATEGIES, "best", Heuristic.ENDGAME)
    with using("cython"):
        least = least_enough(lambda budget: move(budget).col == 1)
    assert list(on_both(lambda: (move(least - 1).col, move(least).col))) == [(0, 1)] * 2
