import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
from helpers import cells_of, grid_of, grids

pytestmark = pytest.mark.usefixtures("backend")


def test_each_kind_of_move():
    game = fm.Game.from_grid(grid_of("*..../...../..*.*"))
    assert (game.last_opened.shape, game.last_opened.dtype) == ((0, 2), np.intp)
    for move, cell, expected in [
        (game.reveal, (0, 1), [[0, 1]]),
        (game.reveal, (0, 1), []),
        (game.reveal, (0, 4), [[0, 2], [0, 3], [0, 4], [1, 1], [1, 2], [1, 3], [1, 4]]),
        (game.flag, (1, 0), []),
        (game.chord, (0, 1), [[0, 0]]),  # the flag was wrong, and this is a mine
        (game.reveal, (2, 0), []),
    ]:
        move(*cell)
        assert game.last_opened.tolist() == expected


def test_only_a_move_changes_it():
    game = fm.Game.from_grid([[0, 0, 1, 0]])
    game.reveal(0, 0)
    game.last_opened[:] = 9
    with pytest.raises(IndexError):
        game.flag(1, 0)
    for other in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert other.last_opened.shape == (0, 2)
        other.reveal(0, 3)
        assert other.last_opened.tolist() == [[0, 3]]
    assert game.last_opened.tolist() == [[0, 0], [0, 1]]


def test_a_chord_that_fills_twice_lists_both_in_row_order():
    grid = np.zeros((41, 41), np.uint8)
    np.fill_diagonal(grid, 1)
    grid[20, 20] = 0
    game = fm.Game.from_grid(grid)
    game.reveal(20, 20), game.flag(19, 19), game.flag(21, 21)
    hidden = game.view < 0
    assert game.chord(20, 20) > 1400
    assert np.array_equal(game.last_opened, np.argwhere(hidden & (game.view >= 0)))


@given(grids(), st.sampled_from([8, 4]), st.data())
def test_it_is_the_difference_between_the_views(grid, connectivity, data):
    game = fm.Game.from_grid(grid, connectivity=connectivity)
    moves = st.tuples(st.sampled_from(["reveal", "flag", "chord"]), cells_of(*grid.shape))
    for name, cell in data.draw(st.lists(moves, min_size=3, max_size=8)):
        hidden = game.view < 0
        getattr(game, name)(*cell)
        assert np.array_equal(game.last_opened, np.argwhere(hidden & (game.view >= 0)))
