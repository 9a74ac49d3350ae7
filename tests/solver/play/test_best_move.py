"""`best_move`, and the guesses of the built-in strategies."""

from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import assume, given

import fastmines as fm
from brute_force import all_boards, fitting_boards, most_wins, positions, wins_after
from fastmines import solver
from fastmines._kernels import using
from fastmines.solver._kernels import policy
from helpers import EXPERT, on_both, stuck_views

both = pytest.mark.usefixtures("backend")
compiled = pytest.mark.usefixtures("compiled")
H = fm.HIDDEN


def as_set(boards):
    return frozenset(tuple(board.ravel().tolist()) for board in boards)


@both
@given(positions())
def test_safest_is_the_first_cell_of_lowest_risk(position):
    view, mines = position
    view[view == fm.FLAG] = fm.HIDDEN
    risks = np.where(view < 0, (fitting_boards(view, mines) == fm.MINE).mean(axis=0), 1)
    assume(risks.min() < 1)
    move = solver.best_move(view, mines, strategy="safest")
    if risks.min() > 0:  # Any of several safe cells will do.
        assert (move.row, move.col) == np.unravel_index(risks.argmin(), view.shape)
    assert risks[move.row, move.col] == risks.min()
    assert move.risk == pytest.approx(risks.min())


@both
@given(positions())
def test_the_endgame_search_is_as_good_as_exhaustive_play(position):
    view, mines = position
    view[view == fm.FLAG] = fm.HIDDEN
    boards = as_set(fitting_boards(view, mines))
    assume(1 < len(boards) < 80)
    move = solver.best_move(view, mines)
    assert wins_after(boards, move.row * view.shape[1] + move.col) == most_wins(boards)


@both
@pytest.mark.parametrize(("shape", "mines"), [((3, 3), 2), ((3, 3), 4), ((2, 5), 3), ((1, 8), 2)])
def test_whole_tiny_games_are_played_perfectly(shape, mines):
    boards, wins = all_boards(shape, mines), 0
    for board in boards:
        game = fm.Game.from_grid(board == fm.MINE)
        while game.status == fm.Status.PLAYING:
            move = solver.best_move(game.view, mines)
            game.reveal(move.row, move.col)
        wins += game.status == fm.Status.WON
    assert wins == most_wins(as_set(boards))


@both
def test_an_unavoidable_coin_flip_is_taken_before_a_safer_guess():
    # One of the two cells at the top left is a mine, and so is every cell that could tell which.
    view = np.pad([[H, H, H], [1, 4, H], [0, 2, H]], ((0, 0), (0, 20)), constant_values=H)
    assert solver.best_move(view, 12) == solver.Move(0, 0, 0.5)
    assert solver.best_move(view, 12, strategy="safest").risk < 0.2


@both
def test_a_long_chain_is_taken_unless_some_cell_could_tell_its_states_apart(monkeypatch):
    monkeypatch.setitem(policy.STRATEGIES, "best", policy.Heuristic.CHAINS)
    left = [[1, H, 2, H], [1, 1, 2, H], [0, 0, 1, 3], [0, 1, 2, H], [0, 1, H, H]]
    view = np.pad(left, ((0, 0), (0, 5)), constant_values=H)
    assert solver.best_move(view, 9) == solver.Move(0, 3, pytest.approx(0.5))
    taller = np.pad(view, ((0, 1), (0, 0)), constant_values=H)
    assert solver.best_move(taller, 9) == solver.best_move(taller, 9, strategy="safest")


@compiled
def test_perfect_play_can_begin_with_one_state_of_a_forced_chain(monkeypatch):
    monkeypatch.setitem(policy.STRATEGIES, "best", policy.Heuristic.CHAINS)
    views = stuck_views(5, 6, 8, 3000)
    moves, safest = (solver.best_move(views, 8, strategy=name) for name in ("best", "safest"))
    (forced,) = np.nonzero(moves.risk > safest.risk + 1e-6)
    assert len(forced) > 20
    for k in forced:
        mined = solver.sample_grids(views[k], 8, 200, seed=1)
        as_chosen = mined == mined[:, moves.row[k], moves.col[k], None, None]
        chain = as_chosen.all(axis=0) | ~as_chosen.any(axis=0)
        chances = solver.win_chances(views[k], 8)
        assert chances[chain].max() == pytest.approx(np.nanmax(chances))
    assert_same_moves([*views[forced], *views[:200]], 8)


@both
def test_a_won_view_has_no_move_and_a_strategy_must_exist():
    with pytest.raises(ValueError, match="won"):
        solver.best_move([[1, H]], 1)
    with pytest.raises(ValueError, match="strategy must be one of 'best', 'safest'"):
        solver.best_move([[H, H]], 1, strategy="bold")


@using("cython")
def guessing_positions(size, games):
    views = []

    def record(view, mines):
        move = solver.best_move(view, mines)
        views.extend([view.copy()] * (move.risk > 0))
        return move

    solver.win_rate(*size, games, seed=3, strategy=record)
    return views


def assert_same_moves(views, mines):
    ours, twins = on_both(lambda: [astuple(solver.best_move(view, mines)) for view in views])
    np.testing.assert_allclose(ours, twins, rtol=0, atol=1e-12)


@pytest.mark.unsanitized  # nearly all of its time is the twin's
@pytest.mark.parametrize(("size", "games"), [((6, 7, 10), 25), ((9, 9, 18), 10), (EXPERT, 1)])
def test_the_backends_make_the_same_guesses(size, games, monkeypatch):
    monkeypatch.setattr(policy, "ENDGAME_LAYOUTS", 500)  # which spares the twin's time
    assert_same_moves(guessing_positions(size, games), size[2])


@pytest.mark.parametrize("heuristic", policy.Heuristic)
def test_the_backends_agree_without_each_heuristic(heuristic, monkeypatch):
    views = guessing_positions((6, 7, 10), 6)
    monkeypatch.setitem(policy.STRATEGIES, "best", ~heuristic)
    assert_same_moves(views, 10)


@pytest.mark.parametrize("budget", [2, 5, 100])
def test_the_backends_run_out_of_budget_alike(budget, monkeypatch):
    views = guessing_positions((4, 5, 4), 10)
    for limit in ("ENDGAME_BUDGET", "MOST_CANDIDATES", "MOST_COIN_FLIPS"):
        monkeypatch.setattr(policy, limit, budget)
    assert_same_moves(views, 4)


@compiled
def test_a_guess_among_a_huge_number_of_equals_ends():
    view = np.full((1, 200_000), H)
    assert solver.best_move(view, 40_000).risk == pytest.approx(0.2)
