"""`study`, against NumPy, SciPy and exact arithmetic on all the boards at once."""

import math
import pickle
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend")

SETTINGS = [
    {"rows": 4, "cols": 5, "mines": 3, "safe": (1, 1), "scale": 0.1},
    {"rows": 4, "cols": 4, "mines": 5, "topology": "torus", "scale": -1e9},
]
TINY = [{"rows": 3, "cols": 3, "mines": 4}]


def measure(grids, setting):
    bbbv = fm.board_stats(grids).bbbv
    return {"corner": grids[:, 0, 0] == 1, "bbbv": bbbv, "root": setting["scale"] * np.sqrt(bbbv)}


def grids_of(setting, size, **which):
    placement = {key: value for key, value in setting.items() if key != "scale"}
    return fm.place_mines(**placement, seed=1, size=size, **which)


def records(result):
    table = result.table()
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def test_the_table_is_that_of_all_the_boards_at_once():
    result = fm.study(measure, iter(SETTINGS), 200, seed=1, index=2**64 - 200)
    rows = iter(records(result))
    for k, setting in enumerate(SETTINGS):
        found = measure(grids_of(setting, 200, index=2**64 - 200), setting)
        for name, values in found.items():
            row, sem = next(rows), stats.sem(values.astype(float))
            interval = stats.norm.interval(0.95, values.mean(), sem)
            if values.dtype == bool:
                interval = stats.binomtest(values.sum(), 200).proportion_ci(method="wilson")
            assert row == {
                **{"safe": "", "topology": "plane"} | setting,
                **({"safe": "(1, 1)"} if k == 0 else {}),
                **{"name": name, "boards": 200, "undecided": 0, "seed": "1"},
                "mean": statistics.mean(values.tolist()),
                "sem": pytest.approx(sem),
                "low": pytest.approx(interval[0]),
                "high": pytest.approx(interval[1]),
            }
        for name in ("corner", "bbbv"):
            assert result.histogram(k, name).tolist() == np.bincount(found[name]).tolist()
        assert result.undecided(k) == ()
    assert next(rows, None) is None


def test_no_way_of_splitting_the_work_changes_a_bit():
    run = partial(fm.study, measure, SETTINGS, seed=1)
    whole = run(150)
    with ThreadPoolExecutor(2) as pool:
        assert run(150, workers=3) == run(150, executor=pool, workers=2) == whole
    assert sum([run(49, index=101), run(100, index=1), run(1)]) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole
    assert b"fastmines._" not in pickle.dumps(whole)
    for other, message in [
        (run(1, index=151), "adjoin"),
        (run(1, index=150, seed=2), "same seed"),
        (fm.study(measure, SETTINGS[::-1], 1, seed=1, index=150), "same settings"),
        (fm.study(lambda *_: {"other": [1]}, SETTINGS, 1, seed=1, index=150), "same names"),
    ]:
        with pytest.raises(ValueError, match=message):
            whole + other


@given(
    st.one_of(
        st.lists(numbers, min_size=2, max_size=4).map(partial(np.array, dtype=dtype))
        for numbers, dtype in [
            (st.floats(-1e300, 1e300), np.float64),
            (st.floats(-(2.0**100), 2.0**100, width=32), np.float32),
            (st.integers(-(2**63), 2**63 - 1), np.int64),
            (st.integers(0, 2**64 - 1), np.uint64),
            (st.integers(-128, 127), np.int8),
        ]
    )
)
def test_means_are_exact(values):
    from fastmines._engine.studies import results, tally

    summary = tally.summarize(values[:1]).plus(tally.summarize(values[1:]))
    row = results.estimate("x", summary, 0, 1)
    assert row["mean"] == float(statistics.mean(values.tolist()))
    sem = statistics.stdev(values.tolist()) / math.sqrt(len(values))
    assert row["sem"] == pytest.approx(sem, rel=1e-12, abs=1e-300)


@pytest.mark.parametrize("value", [0.5, -1, 2**16])
def test_only_counts_have_a_histogram(value):
    result = fm.study(lambda grids, _: {"x": [value] * len(grids)}, TINY, 1)
    assert result.table()["mean"].tolist() == [value]
    assert np.isnan(result.table()["sem"]).all()
    with pytest.raises(ValueError, match="'x' has no histogram"):
        result.histogram(0, "x")
    with pytest.raises(ValueError, match="name"):
        result.histogram(0, "y")
    with pytest.raises(IndexError, match="k must be from 0 to 0"):
        result.undecided(1)


