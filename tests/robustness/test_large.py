"""Boards and batches large enough for blocks, polls and threads, against SciPy."""

import threading
from dataclasses import astuple
from unittest import mock

import numpy as np
import pytest

import fastmines as fm
import oracles
from helpers import EXPERT

pytestmark = pytest.mark.usefixtures("compiled")

SHAPES = [(1, 9000), (2, 4097), (3, 4096), (5, 4095), (4100, 1), (3000, 3), (300, 320), (301, 257)]


@pytest.mark.usefixtures("vector_path")
@pytest.mark.parametrize("shape", [*SHAPES, (2100, 2051)])
@pytest.mark.parametrize("percent", [1, 7])
def test_every_kernel(shape, percent):
    arguments = (*shape, shape[0] * shape[1] * percent // 100)
    cell = (shape[0] // 2, shape[1] // 2)
    grid = fm.place_mines(*arguments, seed=1, opening=cell)
    board = oracles.board(grid)
    assert grid.sum() == arguments[2]
    assert np.array_equal(fm.generate_board(*arguments, seed=1, opening=cell), board)
    assert np.array_equal(fm.neighbor_counts(grid, workers=2), oracles.counts(grid))
    assert astuple(fm.board_stats(grid)) == oracles.stats(grid)
    for connectivity in (8, 4):
        opened = oracles.opened(grid, *cell, connectivity)
        assert np.array_equal(fm.flood_fill(grid, *cell, connectivity=connectivity), opened)
        game = fm.Game(*arguments, seed=1, first_click="opening", connectivity=connectivity)
        assert game.reveal(*cell) == opened.sum()
        assert np.array_equal(game.view, np.where(opened, board, fm.HIDDEN))


@pytest.mark.parametrize("workers", [2, 5, -1])
def test_workers_change_nothing(workers):
    arguments = {"seed": 1, "size": 15_000, "safe": (3, 3)}
    grids = fm.place_mines(*EXPERT, **arguments)
    boards = fm.make_board(grids)
    assert np.array_equal(grids[-1], fm.place_mines(*EXPERT, seed=1, index=14_999, safe=(3, 3)))
    assert np.array_equal(fm.place_mines(*EXPERT, **arguments, workers=workers), grids)
    assert np.array_equal(fm.generate_board(*EXPERT, **arguments, workers=workers), boards)
    assert np.array_equal(fm.make_board(grids, workers=workers), boards)
    assert fm.board_stats(grids, workers=workers) == fm.board_stats(grids)


@pytest.mark.parametrize(("size", "threads"), [(100, 0), (15_000, 1)])
def test_threads_start_only_for_enough_work(size, threads):
    with mock.patch("threading.Thread", wraps=threading.Thread) as thread:
        fm.generate_board(*EXPERT, size=size, workers=2)
    assert thread.call_count == threads


@pytest.mark.parametrize("shape", [(3000, 3000), (15_000, 16, 30)])
def test_a_worker_reports_a_bad_cell(shape):
    grid = np.zeros(shape, np.uint8)
    grid.flat[-1] = 2
    with pytest.raises(ValueError, match=rf"got 2 at cell \({shape[-2] - 1}, {shape[-1] - 1}\)"):
        fm.neighbor_counts(grid, workers=2)
