"""The compiled solver reuses its arrays between calls, which must never show."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("compiled")


def scattered_view(seed, shape=(8, 9)):
    board = fm.generate_board(*shape, 12, seed=seed).view(np.int8)
    is_open = (np.random.default_rng(seed).random(shape) < 0.3) & (board != fm.MINE)
    return np.where(is_open, board, fm.HIDDEN)


def answers(view):
    return (
        solver.probabilities(view, 12).tolist(),
        solver.best_move(view, 12),
        solver.sample_grids(view, 12, 2, seed=1).tolist(),
    )


def test_no_call_depends_on_the_one_before():
    for seed in range(30):
        view = scattered_view(seed)
        answers(scattered_view(seed, (9, 8)))  # the same area, but the next call cannot reuse it
        expected = answers(view)
        solver.win_rate(8, 9, 20, 3, seed=seed)
        assert answers(view) == expected
        with pytest.raises(ValueError, match="fit"):
            solver.probabilities(view, 72)
        assert answers(view) == expected


def test_each_call_has_its_own_work_limit():
    view = scattered_view(1)
    solver.probabilities(view, 12)
    with pytest.raises(solver.LimitError, match="max_work=1 "):
        solver.probabilities(view, 12, max_work=1)


def test_threads_share_nothing():
    views = [scattered_view(seed) for seed in range(200)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answers, views)) == list(map(answers, views))
