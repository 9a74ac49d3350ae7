"""The compiled kernels against their twins."""

import inspect
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
from fastmines._kernels import cython, python
from helpers import cells_of, grids, indices, on_both, seeds, shapes

pytestmark = pytest.mark.usefixtures("vector_path")


def assert_same(function):
    np.testing.assert_equal(*on_both(function))


def test_names_and_signatures():
    assert cython.__all__ == python.__all__
    for name in cython.__all__:
        pairs = [(getattr(cython, name), getattr(python, name))]
        if inspect.isclass(pairs[0][1]):
            methods = [each for each, _ in inspect.getmembers(pairs[0][0], callable)]
            public = [method for method in methods if method[0] != "_"]
            pairs = [[getattr(kind, method) for kind in pairs[0]] for method in public]
        for ours, twin in pairs:
            assert [*inspect.signature(ours).parameters] == [*inspect.signature(twin).parameters]


@pytest.mark.parametrize("function", [fm.place_mines, fm.generate_board])
@given(shapes, seeds, indices, st.sampled_from([None, 2]), st.data())
def test_placement(function, shape, seed, index, size, data):
    keep = data.draw(
        st.dictionaries(st.sampled_from(["safe", "opening"]), cells_of(*shape), max_size=1)
    )
    mines = data.draw(st.integers(0, max(shape[0] * shape[1] - 9 * len(keep), 0)))
    assert_same(lambda: function(*shape, mines, seed=seed, index=index, size=size, **keep))


@pytest.mark.parametrize("cells", [2**14 - 1, 2**14, 2**14 + 1, 2**14 + 2])
@pytest.mark.parametrize("mines", [1, 127, 128, 129, 8192, 8193, 16_000])
def test_placement_where_the_draws_a_word_change(cells, mines):
    assert_same(lambda: fm.place_mines(1, cells, mines, seed=mines))


@given(grids(), st.sampled_from([8, 4]), st.data())
def test_count_fill_and_stats(grid, connectivity, data):
    cell = data.draw(cells_of(*grid.shape))
    assert_same(lambda: (fm.neighbor_counts(grid), fm.make_board(grid)))
    assert_same(lambda: fm.flood_fill(grid, *cell, connectivity=connectivity))
    assert_same(lambda: astuple(fm.board_stats(grid)))
    assert_same(lambda: astuple(fm.openings(grid)))


@given(shapes, seeds, st.sampled_from(["any", "safe", "opening"]), st.sampled_from([8, 4]))
def test_whole_games(shape, seed, first_click, connectivity):
    def play():
        rng = np.random.default_rng(seed)
        mines = rng.integers(max(shape[0] * shape[1] - 9, 0) // 5 + 1)
        game = fm.Game(*shape, mines, seed=seed, first_click=first_click, connectivity=connectivity)
        history = []
        for cell in rng.permutation(np.tile(np.argwhere(game.view), (2, 1)))[:400]:
            move = rng.choice(["reveal", "flag", "chord"], p=[0.6, 0.1, 0.3])
            if move == "reveal" and game.grid is not None and game.grid[*cell]:
                move = "flag" if rng.random() < 0.98 else move  # or most games would be short
            result = getattr(game, move)(*cell)
            history.append((result, game.status, game.mines_left, game.view.tobytes()))
            history.append(game.last_opened.tolist())
        return history, game.render(show_hidden=True)

    compiled, twin = on_both(play)
    assert compiled == twin
