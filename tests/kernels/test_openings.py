import pickle
from dataclasses import FrozenInstanceError, astuple

import numpy as np
import pytest
from hypothesis import given

import fastmines as fm
import oracles
from helpers import digits, grid_of, grids

on_each_backend = pytest.mark.usefixtures("backend")


@on_each_backend
@pytest.mark.parametrize(
    ("grid", "labels", "zeros", "cells", "spans"),
    [
        ("*", "0", [], [], []),
        (".", "1", [1], [1], [[True, True]]),
        ("..*...", "100022", [1, 2], [2, 3], [[True, False]] * 2),
        ("././*/./.", "1/0/0/0/2", [1, 1], [2, 2], [[False, True]] * 2),
        ("..*/.../*..", "100/000/002", [1, 1], [4, 4], [[False, False]] * 2),  # both open (1, 1)
    ],
)
def test_known_boards(grid, labels, zeros, cells, spans):
    found = fm.openings(grid_of(grid).tolist())
    assert digits(found.labels) == labels
    assert [each.tolist() for each in astuple(found)[1:]] == [zeros, cells, spans]
    assert [each.dtype for each in astuple(found)] == [np.int32, np.int64, np.int64, np.bool_]
    assert found.spans.shape == (len(zeros), 2)


@on_each_backend
@given(grids())
def test_against_scipy(grid):
    np.testing.assert_equal(astuple(fm.openings(grid)), oracles.openings(grid))


@pytest.mark.usefixtures("compiled", "vector_path")
@pytest.mark.parametrize("shape", [(200, 333), (3, 9000), (9000, 3), (9000, 1), (128, 128)])
@pytest.mark.parametrize("density", [0.02, 0.1, 0.2])
def test_larger_boards_against_scipy(shape, density):
    grid = (np.random.default_rng(1).random(shape) < density).view(np.uint8)
    np.testing.assert_equal(astuple(fm.openings(grid)), oracles.openings(grid))


@pytest.mark.usefixtures("compiled")
def test_a_board_that_takes_several_polls():
    grid = fm.place_mines(2100, 2101, 200_000, seed=1)
    np.testing.assert_equal(astuple(fm.openings(grid)), oracles.openings(grid))


@on_each_backend
def test_cells_is_what_a_click_opens():
    grid = fm.place_mines(16, 30, 60, seed=1)
    found = fm.openings(grid)
    clicks = [np.argwhere(found.labels == k + 1)[-1] for k in range(fm.board_stats(grid).openings)]
    assert found.cells.tolist() == [fm.flood_fill(grid, *click).sum() for click in clicks]


@on_each_backend
def test_a_batch_and_a_board_are_refused():
    with pytest.raises(ValueError, match=r"\(2, 3, 3\)"):
        fm.openings(np.zeros((2, 3, 3), np.uint8))
    with pytest.raises(ValueError, match="0 and 1"):
        fm.openings(fm.generate_board(9, 9, 10, seed=1))


@on_each_backend
def test_the_result_is_frozen_and_pickles_by_public_names():
    found = fm.openings([[0, 0, 1]])
    assert pickle.loads(pickle.dumps(found)) == found != fm.openings([[1, 0, 0]])
    assert b"fastmines." not in pickle.dumps(found)
    with pytest.raises(FrozenInstanceError):
        found.zeros = 0
