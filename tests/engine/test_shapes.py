"""Placement, the count and the fill on other board shapes."""

import json
import pickle
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastmines as fm
import shape_oracles as oracles
from fastmines import solver
from helpers import cells_of, on_both, seeds
from shape_oracles import CROSS, FAR, KNIGHT

both = pytest.mark.usefixtures("backend")
WRAPS = [False, True, (False, True), (True, False)]


@both
def test_a_hexagon_touches_six_cells():
    grid = np.zeros((3, 4), np.uint8)
    grid[1, 1] = 1
    touched = np.argwhere(fm.neighbor_counts(grid, topology="hex")).tolist()
    assert touched == [[0, 1], [0, 2], [1, 0], [1, 2], [2, 1], [2, 2]]


@both
@settings(max_examples=150)
@given(oracles.grids(), st.data())
def test_the_count_and_the_fill(case, data):
    grid, topology = case
    counts = oracles.counts(grid, topology)
    assert np.array_equal(fm.neighbor_counts(grid, topology=topology), counts)
    boards = fm.make_board([grid, 0 * grid, grid], topology=topology)
    assert np.array_equal(boards[::2], [np.where(grid, 9, counts)] * 2)
    assert not boards[1].any()

    cell = data.draw(cells_of(*grid.shape))
    for connectivity in (8, 4) if topology.neighbors == "square" else (8,):
        found = fm.flood_fill(grid, *cell, connectivity=connectivity, topology=topology)
        assert np.array_equal(found, oracles.opened(grid, cell, topology, connectivity))


@pytest.mark.usefixtures("compiled", "vector_path")
@pytest.mark.parametrize("wrap", WRAPS)
@pytest.mark.parametrize("neighbors", ["square", "hex", KNIGHT, [(5, -3), (-5, 3)]], ids=len)
@pytest.mark.parametrize("shape", [(130, 700), (12, 33_001), (9000, 7)], ids=str)
def test_large_boards_against_scipy(shape, neighbors, wrap):
    topology = fm.Topology(neighbors, wrap=wrap)
    arguments = {"seed": 1, "opening": (1, 1), "topology": topology}
    grid = fm.place_mines(*shape, shape[0] * shape[1] // 20, **arguments)
    counts = oracles.convolved(grid, topology)
    assert np.array_equal(fm.neighbor_counts(grid, topology=topology), counts)
    assert np.array_equal(
        fm.generate_board(*shape, grid.sum(), **arguments), np.where(grid, 9, counts)
    )

    # The fill is closed under spreading, and is what a game's click opens.
    reached = fm.flood_fill(grid, 1, 1, topology=topology)
    zeros = (reached & (counts + grid == 0)).view(np.uint8)
    assert np.array_equal(reached, zeros + oracles.convolved(zeros, topology) > 0)
    game = fm.Game.from_grid(grid, topology=topology)
    assert game.reveal(1, 1) == reached.sum()
    assert np.array_equal(game.last_opened, np.argwhere(reached))


@both
@settings(max_examples=150)
@given(oracles.boards(), seeds, st.sampled_from([None, "safe", "opening"]), st.data())
def test_placement_is_that_of_the_free_cells_in_a_row(board, seed, rule, data):
    rows, cols, topology = board
    is_free = ~oracles.holes_of(topology, rows, cols).ravel()
    options = {"seed": seed, "index": 5, "size": 9}
    shaped = options | {"topology": topology}
    if rule:
        cell = data.draw(st.sampled_from(np.flatnonzero(is_free).tolist()))
        shaped[rule], is_free[cell] = divmod(cell, cols), False
        if rule == "opening":
            is_free &= ~oracles.touching(topology, rows, cols)[cell]
    free = is_free.sum()
    mines = data.draw(st.integers(0, free))

    expected = np.zeros((9, rows * cols), np.uint8)
    if free:
        expected[:, is_free] = fm.place_mines(1, free, mines, **options)[:, 0]
    grids = fm.place_mines(rows, cols, mines, **shaped)
    assert np.array_equal(grids.reshape(9, -1), expected)
    boards = fm.generate_board(rows, cols, mines, **shaped)
    assert np.array_equal(boards, fm.make_board(grids, topology=topology))
    with pytest.raises(ValueError, match=f"mines must be from 0 to {free} "):
        fm.place_mines(rows, cols, free + 1, **shaped)


@both
@pytest.mark.parametrize("neighbors", ["square", "hex"])
def test_a_board_padded_with_holes_is_the_small_board(neighbors):
    holes = np.pad(np.zeros((5, 6), bool), ((0, 4), (0, 3)), constant_values=True)
    options = {"seed": 3, "size": 20, "opening": (4, 5)}
    small = fm.generate_board(5, 6, 7, topology=fm.Topology(neighbors), **options)
    padded = fm.generate_board(9, 9, 7, topology=fm.Topology(neighbors, holes=holes), **options)
    assert np.array_equal(padded, np.pad(small, ((0, 0), (0, 4), (0, 3))))


@pytest.mark.usefixtures("compiled")
def test_workers_change_nothing():
    options = {"seed": 1, "size": 9000, "topology": "hex"}
    boards = fm.generate_board(16, 30, 99, **options)
    assert np.array_equal(boards, fm.generate_board(16, 30, 99, workers=2, **options))
    assert np.array_equal(boards, fm.make_board(boards == fm.MINE, topology="hex", workers=2))


def test_parity_beyond_the_small_shuffle():
    topology = fm.Topology("hex", wrap=True, holes=np.eye(140, 150))
    options = {"seed": 1, "opening": (0, 1), "topology": topology}
    np.testing.assert_equal(*on_both(lambda: fm.generate_board(140, 150, 900, **options)))


def test_a_topology_is_a_value():
    holes = np.eye(3, 4)
    topology = fm.Topology(KNIGHT, wrap=(False, True), holes=holes)
    same = fm.Topology(np.array(KNIGHT[::-1]), wrap=[False, True], holes=holes.tolist())
    holes[:] = 0
    assert len({topology, same, pickle.loads(pickle.dumps(topology))}) == 1
    assert b"fastmines." not in pickle.dumps(topology)
    assert topology != fm.Topology(KNIGHT, wrap=(False, True))
    assert fm.Topology([*CROSS, (1, 1), (1, -1), (-1, 1), (-1, -1)], holes=holes) == fm.Topology()
    assert repr(fm.Topology("hex", wrap=True, holes=[[1, 0]])) == (
        "Topology('hex', wrap=True, holes=<1 of 1x2>)"
    )
    with pytest.raises(AttributeError):
        topology.wrap = True
    with pytest.raises(ValueError, match="read-only"):
        topology.holes[0, 0] = False


def test_a_win_rate_still_goes_into_json():
    stored = json.loads(json.dumps(asdict(solver.win_rate(4, 4, 1, 2, topology="torus"))))
    assert fm.Topology(**stored["topology"]) == fm.Topology(wrap=True)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"neighbors": "triangle"}, ValueError, "one of 'square', 'hex'"),
        ({"neighbors": "torus"}, ValueError, "wrap=True"),
        ({"neighbors": [(0, 1)]}, ValueError, r"opposite of \(0, 1\)"),
        ({"neighbors": [(0, 0)]}, ValueError, "different cells"),
        ({"neighbors": CROSS * 2}, ValueError, "different cells"),
        ({"neighbors": KNIGHT + CROSS}, ValueError, "up to 8"),
        ({"neighbors": []}, ValueError, "up to 8"),
        ({"neighbors": [(0.5, 0), (-0.5, 0)]}, TypeError, "integer"),
        ({"wrap": "yes"}, TypeError, "wrap"),
        ({"wrap": (1, 0)}, TypeError, "wrap"),
        ({"holes": [[0, 2]]}, ValueError, "holes must hold only 0 and 1"),
        ({"holes": [(2, 2), (3, 4)]}, ValueError, "not a list of cells"),
        ({"holes": [0, 1]}, ValueError, "holes must have 2 dimensions"),
    ],
)
def test_bad_topologies(arguments, error, message):
    with pytest.raises(error, match=message):
        fm.Topology(**arguments)


