"""The tables of runs, in pandas, Polars and Parquet, and as plots."""

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

pytestmark = pytest.mark.usefixtures("compiled")

WIDE = {"seed": 2**128 - 1, "index": 2**64 - 20}
RING = fm.Topology(wrap=(False, True))


def measure(grids, setting):
    return fm.board_stats(grids).table()


def mixed_study():
    extras = [{"safe": (0, 0), "key": 2**100, "rule": len}, {"topology": RING, "x": np.float32(2)}]
    return fm.study(measure, [{"rows": 4, "cols": 4, "mines": 3} | x for x in extras], 20, **WIDE)


@pytest.mark.parametrize(
    "run",
    [
        mixed_study,
        lambda: fm.sample_stats(4, 4, 3, 20, topology=RING, **WIDE),
        lambda: solver.win_rate(4, 4, 3, 20, topology=RING, strategy=solver.best_move, **WIDE),
        lambda: solver.compare(4, 4, 3, 20, "best", "safest", topology=RING, start=None, **WIDE),
    ],
)
def test_a_table_goes_through_parquet_unchanged(run, tmp_path):
    pd, pl, _ = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))
    table = run().table()
    pd.DataFrame(table).to_parquet(tmp_path / "pandas")
    pl.DataFrame(table).write_parquet(tmp_path / "polars")
    for frame in pl.read_parquet(tmp_path / "pandas"), pd.read_parquet(tmp_path / "polars"):
        assert list(frame.columns) == list(table)
        for name, column in table.items():
            np.testing.assert_array_equal(np.array(frame[name].to_list(), column.dtype), column)
    assert int(table["seed"][-1]) == WIDE["seed"]
    assert table["topology"][-1] == "Topology(wrap=(False, True))"


def test_the_row_of_a_win_rate_and_of_a_comparison():
    both = solver.compare(4, 4, 4, 50, "best", "safest", seed=1)
    for result, names in (both, ["difference"]), (both.second, ["name", "wins", "games", "rate"]):
        row = {name: column.item() for name, column in result.table().items()}
        assert (row["low"], row["high"]) == result.interval
        assert [row[name] for name in names] == [getattr(result, name) for name in names]


@pytest.fixture
def draw():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    from fastmines import plot

    return lambda *arguments, **options: plot.study(*arguments, ax=figure.add_subplot(), **options)


def test_a_plot_has_a_line_for_each_size_and_topology(draw):
    settings = [
        {"rows": n, "cols": n, "mines": m, "density": m / n**2, "topology": topology}
        for topology in ("plane", "hex")
        for n in (4, 5)
        for m in (n + 1, 1, n - 1)
    ]
    result = fm.study(measure, settings, 30, seed=1)
    table = {name: column[0::3] for name, column in result.table().items()}
    ax = draw(result, "density", name="bbbv")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("density", "bbbv")
    assert ax.get_legend_handles_labels()[1] == [
        f"rows={n}, topology={topology}" for topology in ("plane", "hex") for n in (4, 5)
    ]
    for k, (line, bars) in enumerate(zip(ax.lines, ax.collections, strict=True)):
        x, mean, low, high = (
            table[name][3 * k + np.array([1, 2, 0])] for name in ("density", "mean", "low", "high")
        )
        assert np.array_equal(line.get_data(), [x, mean])
        assert np.array_equal(np.array(bars.get_segments())[..., 1].T, [low, high])
    assert len(draw(table, "topology", by=["rows", "mines"]).lines) == 6

    for x, options, message in [
        ("density", {}, "give name="),
        ("density", {"name": "3BV"}, "name must be"),
        ("mean", {"name": "bbbv"}, "x must be"),
        ("density", {"name": "bbbv", "by": "rows"}, "give by="),
    ]:
        with pytest.raises(ValueError, match=message):
            draw(result, x, **options)
    with pytest.raises(TypeError, match="a Study or its table"):
        draw([1, 2], "density")
