"""Batches of small boards, which share vector lanes, against the same boards one at a time."""

from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastmines as fm
import oracles
from fastmines._kernels.python import rng
from helpers import cells_of, grid_of, on_both, seeds

pytestmark = pytest.mark.usefixtures("compiled", "vector_path")

SIDES = st.integers(1, 15) | st.sampled_from([16, 30, 31, 32, 33, 64, 65])
WORD = 2**64


def assert_stats(grids):
    grids = grids.astype(np.uint8)
    found = fm.board_stats(grids)
    assert [*zip(found.bbbv, found.openings, found.islands, strict=True)] == [
        *map(oracles.stats, grids)
    ]


@settings(max_examples=300)
@given(SIDES, SIDES, seeds, st.integers(8, 70), st.booleans(), st.data())
def test_a_batch_is_its_boards(rows, cols, seed, size, at_the_end, data):
    rule = data.draw(st.sampled_from([None, "safe", "opening"]))
    options = {"seed": seed} | ({rule: data.draw(cells_of(rows, cols))} if rule else {})
    board = rows, cols, data.draw(st.integers(0, max(rows * cols - 9 * bool(rule), 0)))
    first = WORD - size if at_the_end else 5
    grids = np.array([fm.place_mines(*board, index=first + k, **options) for k in range(size)])
    options |= {"index": first, "size": size}

    assert np.array_equal(fm.place_mines(*board, **options), grids)
    assert np.array_equal(fm.generate_board(*board, **options), [*map(fm.make_board, grids)])
    alone, together = [*map(fm.board_stats, grids)], fm.board_stats(grids)
    sample = fm.sample_stats(*board, **options)
    for name in ("bbbv", "openings", "islands"):
        values = [getattr(each, name) for each in alone]
        assert getattr(together, name).tolist() == values
        assert np.array_equal(getattr(sample, name), np.bincount(values, minlength=rows * cols + 1))


@pytest.mark.parametrize("board", [(16, 30, 99), (32, 32, 700)])
def test_a_long_sample_is_its_boards(board):
    """It is long enough to meet groups that the lanes hand back, in doubt about a draw."""
    options = {"seed": 1, "size": 20_000, "opening": (3, 29)}
    bbbv = fm.board_stats(fm.place_mines(*board, **options)).bbbv
    expected = np.bincount(bbbv, minlength=board[0] * board[1] + 1)
    assert np.array_equal(fm.sample_stats(*board, **options).bbbv, expected)


@pytest.mark.parametrize("shape", [(1, 32), (19, 1), (9, 9), (17, 31), (32, 32), (64, 32)])
def test_statistics_against_scipy(shape):
    densities = np.linspace(0, 1, 40)[:, None, None] ** 3
    assert_stats(np.random.default_rng(1).random((40, *shape)) < densities)


def test_groups_that_nest_wind_or_fill_the_board():
    rings = np.maximum(*np.abs(np.mgrid[-32:32, -16:16]))
    comb = np.tile(grid_of("*.../*.../*.../*.../*.../*.../*.../...."), (8, 8))
    rows, cols = np.indices((64, 32))
    grids = [rings % step == 0 for step in (2, 4, 5, 6)] + [comb, comb[::-1]]
    grids += [(rows + sign * cols) % step == 0 for sign in (1, -1) for step in (2, 3, 6, 7)]
    assert_stats(np.array([*grids, (rows % 2) | (cols % 2), (rows % 4 == 2) | (cols % 4 == 2)]))


@pytest.mark.parametrize("cell", [0, 80, 81 * 7, 81 * 15, 81 * 16 - 1, 81 * 24 - 1, 81 * 25 - 1])
@pytest.mark.parametrize("value", [2, 128, 255])
def test_a_wrong_value_is_found_in_any_lane(cell, value):
    grids = np.zeros((25, 9, 9), np.uint8)
    grids.flat[cell] = value
    with pytest.raises(ValueError, match=f"got {value} .* of board {cell // 81}"):
        fm.board_stats(grids)


@pytest.mark.parametrize("function", [fm.place_mines, fm.generate_board])
@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (9, 9), (7, 32)])
def test_nothing_is_written_past_the_batch(function, shape):
    room = np.full((48, *shape), 7, np.uint8)
    function(*shape, 1, size=16, out=room[16:32])
    assert (room[:16] == 7).all()
    assert (room[32:] == 7).all()


def unmix(word):
    """The inverse of SplitMix64."""
    for shift, factor in ((31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1)):
        word = (word ^ (word >> shift) ^ (word >> 2 * shift)) * pow(factor, -1, WORD) % WORD
    return (word - 0x9E3779B97F4A7C15) % WORD


@pytest.mark.parametrize("lane", range(16))
def test_a_rejected_draw(lane):
    """Only one word in 10**12 is rejected here, so solve for a stream whose first word is 0."""
    a = 12345 + lane
    first = unmix(-(a + 1) % WORD) ^ a
    seed, index = unmix(first), unmix(a) ^ rng.splitmix64(first)
    assert next(rng.open_stream(seed, index)) == 0

    options = {"seed": seed, "index": index - 16 - lane, "size": 48}
    for function in (fm.place_mines, fm.generate_board):
        np.testing.assert_equal(*on_both(lambda f=function: f(9, 9, 10, **options)))
    compiled, twin = on_both(lambda: fm.sample_stats(9, 9, 10, **options))
    assert compiled == twin


@pytest.mark.parametrize("cols", [33, 40, 63, 64])
@pytest.mark.parametrize("rows", [1, 2, 17, 45, 64])
@pytest.mark.parametrize("density", [0.03, 0.15])
def test_rows_that_take_two_lanes(rows, cols, density):
    grids = (np.random.default_rng(cols).random((15, rows, cols)) < density).astype(np.uint8)
    alone = [astuple(fm.board_stats(grid)) for grid in grids]
    assert np.array_equal(np.transpose(astuple(fm.board_stats(grids))), alone)
    for cell in (0, 0, 0), (7, -1, -1), (9, 0, 32):
        wrong = grids.copy()
        wrong[cell] = 2
        with pytest.raises(ValueError, match="only 0 and 1"):
            fm.board_stats(wrong)
