"""The solver uses the topology that an array carries, and its own arrays carry one."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from helpers import ROOT, from_numpy_2
from topology_positions import TINY, fitting_boards

pytestmark = pytest.mark.usefixtures("backend")
BOARDS = {name: TINY[name] for name in ("torus", "hex", "holes", "wrapped hex with holes")}
each_topology = pytest.mark.parametrize(("rows", "cols", "topology"), BOARDS.values(), ids=BOARDS)
ON_VIEWS = [
    partial(solver.probabilities, mines=2),
    solver.mine_range,
    partial(solver.best_move, mines=2),
    partial(solver.deductions, mines=2),
    partial(solver.explain, mines=2, row=3, col=3),
]
ON_ONE_VIEW = [
    partial(solver.judge, mines=2, row=3, col=3),
    partial(solver.win_chances, mines=2),
    partial(solver.sample_grids, mines=2, size=5, seed=1),
]
ON_GRIDS = [
    partial(solver.is_solvable, row=0, col=0),
    partial(solver.grade, row=0, col=0),
    partial(solver.play, strategy="safest"),
]


def begun(rows, cols, topology):
    """Return a game in which the first click has shown a number."""
    for seed in range(100):
        game = fm.Game(rows, cols, 2, seed=seed, topology=topology)
        if game.reveal(0, 0) == 1:
            return game
    raise AssertionError


@each_topology
def test_the_risks_of_a_bare_view_are_those_of_its_topology(rows, cols, topology):
    view = begun(rows, cols, topology).view
    expected = (fitting_boards(np.asarray(view), 2, topology) == fm.MINE).mean(axis=0)
    assert np.allclose(solver.probabilities(view, 2), expected)


@each_topology
def test_each_call_uses_its_arrays_topology_and_refuses_another(rows, cols, topology):
    game = begun(rows, cols, topology)
    grids = fm.place_mines(rows, cols, 2, seed=1, size=6, topology=topology)
    cases = [(call, game.view) for call in ON_ONE_VIEW]
    cases += [(call, each) for call in ON_VIEWS for each in (game.view, [game.view] * 2)]
    cases += [(call, each) for call in ON_GRIDS for each in (grids[0], grids, list(grids))]
    for call, cells in cases:
        expected = call(np.asarray(cells), topology=topology)
        np.testing.assert_equal(call(cells), expected)
        np.testing.assert_equal(call(cells, topology=topology), expected)
        with pytest.raises(ValueError, match="topology"):
            call(cells, topology=fm.Topology(wrap=(True, False)))


def arrays_from(rows, cols, topology):
    game, on = begun(rows, cols, topology), {"topology": topology}
    fresh, batch = fm.Game(rows, cols, 1, **on), fm.GameBatch(2, rows, cols, 1, **on)
    arrays = [solver.probabilities(each) for each in (game, fresh, batch)]
    arrays += [solver.win_chances(game), solver.win_chances(fresh)]
    arrays += [solver.probabilities(game.view, 2, out=np.empty((rows, cols)))]
    arrays += [solver.sample_grids(game, size=2), solver.play(game.grid, views=game.view).views]
    for size in (None, 2):
        grids = solver.no_guess_grid(rows, cols, 1, opening=(0, 0), seed=1, size=size, **on)
        made = solver.puzzle(rows, cols, 2, seed=1, size=size, **on)
        made, played = pickle.loads(pickle.dumps((made, solver.play(grids))))
        arrays += [grids, made.view, made.grid, played.views]
    return arrays


@each_topology
def test_each_array_of_cells_carries_the_topology(rows, cols, topology):
    assert {array.topology for array in arrays_from(rows, cols, topology)} == {topology}


@pytest.mark.parametrize("topology", [None, "plane", fm.Topology()])
def test_flat_arrays_stay_plain(topology):
    assert {type(array) for array in arrays_from(4, 4, topology)} == {np.ndarray}


def test_an_out_that_carries_a_topology_counts_as_one_of_the_calls_arrays():
    game = begun(*TINY["hex"])
    out = np.empty_like(risks := solver.probabilities(game))
    assert np.array_equal(solver.probabilities(game.view.tolist(), 2, out=out), risks)
    with pytest.raises(ValueError, match="topology"):
        solver.probabilities(fm.Game(4, 4, 2), out=out)


def test_samples_know_the_holes_that_a_plain_view_shows():
    grids = solver.sample_grids([[1, fm.HIDDEN, fm.HOLE, fm.HIDDEN]], 1, 2)
    assert grids.topology == fm.Topology(holes=[[0, 0, 1, 0]])


def test_play_takes_the_topology_from_its_views_too():
    game = begun(*TINY["hex"])
    assert solver.play(np.asarray(game.grid), views=game.view).topology == game.topology
    with pytest.raises(ValueError, match="topology"):
        solver.play(fm.TopologyArray(game.grid, "torus"), views=game)


@each_topology
@pytest.mark.parametrize("batched", [False, True])
def test_a_strategy_may_solve_on_a_thread_or_be_called_later(rows, cols, topology, batched):
    seen, safest = [], partial(solver.best_move, strategy="safest")

    def strategy(view, mines):
        seen.append((view, mines, pool.submit(safest, view, mines).result()))
        return seen[-1][2]

    grids = fm.place_mines(rows, cols, 3, seed=1, size=4, safe=(0, 0), topology=topology)
    with ThreadPoolExecutor(1) as pool:
        own = {"strategy": strategy, "batched": batched}
        rate = solver.win_rate(rows, cols, 3, 4, seed=1, topology=topology, **own)
        played = solver.play(grids, start=(0, 0), **own)
    expected = solver.play(grids, start=(0, 0), strategy="safest")
    assert (rate.wins, played.won.tolist()) == (expected.won.sum(), expected.won.tolist())
    assert {view.topology for view, _, _ in seen} == {played.views.topology} == {topology}
    for view, mines, move in seen:
        assert safest(view, mines) == move == safest(np.asarray(view), mines, topology=topology)


def test_a_view_that_nothing_fits_is_told_which_topology_was_assumed():
    view = fm.TopologyArray([[1, 0, 0, fm.HIDDEN]], fm.Topology(wrap=(False, True)))
    with pytest.raises(ValueError, match=r"no layout .*\(topology: plane\)"):
        solver.probabilities(np.asarray(view), 1)
    with pytest.raises(ValueError, match=r"no layout .*\(topology: Topology\(wrap="):
        solver.mine_range(view)


@each_topology
def test_fewest_clicks_refuses_a_grid_that_is_not_flat(rows, cols, topology):
    with pytest.raises(ValueError, match="only for flat boards"):
        solver.fewest_clicks(fm.place_mines(rows, cols, 2, topology=topology))


@from_numpy_2
def test_results_that_were_stored_with_plain_arrays_open_with_their_topology():
    made, played = pickle.loads((ROOT / "tests/golden/solver_results_0.3.pickle").read_bytes())
    assert made == solver.puzzle(5, 5, 6, seed=1, topology="torus")
    assert played == solver.play(made.grid, strategy="safest")
    assert made.view.topology == played.views.topology == fm.Topology(wrap=True)
    assert np.array_equal(solver.probabilities(made.view, 6), made.grid)
