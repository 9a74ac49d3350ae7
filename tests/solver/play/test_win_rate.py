"""`win_rate` and `compare`."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from scipy import stats

import fastmines as fm
from fastmines import solver
from helpers import EXPERT

both = pytest.mark.usefixtures("backend")
compiled = pytest.mark.usefixtures("compiled")
H = fm.HIDDEN


def first_hidden(view, mines):
    return np.argwhere(view == H)[0]


@pytest.mark.parametrize("strategy", ["best", "safest"])
@pytest.mark.parametrize(("first_click", "start"), [("any", (0, 0)), ("opening", (3, 3))])
def test_playing_by_best_move_gives_the_same_outcomes(backend, strategy, first_click, start):
    size, games = (EXPERT, 40) if backend == "cython" else ((5, 6, 10), 3)
    rules = {"seed": 4, "first_click": first_click}
    for index in range(games):
        game = fm.Game(*size, index=index, **rules)
        game.reveal(*start)
        while game.status == fm.Status.PLAYING:
            move = solver.best_move(game.view, size[2], strategy=strategy)
            game.reveal(move.row, move.col)
        result = solver.win_rate(*size, 1, index=index, start=start, strategy=strategy, **rules)
        assert result.wins == (game.status == fm.Status.WON)


@compiled
@pytest.mark.unsanitized
def test_best_beats_safest_on_expert():
    result = solver.compare(*EXPERT, 8000, "best", "safest", seed=5, workers=2)
    assert 0 < result.interval[0] < result.difference < result.interval[1]
    assert result.first.interval[1] > 0.405
    assert result.second == solver.win_rate(*EXPERT, 8000, seed=5, strategy="safest")
    assert result.difference == pytest.approx(result.first.rate - result.second.rate)


@both
@pytest.mark.parametrize(("size", "games"), [((2, 2, 1), 50), ((2, 2, 0), 7), ((1, 1, 0), 1)])
def test_the_interval_is_wilsons(size, games):
    result = solver.win_rate(*size, games, seed=1)
    expected = stats.binomtest(result.wins, games).proportion_ci(method="wilson")
    assert result.interval == pytest.approx(expected)
    assert (result.games, result.rate) == (games, result.wins / games)
    assert b"solver._" not in pickle.dumps(result)


@compiled
def test_the_paired_interval_covers_the_true_difference():
    def compare(games, seed):
        return solver.compare(3, 3, 2, games, "safest", first_hidden, seed=seed)

    truth = compare(10_000, 1000).difference
    intervals = [compare(80, seed).interval for seed in range(150)]
    assert 0.9 < np.mean([low < truth < high for low, high in intervals]) < 0.995


@both
def test_a_strategy_of_ones_own():
    mine = solver.compare(4, 4, 3, 20, lambda *position: solver.best_move(*position), "best")
    assert mine.first == mine.second
    assert mine.interval[0] < 0 < mine.interval[1]
    for move, error, message in [
        ((0, 0), ValueError, "open cell"),
        ((9, 0), IndexError, "off the board"),
        (None, TypeError, "pair"),
    ]:
        with pytest.raises(error, match=message):
            solver.win_rate(4, 4, 8, 5, seed=1, strategy=lambda *_, move=move: move)


@compiled
def test_workers_and_executors_change_nothing():
    def run(**where):
        return solver.compare(9, 9, 4, 400, "best", first_hidden, seed=1, **where)

    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert run() == run(workers=3) == run(executor=pool)


@both
@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"games": 0}, ValueError),
        ({"start": (3, 0)}, IndexError),
        ({"strategy": 1}, TypeError),
        ({"mines": 9}, ValueError),
        ({"index": 2**64 - 1}, ValueError),
        ({"max_work": 0}, ValueError),
    ],
)
def test_bad_arguments(change, error):
    with pytest.raises(error, match=next(iter(change))):
        solver.win_rate(**{"rows": 3, "cols": 3, "mines": 2, "games": 2} | change)
