"""Risks, moves, samples and win chances on boards that are not flat."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

import fastmines as fm
import topology_oracles
from brute_force import most_wins, wins_after
from fastmines import solver
from helpers import EXPERT, on_both, stuck_views
from topology_positions import HOLES, TINY, all_boards, fitting_boards, positions

both = pytest.mark.usefixtures("backend")
compiled = pytest.mark.usefixtures("compiled")
each_topology = pytest.mark.parametrize(("rows", "cols", "topology"), TINY.values(), ids=TINY)
few = settings(max_examples=12)
H = fm.HIDDEN
CALLS = {
    "probabilities": solver.probabilities,
    "best_move": solver.best_move,
    "win_chances": solver.win_chances,
    "sample_grids": partial(solver.sample_grids, size=3, seed=1),
    "mine_range": lambda view, *_, **options: solver.mine_range(view, **options),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


@both
@each_topology
@few
@given(st.data(), st.booleans())
def test_risks_are_the_shares_of_all_layouts(rows, cols, topology, data, trust_flags):
    view, mines = data.draw(positions(rows, cols, topology))
    grids = fitting_boards(view, mines, topology) == fm.MINE
    if trust_flags:
        grids = grids[grids[:, view == fm.FLAG].all(axis=1)]
    solve = partial(solver.probabilities, mines=mines, topology=topology, trust_flags=trust_flags)
    if len(grids) == 0:
        with pytest.raises(ValueError, match="fit"):
            solve(view)
        return
    risks, expected = solve(view), grids.mean(axis=0)
    np.testing.assert_allclose(risks, expected, rtol=0, atol=1e-13)
    assert np.array_equal(risks % 1 == 0, expected % 1 == 0)
    assert np.array_equal(solve([view, view], workers=2), [risks, risks])


@both
@each_topology
@few
@given(st.data(), st.integers(0, 14), st.integers(0, 4))
def test_an_altered_view_has_the_totals_that_fit(rows, cols, topology, data, cell, number):
    view, _ = data.draw(positions(rows, cols, topology))
    assume(view.flat[cell] != fm.HOLE)
    view.flat[cell] = number
    hidden = np.flatnonzero((view == H) | (view == fm.FLAG))
    grids = (np.arange(2 ** len(hidden))[:, None] >> np.arange(len(hidden))) & 1
    touches = topology_oracles.touching(topology, rows, cols)[hidden][:, view.ravel() >= 0]
    grids = grids[(grids @ touches == view[view >= 0]).all(axis=1)]
    if len(grids):
        totals = grids.sum(axis=1)
        assert solver.mine_range(view, topology=topology) == (totals.min(), totals.max())
        risks = solver.probabilities(view, None, topology=topology)
        np.testing.assert_allclose(risks.flat[hidden], grids.mean(axis=0), rtol=0, atol=1e-13)
    else:
        with pytest.raises(ValueError, match=r"whatever the total: the \d at"):
            solver.probabilities(view, 3, topology=topology)


@both
@each_topology
@few
@given(st.data())
def test_moves_and_win_chances_are_those_of_exhaustive_play(rows, cols, topology, data):
    view, mines = data.draw(positions(rows, cols, topology))
    fitting = fitting_boards(view, mines, topology)
    assume(1 < len(fitting) < 40)
    boards = frozenset(map(tuple, fitting.reshape(len(fitting), -1).tolist()))
    is_hidden = (view == H) | (view == fm.FLAG)
    wins = np.where(is_hidden.flat, [wins_after(boards, k) for k in range(view.size)], np.nan)
    chances = solver.win_chances(view, mines, topology=topology)
    np.testing.assert_allclose(chances.ravel(), wins / len(boards))
    view[is_hidden] = H  # A flagged cell is never the move.
    best = solver.best_move(view, mines, topology=topology)
    assert wins[best.row * cols + best.col] == most_wins(boards)
    safest = solver.best_move(view, mines, topology=topology, strategy="safest")
    risks = np.where(is_hidden, (fitting == fm.MINE).mean(axis=0), 1)
    assert risks[safest.row, safest.col] == risks.min()
    if risks.min() > 0:  # Any of several safe cells will do.
        assert safest.row * cols + safest.col == risks.argmin()


@both
@each_topology
def test_samples_are_uniform_over_the_layouts_that_fit(rows, cols, topology):
    board = all_boards(rows, cols, topology, 2)[-1]
    view = np.where(board == fm.HOLE, board, H)
    view[0, 0] = 1
    fitting = (fitting_boards(view, 2, topology) == fm.MINE).astype(np.uint8)
    drawn = solver.sample_grids(view, 2, 1500, topology=topology, seed=1)
    grids, counts = np.unique(drawn, axis=0, return_counts=True)
    assert np.array_equal(grids, np.unique(fitting, axis=0))
    assert stats.chisquare(counts).pvalue > 1e-4


@given(topology_oracles.grids(most_cells=40), st.integers(0, 99))
def test_the_backends_agree_on_any_topology(drawn, seed):
    grid, topology = drawn
    is_open = (np.random.default_rng(seed).random(grid.shape) < 0.5) & (grid == 0)
    is_open &= ~topology_oracles.holes_of(topology, *grid.shape)
    view, mines = np.where(is_open, topology_oracles.counts(grid, topology), H), grid.sum()
    risks, twins = on_both(lambda: solver.probabilities(view, mines, topology=topology))
    np.testing.assert_allclose(risks, twins, rtol=0, atol=1e-12)
    assert np.all(risks[grid == 1] > 0)


@compiled
def test_turning_a_torus_turns_its_risks():
    grids = fm.place_mines(*EXPERT, seed=1, size=20, opening=(0, 0), topology="torus")
    views = solver.play(grids, start=(0, 0), max_guesses=0, topology="torus").views
    risks = solver.probabilities(views, 99, topology="torus")
    turned = solver.probabilities(np.roll(views, (7, 11), (1, 2)), 99, topology="torus")
    np.testing.assert_allclose(turned, np.roll(risks, (7, 11), (1, 2)), rtol=0, atol=1e-12)


@both
def test_a_view_padded_with_holes_is_the_small_view():
    views = stuck_views(7, 8, 14, 8)
    padded = np.pad(views, ((0, 0), (2, 1), (1, 3)), constant_values=fm.HOLE)
    risks = np.pad(solver.probabilities(views, 14), ((0, 0), (2, 1), (1, 3)))
    np.testing.assert_allclose(solver.probabilities(padded, 14), risks, rtol=0, atol=1e-13)
    small, large = solver.best_move(views, 14), solver.best_move(padded, 14)
    assert np.array_equal([large.row - 2, large.col - 1], [small.row, small.col])


@both
def test_each_view_of_a_batch_has_its_own_holes():
    views = [[[1, H, fm.HOLE, H]], [[1, fm.HOLE, H, H]]]
    risks = solver.probabilities(views, 1, topology=fm.Topology(wrap=(False, True)))
    assert risks.tolist() == [[[0, 0.5, 0, 0.5]], [[0, 0, 0, 1]]]


def begun(topology):
    """Return a game whose first click showed a 1, which means something else on a flat board."""
    grid = np.zeros((4, 5), np.uint8)
    grid[1, 0] = grid[2, 2] = 1
    game = fm.Game.from_grid(grid, topology=topology)
    game.reveal(0, 0)
    return game


@both
@each_call
@pytest.mark.parametrize("topology", ["torus", "hex", fm.Topology(holes=HOLES)])
def test_a_game_brings_its_view_mines_and_topology(call, topology):
    game = begun(topology)
    expected = repr(call(game.view, 2, topology=topology))
    assert repr(call(game)) == repr(call(game, 2, topology=topology)) == expected
    hidden = np.maximum(np.asarray(game.view), H)
    assert repr(call(hidden, 2, topology=topology)) == expected != repr(call(hidden, 2))


@both
def test_a_batch_and_a_position_do_too():
    batch = fm.GameBatch(3, 6, 6, 7, seed=1, topology="hex")
    batch.step([0, 9, 35])
    risks = solver.probabilities(batch.view, 7, topology="hex")
    assert np.array_equal(solver.probabilities(batch), risks)
    assert solver.best_move(batch) == solver.best_move(batch.view, 7, topology="hex")
    position = fm.Position(np.int8([[H, 1, H, fm.HOLE, H, H]]), 1)
    assert solver.probabilities(position).tolist() == [[0.5, 0, 0.5, 0, 0, 0]]
    assert solver.probabilities(position, None).tolist() == [[0.5, 0, 0.5, 0, 0.5, 0.5]]


@both
@each_call
@pytest.mark.parametrize(
    ("view", "topology", "error", "message"),
    [
        (partial(begun, "torus"), "plane", ValueError, "left out or be the Game's"),
        (partial(begun, "plane"), "hex", ValueError, "left out or be the Game's"),
        (partial(begun, "plane"), fm.Topology(holes=HOLES), ValueError, "left out"),
        (lambda: [[H, H, H]] * 2, "torus", ValueError, "too small"),
        (lambda: [[H] * 4] * 3, fm.Topology("hex", wrap=True), ValueError, "even"),
        (lambda: [[H] * 4] * 5, fm.Topology(holes=HOLES), ValueError, "board's shape"),
        (lambda: np.where(HOLES, 0, H), fm.Topology(holes=HOLES), ValueError, r"hole at \(0, 3\)"),
        (lambda: [[1, fm.HOLE, H, H]], None, ValueError, "0 hidden neighbours"),
        (lambda: [[H, H]], "sphere", ValueError, "topology"),
        (lambda: [[H, H]], True, TypeError, "topology"),
    ],
)
def test_a_topology_that_does_not_suit_is_refused(call, view, topology, error, message):
    with pytest.raises(error, match=message):
        call(view(), 2, topology=topology)


@both
def test_a_count_is_needed_and_must_suit():
    with pytest.raises(TypeError, match="mines must be given"):
        solver.probabilities([[H, H]])
    with pytest.raises(ValueError, match="the Game's 2, got 3"):
        solver.best_move(begun("hex"), 3)
    with pytest.raises(TypeError, match="size=9"):
        solver.sample_grids(begun("hex"), 100)
    with pytest.raises(ValueError, match="mines=2 does not fit"):
        solver.probabilities([[H, fm.HOLE]], 2)


@compiled
def test_threads_on_different_topologies_share_no_table():
    games = [begun(topology) for topology in ("plane", "torus", "hex")] * 100

    def answers(game):
        return solver.probabilities(game).tolist(), solver.best_move(game)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answers, games)) == list(map(answers, games[:3])) * 100