@both
@pytest.mark.parametrize(
    ("shape", "topology", "error", "message"),
    [
        ((2, 5), "torus", ValueError, "too small"),
        ((5, 1), fm.Topology(wrap=(False, True)), ValueError, "too small"),
        ((4, 5), fm.Topology(KNIGHT, wrap=True), ValueError, "too small"),
        ((9, 35), fm.Topology(FAR, wrap=True), ValueError, "too small"),
        ((2, 5), fm.Topology("hex", wrap=True), ValueError, "too small"),
        ((5, 5), fm.Topology("hex", wrap=True), ValueError, "even in number"),
        ((3, 4), fm.Topology(holes=np.eye(4, 3)), ValueError, "board's shape"),
        ((3, 4), "sphere", ValueError, "one of 'plane', 'torus', 'hex'"),
        ((3, 4), 6, TypeError, "must be a Topology"),
    ],
)
def test_a_topology_must_suit_the_board(shape, topology, error, message):
    grid = np.zeros(shape, np.uint8)
    for call in (
        lambda **shaped: fm.place_mines(*shape, 0, **shaped),
        lambda **shaped: fm.neighbor_counts(grid, **shaped),
        lambda **shaped: fm.flood_fill(grid, 0, 0, **shaped),
        lambda **shaped: fm.openings(grid, **shaped),
        lambda **shaped: fm.board_stats(grid, **shaped),
        lambda **shaped: fm.sample_stats(*shape, 0, 1, **shaped),
        lambda **shaped: fm.Game(*shape, 0, **shaped),
        lambda **shaped: fm.Game.from_grid(grid, **shaped),
        lambda **shaped: fm.GameBatch(2, *shape, 0, **shaped),
        lambda **shaped: fm.GameBatch.from_grids([grid], **shaped),
    ):
        with pytest.raises(error, match=message):
            call(topology=topology)


@both
def test_what_does_not_go_with_a_shape():
    holed, grid = fm.Topology(holes=[[0, 0, 1]]), np.array([[0, 0, 2]], np.uint8)
    with pytest.raises(ValueError, match=r"mine in the hole at cell \(0, 2\) of board 1"):
        fm.make_board([[[1, 0, 0]], [[0, 0, 1]]], topology=holed)
    with pytest.raises(ValueError, match=r"safe cell \(0, 2\) is a hole"):
        fm.place_mines(1, 3, 1, safe=(0, 2), topology=holed)
    with pytest.raises(ValueError, match="ZiNi is only for flat boards"):
        fm.zini([[0, 0, 0]], topology=holed)
    with pytest.raises(ValueError, match="only with square cells"):
        fm.flood_fill([[0, 0]], 0, 0, connectivity=4, topology="hex")
    for call in (fm.neighbor_counts, lambda grid, **shaped: fm.flood_fill(grid, 0, 0, **shaped)):
        with pytest.raises(ValueError, match="only 0 and 1, got 2"):
            call(grid, topology="hex")
        assert np.array_equal(
            call(grid.view(bool), topology="hex"), call(grid // 2, topology="hex")
        )


@both
def test_a_step_may_be_longer_than_any_board():
    topology = fm.Topology([(0, 2**70 + 1), (0, -(2**70) - 1)], wrap=(False, True))
    assert fm.neighbor_counts([[1, 0, 0, 0]], topology=topology).tolist() == [[0, 1, 0, 1]]
