"""The guesses of "best" where the exact search is out of reach."""

from contextlib import suppress
from unittest import mock

import numpy as np
import pytest

import fastmines as fm
from brute_force import fitting_boards
from fastmines import solver
from fastmines._support.topology import PLANE
from fastmines.solver._kernels import policy
from fastmines.solver._kernels.python.play.guess import candidates, look_ahead
from fastmines.solver._kernels.python.risks.queries import analyse
from helpers import least_enough, stuck_views

both = pytest.mark.usefixtures("backend")
compiled = pytest.mark.usefixtures("compiled")


@pytest.fixture(autouse=True)
def _no_exact_search(monkeypatch):
    monkeypatch.setattr(policy, "ENDGAME_LAYOUTS", 0)


def expected_feature(view, mines, cell, name):
    """Return the twin's cost of a guess's outcomes, if only one feature has a weight."""
    weights = [field == name for field in policy.OutcomeFeatures._fields]
    with mock.patch.multiple(policy, OUTCOME_WEIGHTS=weights, STUCK_MINE_WEIGHT=0):
        return look_ahead(analyse(view, PLANE, mines, False, 10**7), cell)


def test_the_features_are_those_of_the_listed_layouts():
    checked = 0
    for view in stuck_views(4, 4, 4, 30):
        boards = fitting_boards(view, 4).reshape(-1, view.size)
        for cell in np.flatnonzero((boards == fm.MINE).mean(axis=0) % 1):
            safe = boards[boards[:, cell] != fm.MINE]
            outcomes = [safe[safe[:, cell] == number] for number in np.unique(safe[:, cell])]
            chances = np.array([len(each) for each in outcomes]) / len(safe)
            assert expected_feature(view, 4, cell, "chance") == pytest.approx(chances @ chances)
            # Liveness is only estimated, so an outcome with a safe cell may count as stuck too.
            others = (view.ravel() < 0) & (np.arange(view.size) != cell)
            stuck = [
                len(each) > 1 and (each[:, others] == fm.MINE).any(axis=0).all()
                for each in outcomes
            ]
            unwon = [len(each) > 1 for each in outcomes]
            found = expected_feature(view, 4, cell, "stuck")
            assert chances @ stuck - 1e-9 < found < chances @ unwon + 1e-9
            checked += 1
    assert checked > 50


@pytest.mark.parametrize(("mines", "excess_density"), [(2, 0), (3, 0.06), (5, 0.1)])
def test_even_odds_cost_more_on_a_denser_board(mines, excess_density):
    view = np.full((2, 6), fm.HIDDEN, np.int8)
    boards = fitting_boards(view, mines)
    numbers = boards[boards[:, 0, 0] != fm.MINE, 0, 0]
    # A 1 or a 2 in the corner leaves its three neighbours at a risk of 1/3 or 2/3.
    even_odds = np.isin(numbers, (1, 2)).mean() * 3 * (8 / 9) ** 4
    found = expected_feature(view, mines, 0, "even_odds")
    assert found == pytest.approx(even_odds * excess_density)


@compiled
@pytest.mark.unsanitized  # nearly all of its time is the twin's
def test_the_move_has_the_best_score_of_all_the_candidates(monkeypatch):
    heuristics = policy.Heuristic.LOOK_AHEAD | policy.Heuristic.INTERIOR
    monkeypatch.setitem(policy.STRATEGIES, "best", heuristics)
    for view in stuck_views(6, 8, 13, 12):
        analysis = analyse(view, PLANE, 13, False, 10**7)
        unknown = np.flatnonzero(np.mod(analysis.risks, 1)).tolist()
        bounds = candidates(analysis, unknown, {}, heuristics)
        scores = {cell: bound - look_ahead(analysis, cell) for cell, bound in bounds}
        move = solver.best_move(view, 13)
        assert scores[move.row * 8 + move.col] == pytest.approx(max(scores.values()))


@compiled
@pytest.mark.unsanitized
def test_it_loses_far_less_to_perfect_play_than_the_safest_cell():
    views = stuck_views(5, 5, 6, 400)
    chances = np.array([solver.win_chances(view, 6) for view in views[:300]])

    def loss(strategy):
        move = solver.best_move(views[:300], 6, strategy=strategy)
        return np.mean(np.nanmax(chances, axis=(1, 2)) - chances[range(300), move.row, move.col])

    assert loss("best") < loss("safest") / 2


@both
def test_a_look_ahead_that_runs_out_of_work_takes_the_safest_cell():
    def is_enough(max_work):
        with suppress(solver.LimitError):
            return solver.best_move(view, 20, strategy="safest", max_work=max_work)
        return None

    views = stuck_views(9, 9, 20, 12)
    changed = 0
    for view in views:
        least = least_enough(is_enough)
        move, best = solver.best_move(view, 20, max_work=least), solver.best_move(view, 20)
        assert move in (best, is_enough(least))
        changed += move != best
    assert changed > 0


@compiled
def test_a_game_goes_on_after_a_look_ahead_has_run_out_of_work():
    changed = 0
    for grid in fm.place_mines(7, 7, 12, seed=1, size=300, safe=(0, 0)):
        with suppress(solver.LimitError):  # where even the risks need more
            result = solver.play(grid, start=(0, 0), max_work=100)
            is_open = result.views >= 0
            assert np.array_equal(result.views[is_open], fm.make_board(grid)[is_open])
            assert result.won == np.array_equal(is_open, grid == 0)
            changed += not np.array_equal(result.views, solver.play(grid, start=(0, 0)).views)
    assert changed > 0
