import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm

values = st.lists(st.integers(0, 40), min_size=2, max_size=50)


@given(values, st.floats(0, 1))
def test_its_statistics_are_those_of_the_values(values, q):
    histogram = fm.Histogram(np.bincount(values))
    assert histogram.sum() == np.sum(histogram) == len(values)
    for name in ("mean", "std", "var", "min", "max"):
        assert getattr(histogram, name)() == pytest.approx(getattr(np, name)(values))
    for function in (np.mean, np.average, np.std, np.median, np.min, np.max):
        assert function(histogram) == pytest.approx(function(values))
    assert histogram.std(ddof=1) == pytest.approx(np.std(values, ddof=1))
    assert histogram.quantile(q) == pytest.approx(np.quantile(values, q))
    assert np.percentile(histogram, [0, 30, 100]) == pytest.approx(
        np.percentile(values, [0, 30, 100])
    )


@given(values, values)
def test_two_are_pooled_whatever_their_lengths(first, second):
    parts = [fm.Histogram(np.bincount(each)) for each in (first, second)]
    for pooled in (parts[0] + parts[1], sum(parts)):
        assert pooled.tolist() == np.bincount(first + second).tolist()
        assert pooled.mean() == pytest.approx(np.mean(first + second))


@pytest.mark.usefixtures("backend")
def test_a_sample_has_the_mean_of_its_boards():
    sample = fm.sample_stats(9, 9, 10, 200, seed=1)
    boards = fm.board_stats(fm.place_mines(9, 9, 10, seed=1, size=200))
    for each in (sample, pickle.loads(pickle.dumps(sample)), copy.deepcopy(sample)):
        assert each == sample
        for name in ("bbbv", "openings", "islands"):
            assert getattr(each, name).mean() == pytest.approx(getattr(boards, name).mean())
    assert sample != fm.sample_stats(9, 9, 10, 200, seed=2)


def test_a_sample_that_stored_plain_arrays_gets_histograms():
    sample = fm.sample_stats(9, 9, 10, 50, seed=1)
    opened = fm.SampleStats.__new__(fm.SampleStats)
    opened.__setstate__(vars(sample) | {"bbbv": np.array(sample.bbbv)})
    assert opened.bbbv.mean() == sample.bbbv.mean()


def test_elsewhere_it_is_its_counts():
    histogram = fm.Histogram([0, 3, 1])
    assert (len(histogram), histogram[1], list(histogram)) == (3, 3, [0, 3, 1])
    assert (histogram / histogram.sum()).tolist() == [0, 0.75, 0.25]
    assert (np.arange(3) @ histogram, np.average(np.arange(3), weights=histogram)) == (5, 1.25)
    assert np.flatnonzero(histogram).tolist() == [1, 2]
    assert np.stack([histogram, histogram]).shape == (2, 3)
    assert (histogram.argmax(), histogram.cumsum().tolist()) == (1, [0, 3, 4])
    assert type(np.asarray(histogram)) is np.ndarray
    with pytest.raises(ValueError, match="read-only"):
        histogram *= 2


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: fm.Histogram([1, -1]), ValueError),
        (lambda: fm.Histogram([[1]]), ValueError),
        (lambda: fm.Histogram([2**63]), ValueError),
        (lambda: fm.Histogram([0.5]), TypeError),
        (lambda: fm.Histogram([0, 0]).mean(), ValueError),
        (lambda: fm.Histogram([1]).quantile(50), ValueError),
        (lambda: fm.Histogram([1]).quantile(np.nan), ValueError),
    ],
)
def test_wrong_input(call, error):
    with pytest.raises(error, match=r"counts|no boards|q must"):
        call()
