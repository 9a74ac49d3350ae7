"""An array that was read from a game or a batch never changes."""

import pickle
import threading
import tracemalloc

import numpy as np
import pytest

import fastmines as fm

pytestmark = pytest.mark.usefixtures("backend")

WAYS_TO_KEEP = {
    "itself": lambda view: view,
    "a slice": lambda view: view[1:][:, ::2],
    "asarray": np.asarray,
    "a memoryview": memoryview,
    "an iterator": lambda view: view.flat,
}


@pytest.mark.parametrize("topology", ["plane", "hex"])
@pytest.mark.parametrize("keep", WAYS_TO_KEEP.values(), ids=WAYS_TO_KEEP)
def test_no_move_changes_a_view_that_was_read(keep, topology):
    grid = np.zeros((4, 6))
    grid[1, 0] = grid[3, 4] = 1
    game, kept, copies = fm.Game.from_grid(grid, topology=topology), [], []
    for move, cell in [("reveal", (2, 0)), ("flag", (1, 0)), ("chord", (2, 0)), ("reveal", (3, 4))]:
        kept.append(keep(game.view))
        copies.append(np.array(kept[-1]).copy())
        before = game.view.tobytes()
        getattr(game, move)(*cell)
        assert game.view.tobytes() != before or game.status == fm.Status.WON
    np.testing.assert_equal([np.array(each) for each in kept], copies)


@pytest.mark.parametrize("topology", ["plane", "torus"])
@pytest.mark.parametrize("name", ["view", "status", "indices", "mines"])
def test_nothing_changes_an_array_that_was_read_from_a_batch(name, topology):
    batch, unread = (fm.GameBatch(8, 4, 4, 9, seed=1, topology=topology) for _ in range(2))
    start, kept, copies = batch.snapshot(), [], []
    for change in [
        lambda games: games.step([0] * 8),
        lambda games: games.step([5] * 8),
        lambda games: games.reset(),
        lambda games: games.reset([1], grids=np.zeros((4, 4))),
        lambda games: games.step([3] * 8),
        lambda games: games.restore(start),
        lambda games: games.step([2] * 8),
    ]:
        kept.append(np.asarray(getattr(batch, name))[:])
        copies.append(kept[-1].copy())
        change(batch), change(unread)
        assert pickle.dumps(batch) == pickle.dumps(unread)
    np.testing.assert_equal(kept, copies)


@pytest.mark.parametrize("topology", ["plane", "hex"])
def test_reading_a_cell_between_moves_copies_nothing(topology):
    grid = np.zeros((300, 300), np.uint8)
    grid[1] = 1
    game = fm.Game.from_grid(grid, topology=topology)
    batch = fm.GameBatch.from_grids([grid], topology=topology)
    tracemalloc.start()
    try:
        for col in range(20):
            game.reveal(0, col), batch.step([col])
            assert game.view[0, col] == batch.view[0, 0, col] > 0
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < grid.size / 2


def test_a_view_read_during_a_move_on_another_thread_is_whole(backend):
    side = 1500 if backend == "cython" else 100
    game = fm.Game.from_grid(np.zeros((side, side), np.uint8))
    mover = threading.Thread(target=game.reveal, args=(0, 0))
    seen = [game.view]
    mover.start()
    while mover.is_alive():
        if (view := game.view) is not seen[-1]:
            seen.append(view)
    mover.join()
    assert all(view.min() == view.max() for view in seen)
    assert (seen[0].max(), game.view.min()) == (fm.HIDDEN, 0)
