"""A resampled game looks the same, and knows nothing of the real mines."""

from collections import Counter

import numpy as np
import pytest
import scipy.stats

import fastmines as fm
from fastmines import solver
from topology_positions import TINY, fitting_boards

pytestmark = pytest.mark.usefixtures("backend")


@pytest.mark.parametrize("name", ["torus", "hex", "wrapped hex with holes"])
def test_every_layout_that_fits_is_as_likely(name):
    rows, cols, topology = TINY[name]
    game = fm.Game.from_grid(
        np.isin(np.arange(rows * cols), [2, 9]).reshape(rows, cols), topology=topology
    )
    game.flag(3, 3), game.reveal(1, 2)
    fits = fitting_boards(np.asarray(game.view), 2, topology) == fm.MINE
    assert len(fits) > 3
    rng, before = np.random.default_rng(1), game.to_json()
    others = [solver.resample(game, seed=rng) for _ in range(12 * len(fits))]
    counts = Counter(other.grid.tobytes() for other in others)
    assert counts.keys() == {grid.tobytes() for grid in fits}
    assert scipy.stats.chisquare(list(counts.values())).pvalue > 1e-3
    assert np.array_equal(others[0].view, game.view)
    assert (others[0].topology, others[0].moves, others[0].seed) == (topology, (), None)
    assert game.to_json() == before


def test_it_depends_only_on_the_view_and_the_seed():
    view = [[-1, 1, -1, -1, -1, -1]]
    games = [
        fm.Game.from_grid([row], view=view) for row in ([1, 0, 0, 1, 0, 0], [0, 0, 1, 0, 0, 1])
    ]
    for seed in range(5):
        assert len({solver.resample(game, seed=seed).to_json() for game in games}) == 1


def test_it_keeps_the_connectivity():
    game = fm.Game.from_grid([[0, 0], [0, 0]], view=[[-1, -2], [-2, -1]], connectivity=4)
    assert solver.resample(game).reveal(0, 0) == 1


def test_before_the_first_click_it_keeps_the_rule_and_the_flags_but_not_the_seed():
    game = fm.Game(9, 9, 50, seed=1, first_click="opening", topology="hex")
    game.flag(0, 0)
    other, again = solver.resample(game, seed=1), solver.resample(game, seed=1)
    assert (other.grid, other.mines_left, other.moves) == (None, 49, ())
    for each in game, other, again:
        each.reveal(4, 4)
    assert (other.view[4, 4], other.view[0, 0], other.topology) == (0, fm.FLAG, game.topology)
    assert np.array_equal(other.grid, again.grid)
    assert not np.array_equal(other.grid, game.grid)
    assert fm.Game.from_json(other.to_json()).undo() == ("reveal", 4, 4)


def test_a_won_game_stays_won_and_a_lost_one_is_refused():
    assert solver.resample(fm.Game.from_grid([[1, 0]], view=[[-1, 1]])).status == fm.Status.WON
    with pytest.raises(ValueError, match="lost game"):
        solver.resample(fm.Game.from_grid([[1, 0]], view=[[9, -1]]))
    with pytest.raises(TypeError, match="sample_grids"):
        solver.resample([[-1, 1]])
