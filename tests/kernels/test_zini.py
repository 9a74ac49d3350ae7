import numpy as np
import pytest
from hypothesis import given, settings

import fastmines as fm
from click_oracles import greedy_clicks, symmetries
from helpers import EXPERT, grid_of, grids, on_both

DENSITIES = [0.02, 0.06, 0.12, 0.2, 0.3, 0.5, 0.8]


def random_grids(count, longest):
    rng = np.random.default_rng(count)
    for k in range(count):
        shape = rng.integers(1, longest, 2, endpoint=True)
        yield (rng.random(shape) < DENSITIES[k % len(DENSITIES)]).astype(np.uint8)


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    ("text", "clicks"),
    [("*", 0), ("**/**", 0), (".", 1), ("..../....", 1), (".*.", 2), (".../.*./...", 5)],
)
def test_small_boards(text, clicks):
    result = fm.zini(grid_of(text))
    assert (result, type(result)) == (clicks, int)


@pytest.mark.usefixtures("backend")
def test_it_is_the_best_greedy_game_of_the_eight_symmetries():
    grids = [*random_grids(7, 6), *(fm.place_mines(5, 6, 5, seed=seed) for seed in (14, 17))]
    played = [[greedy_clicks(each) for each in symmetries(grid)] for grid in grids]
    assert [fm.zini(grid) for grid in grids] == [min(clicks) for clicks in played]
    assert any(clicks[0] > min(clicks) for clicks in played)


@pytest.mark.usefixtures("compiled", "vector_path")
def test_it_agrees_with_ms_toollib():
    toollib = pytest.importorskip("ms_toollib")
    for grid in random_grids(140, 40):
        board = np.where(grid, -1, fm.neighbor_counts(grid).astype(int))
        assert fm.zini(grid) == min(toollib.cal_zini(each.tolist()) for each in symmetries(board))


@pytest.mark.unsanitized
@settings(max_examples=8)
@given(grids())
def test_the_twin_agrees(grid):
    ours, twins = on_both(lambda: fm.zini(grid))
    assert ours == twins <= fm.board_stats(grid).bbbv


@pytest.mark.usefixtures("compiled")
def test_boards_that_are_walled_apart_add_up():
    """The large one has a tree of three levels. Its tiles are alike, so one symmetry suits all."""
    tile = np.pad(fm.place_mines(*EXPERT, seed=1), 2, constant_values=1)
    assert fm.zini(np.tile(tile, (12, 10))) == 120 * fm.zini(tile)


@pytest.mark.usefixtures("compiled")
def test_a_huge_opening_needs_no_deep_stack():
    assert fm.zini(np.zeros((700, 700), np.uint8)) == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_is_its_boards_one_by_one(backend, workers):
    grids = fm.place_mines(*EXPERT, seed=2, size=400 if backend == "cython" else 2)
    clicks = fm.zini(grids, workers=workers)
    assert clicks.dtype == np.int64
    assert clicks.tolist() == [fm.zini(grid) for grid in grids]


@pytest.mark.usefixtures("backend")
def test_bad_arguments():
    with pytest.raises(ValueError, match=r"2 at cell \(0, 1\) of board 1"):
        fm.zini(np.array([[[0, 1]], [[0, 2]]], np.uint8))
    with pytest.raises(ValueError, match="workers"):
        fm.zini([[0]], workers=0)