@pytest.mark.parametrize("hint", [None, 0, 10**6, "true"])
def test_hard_boards_are_counted_and_listed_whatever_the_errors_index(hint):
    def limited(grids, setting):
        if (is_hard := grids[:, 0].all(axis=1)).any():
            error = fm.LimitError("too hard")
            error.index = int(is_hard.argmax()) if hint == "true" else hint
            raise error
        return {"centre": grids[:, 1, 1] == 1, "left": grids[:, :, 0].sum(axis=1)}

    result, grids = fm.study(limited, TINY, 1500, seed=1, index=7), grids_of(TINY[0], 1500, index=7)
    is_hard = grids[:, 0].all(axis=1)
    assert result.undecided(0) == tuple(7 + np.flatnonzero(is_hard)) != ()
    (centre, left), found = records(result), limited(grids[~is_hard], None)
    assert (centre["boards"], centre["undecided"]) == (1500, is_hard.sum())
    assert (centre["mean"], left["mean"]) == (found["centre"].mean(), found["left"].mean())
    low, high = (
        stats.binomtest(found["centre"].sum() + more, 1500).proportion_ci(method="wilson")
        for more in (0, is_hard.sum())
    )
    assert (centre["low"], centre["high"]) == pytest.approx((low.low, high.high))


def test_a_setting_with_no_decided_board_keeps_its_row():
    def limited(grids, setting):
        if setting["scale"] < 0:
            raise solver.LimitError
        return {"corner": grids[:, 0, 0] == 1}

    result = fm.study(limited, SETTINGS, 3)
    row = records(result)[1]
    assert (row["name"], row["undecided"], row["low"], row["high"]) == ("corner", 3, 0, 1)
    assert result.histogram(1, "corner").sum() == 0
    assert fm.study(limited, SETTINGS[1:], 3).table()["undecided"].tolist() == [3]


def test_an_error_names_its_setting_and_its_board():
    bad = grids_of(SETTINGS[1], None, index=333)

    def failing(grids, setting):
        if setting["scale"] < 0 and (grids == bad).all(axis=(1, 2)).any():
            raise ZeroDivisionError("mine")
        return {}

    with pytest.raises(ZeroDivisionError, match="mine") as caught:
        fm.study(failing, SETTINGS, 400, seed=1, index=300)
    assert caught.value.__notes__ == [f"in settings[1] = {SETTINGS[1]}, at index 333"]


def test_the_grids_and_the_setting_are_the_measures_own():
    def greedy(grids, setting):
        kept.append(grids)
        setting.clear()
        return {}

    kept = []
    assert fm.study(greedy, TINY, 300, seed=1).settings == ({"rows": 3, "cols": 3, "mines": 4},)
    assert np.array_equal(np.concatenate(kept), grids_of(TINY[0], 300))


@pytest.mark.parametrize(
    ("returned", "error", "message"),
    [
        (lambda n: np.zeros(n), TypeError, "a dict of arrays"),
        (lambda n: {1: np.zeros(n)}, TypeError, "str keys"),
        (lambda n: {"x": 0.5}, ValueError, "a value for each grid"),
        (lambda n: {"x": np.zeros(n + 1)}, ValueError, "a value for each grid"),
        (lambda n: {"x": ["a"] * n}, TypeError, "bools or real numbers"),
        (lambda n: {"x": [math.nan] * n}, ValueError, "finite, got nan"),
        (lambda n: {"x": np.ma.masked_all(n)}, ValueError, "mask"),
        (lambda n: {f"x{n}": np.zeros(n)}, ValueError, "same names"),
    ],
)
def test_a_bad_return(returned, error, message):
    with pytest.raises(error, match=message):
        fm.study(lambda grids, _: returned(len(grids)), TINY, 129)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"measure": "bbbv"}, TypeError, "measure"),
        ({"settings": TINY[0]}, TypeError, "list of dicts"),
        ({"settings": []}, ValueError, "empty"),
        ({"settings": [(3, 3, 1)]}, TypeError, r"settings\[0\]"),
        ({"settings": [{"rows": 3, "cols": 3}]}, ValueError, "lacks mines"),
        ({"settings": [*TINY, TINY[0] | {"mines": 10}]}, ValueError, "mines must be"),
        ({"settings": [TINY[0] | {"seed": 2}]}, ValueError, "'seed'"),
        ({"settings": [TINY[0] | {"mean": 2}]}, ValueError, "'mean'"),
        ({"boards": 0}, ValueError, "boards"),
        ({"index": 2**64 - 1}, ValueError, "index"),
        ({"checkpoint": True}, TypeError, "checkpoint"),
    ],
)
def test_a_bad_argument_is_refused_before_any_work(change, error, message):
    with pytest.raises(error, match=message):
        fm.study(**{"measure": lambda *_: 1 / 0, "settings": TINY, "boards": 2} | change)


def test_samples_add_up_with_sum_and_have_a_studys_table():
    parts = [fm.sample_stats(4, 5, 3, 20, seed=1, index=index) for index in (0, 20, 40)]
    setting = {"rows": 4, "cols": 5, "mines": 3, "safe": None, "opening": None, "topology": None}
    result = fm.study(lambda grids, _: fm.board_stats(grids).table(), [setting], 60, seed=1)
    assert records(sum(parts)) == records(result)
    with pytest.raises(TypeError):
        1 + parts[0]
