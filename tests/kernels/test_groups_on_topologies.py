"""Statistics and openings on other topologies."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastmines as fm
import topology_oracles as oracles
from helpers import grid_of, on_both
from topology_oracles import FAR, KNIGHT

both = pytest.mark.usefixtures("backend")


@both
@settings(max_examples=200)
@given(oracles.grids())
def test_statistics_and_openings(case):
    grid, topology = case
    assert astuple(fm.board_stats(grid, topology=topology)) == oracles.stats(grid, topology)

    found, touches = fm.openings(grid, topology=topology), oracles.touching(topology, *grid.shape)
    labels = oracles.groups(oracles.zeros_of(grid, topology), touches)
    assert np.array_equal(found.labels.ravel(), labels)
    members = labels == np.arange(1, labels.max() + 1)[:, None]
    assert np.array_equal(found.zeros, members.sum(axis=1))
    assert np.array_equal(found.cells, (members | members @ touches).sum(axis=1))


@pytest.mark.usefixtures("compiled", "vector_path")
@given(oracles.grids(1100), st.sampled_from([0.01, 0.08, 0.2, 0.6]))
def test_a_batch_scores_as_its_grids_do(case, density):
    grid, topology = case
    grids = np.random.default_rng(1).random((35, *grid.shape)) < density
    grids &= ~oracles.holes_of(topology, *grid.shape)
    each = [astuple(fm.board_stats(grid, topology=topology)) for grid in grids]
    assert np.array_equal(astuple(fm.board_stats(grids, topology=topology)), np.transpose(each))


@both
@settings(max_examples=150)
@given(oracles.grids(70))
def test_spans(case):
    grid, topology = case
    found = fm.openings(grid, topology=topology)
    labels, longest = found.labels, np.abs(topology.steps[0]).max(axis=0)
    for axis in (0, 1):
        spans = found.spans[labels[labels > 0] - 1, axis]
        if not topology.wrap[axis]:
            at_ends = [np.isin(labels, labels.take(end, axis)) for end in (0, -1)]
            assert np.array_equal(spans, (at_ends[0] & at_ends[1])[labels > 0])
        elif 2 * longest[axis] <= grid.shape[axis]:  # A longer step is taken the short way round.
            assert np.array_equal(spans, oracles.winds(grid, topology, axis)[labels > 0])


@both
def test_touching_both_edges_of_a_torus_is_not_winding():
    grid = grid_of("...*../....../....../*..*../....../......")
    assert fm.openings(grid, topology="torus").spans.tolist() == [[False, False]]
    grid[3, 0] = 0
    assert fm.openings(grid, topology="torus").spans.tolist() == [[True, False]]


@pytest.mark.usefixtures("vector_path")
@pytest.mark.parametrize("density", [0.03, 0.1])
@pytest.mark.parametrize(
    "topology",
    [
        "torus",
        fm.Topology(wrap=(True, False)),
        fm.Topology("hex", wrap=True),
        fm.Topology(KNIGHT, holes=np.eye(40, 150)),
        fm.Topology(FAR, wrap=True),
    ],
    ids=str,
)
def test_parity_on_larger_boards(topology, density):
    grid = fm.place_mines(40, 150, int(6000 * density), seed=1, topology=topology)
    for call in (fm.openings, fm.board_stats):
        compiled, twin = on_both(lambda call=call: call(grid, topology=topology))
        assert compiled == twin


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("mines", [2_000, 48_000, 90_000])
def test_turning_a_large_torus_changes_no_opening(mines):
    grid = fm.place_mines(700, 701, mines, seed=1)
    summaries = []
    for turned in (grid, np.roll(grid, (333, 77), (0, 1))):
        found = fm.openings(turned, topology="torus")
        summaries.append(sorted(np.column_stack(astuple(found)[1:]).tolist()))
        assert len(found.zeros) == fm.board_stats(turned, topology="torus").openings
        largest = found.cells.argmax()
        click = np.argwhere(found.labels == largest + 1)[0]
        assert fm.flood_fill(turned, *click, topology="torus").sum() == found.cells[largest]
    assert summaries[0] == summaries[1]


@both
@pytest.mark.parametrize("topology", ["torus", "hex", fm.Topology(KNIGHT, holes=np.eye(6, 7))])
def test_a_sample_counts_the_boards_of_its_shape(topology):
    options = {"seed": 1, "index": 3, "opening": (0, 1), "topology": topology}
    sample = fm.sample_stats(6, 7, 5, 50, **options)
    stats = fm.board_stats(fm.place_mines(6, 7, 5, size=50, **options), topology=topology)
    for name, values in vars(stats).items():
        assert np.array_equal(getattr(sample, name), np.bincount(values, minlength=43))
    assert pickle.loads(pickle.dumps(sample)).topology == sample.topology != fm.Topology()
    with pytest.raises(ValueError, match="same topology"):
        sample + fm.sample_stats(6, 7, 5, 50, seed=1, index=53, opening=(0, 1))


@pytest.mark.usefixtures("compiled")
def test_a_sample_is_the_same_in_threads_and_processes():
    arguments, options = (16, 30, 99, 9000), {"seed": 1, "topology": "hex"}
    sample = fm.sample_stats(*arguments, **options)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert sample == fm.sample_stats(*arguments, workers=2, executor=pool, **options)


@both
@pytest.mark.parametrize("call", [fm.openings, fm.board_stats])
@pytest.mark.parametrize("topology", ["torus", "hex"])
def test_a_grid_must_hold_0_and_1(call, topology):
    grid = 2 * np.eye(5, 9, dtype=np.uint8)
    with pytest.raises(ValueError, match="only 0 and 1, got 2"):
        call(grid, topology=topology)
    assert call(grid.view(bool), topology=topology) == call(grid // 2, topology=topology)


@both
def test_so_must_each_grid_of_a_batch():
    grids = np.zeros((40, 4, 4), np.uint8)
    grids[17, 1, 1] = 2
    with pytest.raises(ValueError, match="only 0 and 1, got 2"):
        fm.board_stats(grids, topology="hex")
