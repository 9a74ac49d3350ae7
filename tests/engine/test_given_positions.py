"""Games and batches on the user's own grids and views."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
import oracles
from fastmines._kernels import using
from helpers import cells_of, grid_of, grids

pytestmark = pytest.mark.usefixtures("backend")

H, F = fm.HIDDEN, fm.FLAG


def some_view(grid, rng, flags=0.0):
    """Any cells may be open, so zeros have not spread, and flags may be wrong."""
    covered = np.where(rng.random(grid.shape) < flags, F, H)
    return np.where((rng.random(grid.shape) < 0.4) & (grid == 0), oracles.board(grid), covered)


def mixed_grids(size, seed=0):
    rng = np.random.default_rng(seed)
    return (rng.random((size, 5, 7)) < rng.random((size, 1, 1)) / 3).astype(np.uint8)


@given(grids(), st.data())
def test_a_game_carried_on_from_its_view_is_the_same_game(grid, data):
    game, moves = fm.Game.from_grid(grid), st.sampled_from(["reveal", "flag", "chord"])
    for _ in range(6):
        twin = fm.Game.from_grid(grid, view=game.view)
        assert (twin.status, twin.mines_left) == (game.status, game.mines_left)
        move, cell = data.draw(moves), data.draw(cells_of(*grid.shape))
        assert getattr(twin, move)(*cell) == getattr(game, move)(*cell)
        assert np.array_equal(twin.view, game.view)
        assert np.array_equal(twin.grid, game.grid)


@given(grids(), st.integers(0, 99))
def test_any_view_that_fits_can_be_played_to_a_win(grid, seed):
    view = some_view(grid, np.random.default_rng(seed), flags=0.2)
    game = pickle.loads(pickle.dumps(fm.Game.from_grid(grid, view=view)))
    assert np.array_equal(game.view, view)
    opened = 0
    for cell in np.argwhere((grid == 0) & (view < 0)):
        assert (game.status == fm.Status.PLAYING) == ((game.view < 0) & (grid == 0)).any()
        if game.view[*cell] == F:
            game.flag(*cell)
        opened += game.reveal(*cell)
    assert (game.status, opened) == (fm.Status.WON, np.count_nonzero((grid == 0) & (view < 0)))


def test_a_zero_that_has_not_spread_spreads_by_a_chord():
    game = fm.Game.from_grid(grid_of("....*"), view=[[0, H, H, H, H]])
    assert (game.reveal(0, 0), game.chord(0, 0), game.status) == (0, 3, fm.Status.WON)


@pytest.mark.parametrize(
    ("view", "message"),
    [
        ([[H, H, H], [H, 2, H]], r"cell \(1, 1\).* shows 2, and the grid has 1"),
        ([[H, H, 1], [H, H, H]], r"cell \(0, 2\).* shows 1, and the grid has a mine"),
        ([[9, H, H], [H, H, H]], r"cell \(0, 0\).* shows a mine, and the grid has 0"),
        ([[H, H, H], [H, H, 10]], r"10 at cell \(1, 2\)"),
        ([[H, H], [H, H]], "must have shape"),
    ],
)
def test_a_view_that_does_not_fit_is_refused_by_its_cell(view, message):
    grid = grid_of("..*/...")
    with pytest.raises(ValueError, match=message):
        fm.Game.from_grid(grid, view=view)
    with pytest.raises(ValueError, match=message):
        fm.GameBatch.from_grids([grid, grid], views=view)


def test_a_misfit_in_a_batch_names_its_board():
    with pytest.raises(ValueError, match=r"cell \(0, 1\) of board 2"):
        fm.GameBatch.from_grids([[[1, 0]], [[1, 0]], [[0, 0]]], views=[[H, 1]])


def test_the_callers_arrays_are_copied():
    pool, views = mixed_grids(3), np.full((3, 5, 7), H, np.int8)
    game, batch = (
        fm.Game.from_grid(pool[0], view=views[0]),
        fm.GameBatch.from_grids(pool, views=views),
    )
    game.reveal(0, 0), batch.step([0] * 3)
    assert (views == H).all()
    pool[:], batch.grids[:] = 1, 1
    assert np.array_equal(batch.grids, mixed_grids(3))
    assert np.array_equal(game.grid, mixed_grids(3)[0])


@pytest.mark.parametrize("connectivity", [8, 4])
def test_each_game_of_a_batch_is_a_game_from_its_grid(connectivity):
    pool, rng = mixed_grids(12), np.random.default_rng(1)
    views = np.array([some_view(grid, rng) for grid in pool])
    batch = fm.GameBatch.from_grids(pool, views=views, connectivity=connectivity)
    alone = [
        fm.Game.from_grid(grid, view=view, connectivity=connectivity)
        for grid, view in zip(pool, views, strict=True)
    ]
    assert batch.seed is None
    assert batch.mines.tolist() == pool.sum(axis=(1, 2)).tolist()
    assert len(set(batch.mines)) > 3
    for turn in range(60):
        actions = rng.integers(35, size=12)
        step = batch.step(actions)
        for k, game in enumerate(alone):
            assert game.reveal(*divmod(actions[k], 7)) == step.opened[k]
            assert game.status == step.status[k]
            assert np.array_equal(game.view, batch.view[k])
        ended = np.flatnonzero(step.status != fm.Status.PLAYING)[::-1]
        if turn % 2:
            pool[ended] = mixed_grids(len(ended), turn)
            batch.reset(ended, grids=pool[ended])
        else:
            batch.reset(ended)
        for k in ended:
            alone[k] = fm.Game.from_grid(pool[k], connectivity=connectivity)
        assert np.array_equal(batch.grids, pool)
    assert batch.indices.tolist() == [*range(12)]


def test_views_may_be_won_lost_or_flagged():
    views = [[[0, 1, H]], [[H, H, 9]], [[F, 1, F]]]
    batch = fm.GameBatch.from_grids([grid_of("..*")] * 3, views=views)
    assert batch.status.tolist() == [fm.Status.WON, fm.Status.LOST, fm.Status.PLAYING]
    assert batch.view[2].tolist() == [[H, 1, H]]
    assert batch.step([0, 0, 0]).opened.tolist() == [0, 0, 1]


def test_a_random_batch_can_take_grids_for_some_games():
    batch, plain = (fm.GameBatch(3, 5, 7, 4, seed=1) for _ in range(2))
    assert not batch.grids.any()
    batch.reset([False, True, False], grids=mixed_grids(1)[0])
    for _ in range(2):
        batch.step([0] * 3), plain.step([0] * 3)
        assert np.array_equal(batch.grids[::2], plain.grids[::2])
        assert np.array_equal(
            plain.grids[0], fm.place_mines(5, 7, 4, seed=1, safe=(0, 0), index=plain.indices[0])
        )
        batch.reset(), plain.reset()
        assert np.array_equal(
            batch.grids, [0 * batch.grids[0], mixed_grids(1)[0], 0 * batch.grids[0]]
        )
    assert batch.indices.tolist() == [6, 1, 8]
    assert batch.mines.tolist() == [4, mixed_grids(1).sum(), 4]


def test_one_view_restarts_rollouts_on_the_same_grids():
    batch = fm.GameBatch.from_grids([grid_of("*..."), grid_of("..*.")], views=[[H, 1, H, H]])
    start = pickle.dumps(batch)
    batch.step([0, 0])
    batch.reset(views=[[H, 1, H, H]])
    assert pickle.dumps(batch) == start
    assert "from grids" in repr(batch)


@pytest.mark.parametrize(
    ("which", "arguments", "message"),
    [
        ([0, 0], {"grids": np.zeros((2, 2, 2))}, "each game once"),
        ([0, 2], {"grids": np.zeros((3, 2, 2))}, r"grids must have shape \(2, 2, 2\)"),
        (None, {"grids": np.zeros((2, 3))}, "grids must have shape"),
        ([1, 2], {"grids": [[[0, 0]] * 2, [[0, 2]] * 2]}, "only 0 and 1"),
        ([1, 2], {"grids": np.zeros((2, 2)), "views": np.ones((2, 2))}, "does not fit"),
        ([], {"grids": np.zeros((1, 2, 2))}, "chooses no game"),
        ([1], {"views": np.full((2, 2), H)}, "views need grids"),
    ],
)
def test_a_refused_load_changes_no_game(which, arguments, message):
    batch = fm.GameBatch(3, 2, 2, 1, seed=1)
    batch.step([0, 1, 2])
    before = pickle.dumps(batch)
    with pytest.raises(ValueError, match=message):
        batch.reset(which, **arguments)
    assert pickle.dumps(batch) == before


@pytest.mark.parametrize("which", [[0, 0, 1], np.array([0, 2, 0]), np.int8([0, 2, 1]), [2, 2]])
def test_integers_that_may_be_meant_as_a_mask_are_refused(which):
    batch = fm.GameBatch(3, 2, 2, 1, seed=1)
    with pytest.raises(ValueError, match="for a bool mask"):
        batch.reset(which)
    batch.reset([1, 0])
    assert batch.indices.tolist() == [3, 4, 2]


@pytest.mark.parametrize("reader", ["cython", "python"])
@pytest.mark.parametrize("mixed", [False, True])
def test_snapshots_and_pickles_keep_the_grids(reader, mixed):
    def play(batch):
        steps = [batch.step(np.arange(6) * 5 + k).opened for k in range(3)]
        batch.reset()
        return steps, batch.step([34] * 6).status, batch.grids, batch.mines.copy()

    batch = fm.GameBatch(6, 5, 7, 4, seed=1) if mixed else fm.GameBatch.from_grids(mixed_grids(6))
    batch.step([17] * 6)
    batch.reset([1, 4], grids=mixed_grids(2, seed=5))
    snapshot, stored = batch.snapshot(), pickle.dumps(batch)
    future = play(batch)
    batch.reset(grids=mixed_grids(6, seed=9))
    batch.restore(snapshot)
    np.testing.assert_equal(play(batch), future)
    with using(reader):
        np.testing.assert_equal(play(pickle.loads(stored)), future)


def test_one_hot():
    views = np.random.default_rng(1).integers(F, fm.MINE + 1, (3, 5, 9))
    expected = np.moveaxis(np.eye(11, dtype=np.uint8)[np.maximum(views, H)], -1, 1)
    out = np.full(expected.shape, 7, np.uint8)
    assert fm.one_hot(views, out=out) is out
    assert np.array_equal(out, expected)
    assert np.array_equal(fm.one_hot(views[0].tolist()), expected[0])
    with pytest.raises(ValueError, match=r"out must have shape \(11, 5, 9\)"):
        fm.one_hot(views[0], out=out)
    with pytest.raises(ValueError, match="from -3 to 9"):
        fm.one_hot([[10]])
