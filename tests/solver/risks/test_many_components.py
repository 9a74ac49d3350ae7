"""The compiled solver's shortcuts on large boards, which must change no result."""

from math import comb

import numpy as np
import pytest
from scipy import stats

import fastmines as fm
from fastmines import solver
from helpers import on_both

pytestmark = pytest.mark.usefixtures("compiled")
H = fm.HIDDEN

# Its two clues share one mine, in 4 ways, or have one each, in 9. The last column is interior.
BLOCK = np.int8([[H] * 5, [H, 1, 1, H, H], [H] * 5])
GAPPED = np.int8([[H, 1, 1, H], [2, H, 1, H], [H, 4, H, H], [H, H, H, 1]])  # 4 mines or 6


def ways_by_doubles(blocks, mines):
    """For each number of blocks that hold two mines, how many layouts there are."""
    interior, spare = 3 * blocks, mines - blocks
    fewest = max(0, spare - interior)
    ways = {fewest: comb(blocks, fewest) * comb(interior, spare - fewest) * 9**fewest * 4**blocks}
    for k in range(fewest, min(blocks, spare)):
        gain, loss = 9 * (blocks - k) * (spare - k), 4 * (k + 1) * (interior - spare + k + 1)
        ways[k + 1] = ways[k] * gain // loss
    return ways


@pytest.mark.parametrize("mines", [4000, 4001, 4040, 8000, 15_000, 19_999, 20_000])
def test_thousands_of_components_against_exact_integers(mines):
    blocks, ways = 4000, ways_by_doubles(4000, mines)
    doubles = sum(k * n for k, n in ways.items()) / sum(ways.values())
    wing, shared = doubles / blocks / 3, (1 - doubles / blocks) / 4
    edge = [wing, shared, shared, wing, (mines - blocks - doubles) / (3 * blocks)]
    expected = np.tile([edge, np.where(BLOCK[1] < 0, edge, 0), edge], blocks)
    risks = solver.probabilities(np.tile(BLOCK, blocks), mines)
    np.testing.assert_allclose(risks, expected, rtol=0, atol=1e-13)
    assert np.array_equal(risks % 1 == 0, expected % 1 == 0)


def walled_blocks(*blocks):
    """Put 4x4 views side by side, each in a ring of flags that its numbers count too."""
    rings = [np.pad(block, 1, constant_values=fm.FLAG) for block in blocks]
    view = np.hstack(rings)
    return np.where(view < 0, view, view + fm.neighbor_counts(view == fm.FLAG))


@pytest.mark.parametrize("gapless", [0, 1, 2])
def test_components_that_skip_totals(gapless):
    other = np.int8([[H, H, H, 1], [H, 2, H, H], [H, H, 2, H], [1, H, H, H]])  # 2 to 4 mines
    view = walled_blocks(*[GAPPED] * 16, *[other] * gapless)
    fewest, most = solver.mine_range(view, trust_flags=True)

    def answer(mines):
        try:
            return solver.probabilities(view, mines, trust_flags=True)
        except ValueError:
            return np.full(view.shape, np.nan)

    totals = [fewest, fewest + 1, fewest + 2, fewest + 15, most - 1, most]
    compiled, twin = on_both(lambda: np.array([answer(mines) for mines in totals]))
    np.testing.assert_allclose(compiled, twin, rtol=0, atol=1e-12)
    assert np.array_equal(compiled % 1 == 0, twin % 1 == 0)


@pytest.mark.usefixtures("backend")
def test_of_many_scattered_totals_the_nearest_are_named():
    with pytest.raises(ValueError, match="only some totals from 192 to 208, such as 196 and 198;"):
        solver.probabilities(walled_blocks(*[GAPPED] * 8), 197, trust_flags=True)


def test_samples_of_many_components():
    blocks, mines, size = 40, 70, 3000
    view = np.tile(BLOCK, blocks)
    grids = solver.sample_grids(view, mines, size, seed=1)
    assert (grids.sum(axis=(1, 2)) == mines).all()
    assert (fm.make_board(grids)[:, view >= 0] == 1).all()
    assert np.abs(grids.mean(axis=0) - solver.probabilities(view, mines)).max() < 0.04
    ways = ways_by_doubles(blocks, mines)
    expected = np.array([size * n / sum(ways.values()) for n in ways.values()])
    seen = np.bincount(grids[:, :, ::5].sum(axis=(1, 2), dtype=int), minlength=len(ways))
    common = expected > 10
    assert stats.chisquare(seen[common], expected[common], sum_check=False).pvalue > 1e-3


def test_a_guess_among_many_components_is_the_twins():
    view = np.tile(BLOCK, 16)  # enough for the convolution tree
    view[0, 4], view[2, 39] = 1, 2
    compiled, twin = on_both(lambda: solver.best_move(view[:, :-1], 27))
    assert (compiled.row, compiled.col) == (twin.row, twin.col)


@pytest.mark.parametrize("index", range(3))
def test_logic_on_a_large_board_stops_where_whole_counts_do(index):
    grid = fm.place_mines(120, 120, 3300, seed=1, index=index, opening=(60, 60))
    board, view = fm.make_board(grid).view(np.int8), np.full(grid.shape, H, np.int8)
    view[::20, ::20] = np.where(board == 0, 0, H)[::20, ::20]
    last = solver.play(grid, views=view, max_guesses=0).views
    while (safe := (solver.probabilities(view, 3300) == 0) & (view < 0)).any():
        view[safe] = board[safe]
    assert np.array_equal(last, view)
    assert 0.3 < (view >= 0).mean() < 0.77
