import pickle
from dataclasses import FrozenInstanceError, astuple

import numpy as np
import pytest
from hypothesis import given

import fastmines as fm
import oracles
from helpers import grid_of, grids

pytestmark = pytest.mark.usefixtures("backend")


@pytest.mark.parametrize(
    ("grid", "expected"),
    [("...*/..../..../*...", (1, 1, 0)), ("*", (0, 0, 0)), (".*.*...", (3, 1, 2))],
)
def test_known_boards(grid, expected):
    stats = astuple(fm.board_stats(grid_of(grid)))
    assert stats == expected
    assert {type(value) for value in stats} == {int}


@given(grids())
def test_against_scipy(grid):
    assert astuple(fm.board_stats(grid)) == oracles.stats(grid)


@pytest.mark.parametrize("mines", [20, 99, 200, 300])
def test_a_batch_against_scipy(mines):
    batch = fm.place_mines(16, 30, mines, seed=1, size=60)
    expected = np.transpose([oracles.stats(grid) for grid in batch])
    assert np.array_equal(astuple(fm.board_stats(batch)), expected)


@pytest.mark.parametrize("keep", [{}, {"safe": (1, 2)}, {"opening": (0, 0)}])
def test_a_sample_is_its_boards_counted_up(keep):
    sample = fm.sample_stats(6, 7, 5, 300, index=2**64 - 300, **keep)
    batch = fm.place_mines(6, 7, 5, size=300, seed=sample.seed, index=2**64 - 300, **keep)
    for name, values in vars(fm.board_stats(batch)).items():
        assert getattr(sample, name).dtype == np.int64
        assert np.array_equal(getattr(sample, name), np.bincount(values, minlength=43))


def test_adjoining_samples_add_up_and_others_do_not():
    def sample(size, index, seed=1):
        return fm.sample_stats(5, 5, 3, size, seed=seed, index=index)

    assert sample(30, 0) + sample(20, 30) == sample(20, 30) + sample(30, 0) == sample(50, 0)
    assert sample(30, 0) != sample(30, 1)
    with pytest.raises(ValueError, match="adjoin"):
        sample(30, 0) + sample(20, 29)
    with pytest.raises(ValueError, match="same seed"):
        sample(30, 0) + sample(20, 30, seed=2)


def test_results_are_frozen_and_pickle_by_public_names():
    for result in (fm.sample_stats(5, 5, 3, 10), fm.board_stats([[0, 1]])):
        assert pickle.loads(pickle.dumps(result)) == result
        assert b"fastmines." not in pickle.dumps(result)
        with pytest.raises(FrozenInstanceError):
            result.bbbv = 0
