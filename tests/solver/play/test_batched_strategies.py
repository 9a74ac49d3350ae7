"""`win_rate` and `compare` with batched strategies and with no start."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")


def last_hidden(view, mines):
    return np.argwhere(view == fm.HIDDEN)[-1]


def last_hidden_of_each(views, mines):
    assert not (views == fm.MINE).any()
    assert ((views == fm.HIDDEN).sum(axis=(1, 2)) > mines).all()
    cells = [last_hidden(view, mines) for view in views]
    views[:] = 0  # they are the strategy's own
    return cells


@pytest.mark.parametrize("start", [(1, 2), None])
@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
def test_batched_strategies_win_the_same_games(backend, start, first_click):
    name = "best" if backend == "cython" else "safest"  # the twin's endgame search is slow
    if (start, first_click) == (None, "opening"):
        name = "safest"  # "best" goes by the rule there, which a strategy's view does not show
    size, rules = (4, 4, 3, 20), {"seed": 1, "index": 7, "start": start, "first_click": first_click}
    expected = solver.compare(*size, last_hidden, name, **rules)
    outside = partial(solver.best_move, strategy=name)
    for second in (name, outside):
        assert solver.compare(*size, last_hidden_of_each, second, batched=True, **rules) == expected
    assert solver.win_rate(*size, strategy=outside, **rules) == expected.second


def test_batches_are_large_but_bounded_and_can_run_anywhere():
    sizes = []

    def strategy(views, mines):
        sizes.append(len(views))
        return last_hidden_of_each(views, mines)

    def run(**how):
        return solver.win_rate(2, 2, 1, 2100, seed=1, **how)

    expected = run(strategy=last_hidden)
    assert run(strategy=strategy, batched=True, workers=2) == expected
    assert max(sizes) == 1024
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert run(strategy=last_hidden_of_each, batched=True, executor=pool) == expected


@pytest.mark.parametrize(
    ("strategy", "batched"), [("best", False), (solver.best_move, False), (solver.best_move, True)]
)
def test_a_board_of_mines_is_won_with_no_move(strategy, batched):
    rules = {"first_click": "any", "start": None, "strategy": strategy, "batched": batched}
    assert solver.win_rate(2, 2, 4, 3, **rules).wins == 3


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ((1, 1), ValueError, r"shape \(2, 2\), got shape \(2,\)"),
        (solver.Move(1, 1, 0.5), ValueError, "for each view"),
        ([(1, 1), (1,)], ValueError, "ragged"),
        ([(1, 1), (0, 0)], ValueError, r"board 1: .* the open cell \(0, 0\)"),
        ([(1, 1), (-1, -1)], IndexError, "board 1: .* off the board"),
        (np.ones((2, 2)), TypeError, "moves must be an integer"),
        (None, TypeError, "got None"),
    ],
)
def test_a_bad_return(moves, error, message):
    with pytest.raises(error, match=message):
        solver.win_rate(2, 2, 1, 2, strategy=lambda *_: moves, batched=True)
