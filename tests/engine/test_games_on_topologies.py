"""Games and batches on other topologies."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
import topology_oracles as oracles
from helpers import ROOT, seeds

pytestmark = pytest.mark.usefixtures("backend")

H, X = fm.HIDDEN, fm.HOLE


def stored_and_restored(thing):
    stored = pickle.dumps(thing)
    assert b"fastmines." not in stored
    return pickle.loads(stored)


@given(oracles.boards(120), seeds, st.sampled_from(["any", "safe", "opening"]))
def test_a_game_opens_what_a_search_does(board, seed, first_click):
    rows, cols, topology = board
    holes, rng = oracles.holes_of(topology, rows, cols), np.random.default_rng(seed)
    mines = max((~holes).sum() - 9, 0) // 7
    options = {"seed": seed, "topology": topology}
    game = stored_and_restored(fm.Game(rows, cols, mines, first_click=first_click, **options))
    assert game.topology == topology
    assert np.array_equal(game.view, np.where(holes, X, H))

    first = tuple(rng.choice(np.argwhere(~holes)))
    rule = {} if first_click == "any" else {first_click: first}
    grid = fm.place_mines(rows, cols, mines, **rule, **options)
    numbers, shown = np.where(grid, 9, oracles.counts(grid, topology)), np.zeros(grid.shape, bool)
    for cell in [first, *map(tuple, rng.permutation(np.argwhere(grid == 0)))]:
        if game.status != fm.Status.PLAYING:
            break
        new = ~shown & oracles.opened(grid, cell, topology) if not shown[cell] else shown & False
        assert game.reveal(*cell) == (new & (grid == 0)).sum()
        assert np.array_equal(game.last_opened, np.argwhere(new))
        shown |= new
        assert np.array_equal(game.view, np.where(shown, numbers, np.where(holes, X, H)))
        game = game.copy() if rng.random() < 0.9 else stored_and_restored(game)
    assert game.status == (fm.Status.LOST if grid[first] else fm.Status.WON)


def test_a_chord_reaches_round_a_torus():
    grid = np.zeros((4, 5), np.uint8)
    grid[3, 4] = grid[2, 0] = grid[1, 2] = grid[1, 3] = 1
    game = fm.Game.from_grid(grid, topology="torus")
    assert (game.reveal(0, 0), game.chord(0, 0), game.flag(3, 4)) == (1, 0, True)
    assert game.chord(0, 0) == 7
    assert game.last_opened.tolist() == [[0, 1], [0, 4], [1, 0], [1, 1], [1, 4], [3, 0], [3, 1]]
    assert repr(game).startswith("<Game 4x5 torus, 4 mines")


def test_a_view_brings_its_holes_and_no_move_changes_one():
    game = fm.Game.from_grid([[1, 0, 0, 0, 0]], view=[[H, H, X, H, H]])
    assert game.topology == fm.Topology(holes=[[0, 0, 1, 0, 0]])
    assert (game.reveal(0, 2), game.flag(0, 2), game.chord(0, 2)) == (0, False, 0)
    assert (game.reveal(0, 4), game.reveal(0, 1), game.status) == (2, 1, fm.Status.WON)
    assert (game.view.tolist(), game.mines_left) == ([[H, 1, X, 0, 0]], 1)
    assert fm.one_hot(game.view).sum(axis=0).tolist() == [[1, 1, 0, 1, 1]]
    assert repr(game).endswith("3 of 3 safe cells open>")


def test_a_view_must_fit_the_holes():
    with pytest.raises(ValueError, match="shows a hole, and the grid has a mine"):
        fm.Game.from_grid([[1, 0]], view=[[X, H]])
    with pytest.raises(ValueError, match=r"open cell in the hole at \(0, 1\)"):
        fm.Game.from_grid([[0, 0]], view=[[0, 0]], topology=fm.Topology(holes=[[0, 1]]))


@given(oracles.boards(40), st.sampled_from(["safe", "opening"]))
def test_the_most_mines_leave_room_for_every_first_click(board, first_click):
    rows, cols, topology = board
    degrees = oracles.touching(topology, rows, cols).sum(axis=1) * (first_click == "opening")
    most = (~oracles.holes_of(topology, rows, cols)).sum() - 1 - degrees.max()
    fm.Game(rows, cols, most, first_click=first_click, topology=topology)
    with pytest.raises(ValueError, match="mines must be from 0 to"):
        fm.Game(rows, cols, most + 1, first_click=first_click, topology=topology)


@given(oracles.boards(60), seeds)
def test_each_game_of_a_batch_is_a_game(board, seed):
    rows, cols, topology = board
    mines, rng = (~oracles.holes_of(topology, rows, cols)).sum() // 5, np.random.default_rng(seed)
    options = {"seed": seed, "topology": topology}
    batch, games = fm.GameBatch(3, rows, cols, mines, **options), {}
    for turn in range(12):
        actions = rng.integers(rows * cols, size=3)
        copy, step = batch.snapshot(), batch.step(actions)
        assert copy.step(actions) == step
        for k, index in enumerate(batch.indices.tolist()):
            game = games.setdefault(index, fm.Game(rows, cols, mines, index=index, **options))
            assert game.reveal(*divmod(actions[k], cols)) == step.opened[k]
            assert (game.view.tolist(), game.status) == (batch.view[k].tolist(), step.status[k])
        batch.reset(step.status != fm.Status.PLAYING)
        batch = batch.snapshot() if turn % 4 else stored_and_restored(batch)
    assert batch.topology == topology


def test_the_games_of_a_batch_may_have_their_own_holes():
    grids, views = [[[1, 0, 0, 0]], [[0, 0, 0, 1]]], [[[H, H, X, X]], [[H, X, H, H]]]
    batch = stored_and_restored(fm.GameBatch.from_grids(grids, views=views))
    assert batch.legal_moves().tolist() == [[1, 1, 0, 0], [1, 0, 1, 1]]
    assert batch.step([1, 0]).status.tolist() == [fm.Status.WON, fm.Status.PLAYING]
    batch.reset()
    assert batch.view.tolist() == views
    batch.reset([1], views=[[H, H, H, H]])
    assert batch.step([2, 0]).opened.tolist() == [0, 3]


def test_a_snapshot_of_another_shape_is_refused():
    with pytest.raises(ValueError, match="snapshot must be"):
        fm.GameBatch(2, 4, 4, 2, seed=1).restore(fm.GameBatch(2, 4, 4, 2, seed=1, topology="hex"))


def test_a_flat_game_keeps_its_stored_form():
    game, batch = fm.Game(4, 4, 2, topology=fm.Topology()), fm.GameBatch(2, 4, 4, 2)
    assert (game.__getstate__()["version"], batch.__getstate__()["version"]) == (1, 2)


def test_shaped_games_pickled_by_release_0_3_play_on():
    fresh, started, batch = pickle.loads((ROOT / "tests/golden/shapes_0.3.pickle").read_bytes())
    assert (
        batch.topology
        == fresh.topology
        == fm.Topology("hex", wrap=(False, True), holes=np.eye(4, 5))
    )
    fresh.reveal(0, 3)
    assert np.array_equal(batch.view[0], fresh.view)
    fresh.flag(3, 0)
    assert fresh.render() == started.render() == "/ - - 2 -\n - / - - -\n- - / - -\n F - - / -"
