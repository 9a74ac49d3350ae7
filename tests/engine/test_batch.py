import pickle

import numpy as np
import pytest

import fastmines as fm
from fastmines._kernels import using
from helpers import on_both

both = pytest.mark.usefixtures("backend")


def play(batch, steps, seed=0):
    rng, history = np.random.default_rng(seed), []
    for _ in range(steps):
        step = batch.step(rng.integers(batch.view[0].size, size=len(batch)))
        history.append((step.opened, step.status, batch.view.copy(), batch.indices.copy()))
        batch.reset(step.status != fm.Status.PLAYING)
    return history


@both
@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
@pytest.mark.parametrize("connectivity", [8, 4])
def test_each_game_is_reproducible_alone(first_click, connectivity):
    rules = {"first_click": first_click, "connectivity": connectivity}
    batch, rng = fm.GameBatch(6, 5, 7, 3, index=10, stride=6, **rules), np.random.default_rng(1)
    games = {}
    for turn in range(60):
        actions = rng.integers(35, size=6)
        legal = batch.legal_moves()
        step = batch.step(actions)
        for k, index in enumerate(batch.indices.tolist()):
            game = games.setdefault(index, fm.Game(5, 7, 3, seed=batch.seed, index=index, **rules))
            playing = game.status == fm.Status.PLAYING
            assert np.array_equal(legal[k], playing & (game.view.ravel() == fm.HIDDEN))
            assert game.reveal(*divmod(actions[k], 7)) == step.opened[k]
            assert game.status == step.status[k] == batch.status[k]
            assert np.array_equal(game.view, batch.view[k])
        if turn % 3 == 0:  # so that some games are clicked after their end
            batch.reset(step.status != fm.Status.PLAYING)
    assert len(games) > 12


@both
def test_reset_takes_a_mask_or_positions():
    batch = fm.GameBatch(3, 4, 4, 5, seed=1, index=100, stride=3)
    batch.step([0, 0, 0])
    batch.reset([2])
    batch.reset([])
    assert (batch.view == fm.HIDDEN).all(axis=(1, 2)).tolist() == [False, False, True]
    batch.reset([True, False, True])
    assert batch.indices.tolist() == [103, 101, 108]
    batch.reset()
    assert batch.indices.tolist() == [106, 104, 111]


@both
@pytest.mark.parametrize(
    ("method", "argument", "error"),
    [
        *(("step", [0, action], IndexError) for action in (-1, 16, 2**32, 2**70)),
        ("step", np.array([0, 2**63], np.uint64), IndexError),
        *(("step", actions, ValueError) for actions in ([0], [], 0, [[0, 1], [0, 1]])),
        *(("step", actions, TypeError) for actions in ([0.0, 1.0], [True, False], None, "01")),
        ("step", [2**63, -1], IndexError),
        ("step", [np.uint64(16), 2], IndexError),
        ("step", [0, [1]], ValueError),
        ("reset", [[0], [0, 1]], ValueError),
        ("reset", [0, 2], IndexError),
        ("reset", [True], ValueError),
        ("reset", None, ValueError),  # there is no index after these
        ("restore", None, TypeError),
        ("restore", fm.GameBatch(2, 4, 4, 5, seed=2), ValueError),
    ],
)
def test_a_refusal_changes_no_game(method, argument, error):
    batch = fm.GameBatch(2, 4, 4, 5, seed=1, index=2**64 - 3, stride=2)
    batch.step([5, 5])
    before = pickle.dumps(batch)
    with pytest.raises(error, match=r"actions|which|index|snapshot"):
        getattr(batch, method)(argument)
    assert pickle.dumps(batch) == before


@both
def test_a_game_that_is_over_takes_any_action():
    batch = fm.GameBatch.from_grids([[[1, 0, 0, 1]], [[0, 0, 0, 1]], [[1, 0, 0, 1]]])
    assert batch.step([0, 0, 1]).status.tolist() == [2, 1, 0]
    assert batch.step([-5, 2**70, 2]).opened.tolist() == [0, 0, 1]
    with pytest.raises(ValueError, match="one for each of 3 games"):
        batch.step([-5, -5])


@both
def test_batches_that_share_a_seed_and_a_stride_never_share_a_board():
    batches = [fm.GameBatch(3, 9, 9, 10, seed=1, index=index, stride=6) for index in (0, 3)]
    played = []
    for _ in range(3):
        batches = [pickle.loads(pickle.dumps(batch.snapshot())) for batch in batches]
        for batch in batches:
            played += batch.indices.tolist()
            batch.reset()
    assert played == list(range(18))


@both
def test_a_batch_with_an_index_deals_no_board_without_a_stride():
    batch = fm.GameBatch(100, 9, 9, 10, seed=1, index=100)
    batch.step([0] * 100)
    batch.reset([])
    batch.reset([0], grids=np.zeros((9, 9)))
    batch.reset([0])
    before = pickle.dumps(batch)
    for each in (batch, batch.snapshot(), pickle.loads(before)):
        with pytest.raises(ValueError, match="stride=200"):
            each.reset()
        assert pickle.dumps(each) == before


@both
def test_a_batch_stored_before_there_were_strides_goes_on_by_its_size():
    stored = fm.GameBatch(3, 9, 9, 10, seed=1, index=7, stride=3).__getstate__()
    assert "stride" not in stored
    batch = fm.GameBatch.__new__(fm.GameBatch)
    batch.__setstate__(stored)
    batch.reset()
    assert batch.indices.tolist() == [10, 11, 12]


@pytest.mark.parametrize(
    ("stride", "error"), [(2, ValueError), (-3, ValueError), (2**64, ValueError), (3.0, TypeError)]
)
def test_a_wrong_stride(stride, error):
    with pytest.raises(error, match="stride must be"):
        fm.GameBatch(3, 9, 9, 10, stride=stride)


@both
def test_a_snapshot_can_be_restored_again_and_again():
    batch = fm.GameBatch(5, 6, 6, 4, seed=1)
    play(batch, 3)
    snapshot, then = batch.snapshot(), batch.view.copy()
    future = play(batch, 10)
    for _ in range(2):
        batch.restore(snapshot)
        assert np.array_equal(batch.view, then)
        np.testing.assert_equal(play(batch, 10), future)


@both
@pytest.mark.parametrize("reader", ["cython", "python"])
def test_a_pickle_plays_on_alike(reader):
    batch = fm.GameBatch(20, 4, 5, 3, seed=1, first_click="any")
    play(batch, 4)
    batch.step(np.arange(20))
    batch.reset([0, 1])
    stored = pickle.dumps(batch)
    assert b"fastmines." not in stored
    future = play(batch, 10)
    with using(reader):
        np.testing.assert_equal(play(pickle.loads(stored), 10), future)


@pytest.mark.usefixtures("vector_path")
def test_parity():
    np.testing.assert_equal(*on_both(lambda: play(fm.GameBatch(16, 9, 17, 9, seed=1), 25)))


@pytest.mark.usefixtures("compiled")
def test_workers_change_nothing():
    np.testing.assert_equal(
        *(play(fm.GameBatch(13_000, 6, 6, 4, seed=1, workers=workers), 5) for workers in (1, 3))
    )
