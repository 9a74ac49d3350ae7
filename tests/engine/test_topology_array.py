"""Arrays carry their topology, and every call uses it."""

import copy
import pickle

import numpy as np
import pytest

import fastmines as fm

LAKE = np.zeros((6, 8), bool)
LAKE[1, 1:3] = True
TOPOLOGIES = {
    "torus": fm.Topology(wrap=True),
    "hex": fm.Topology("hex"),
    "holes": fm.Topology(holes=LAKE),
}
each_topology = pytest.mark.parametrize("topology", TOPOLOGIES.values(), ids=TOPOLOGIES)
both = pytest.mark.usefixtures("backend")


def handed_out(topology):
    on = {"seed": 1, "topology": topology}
    grid, game = fm.place_mines(6, 8, 5, **on), fm.Game(6, 8, 5, **on)
    batch = fm.GameBatch(2, 6, 8, 5, **on)
    game.reveal(4, 4), batch.step([36, 36])
    plain = np.asarray(grid)
    return [
        *(grid, fm.generate_board(6, 8, 5, size=2, **on), fm.make_board(grid)),
        *(fm.neighbor_counts(grid), fm.flood_fill(grid, 4, 4), fm.openings(grid).labels),
        *(game.view, game.grid, game.copy().view, pickle.loads(pickle.dumps(game)).view),
        *(batch.view, batch.view[0], batch.grids, fm.one_hot(game.view)),
        fm.make_board(plain.tolist(), topology=topology),
        fm.make_board(grid, out=np.empty_like(plain)),
        fm.place_mines(6, 8, 5, out=np.empty_like(grid)),
        fm.make_board([grid, grid]),
    ]


@both
@each_topology
def test_what_is_handed_out_carries_its_topology(topology):
    assert {array.topology for array in handed_out(topology)} == {topology}


@both
@pytest.mark.parametrize("topology", [None, "plane", fm.Topology()])
def test_flat_arrays_are_plain(topology):
    assert {type(array) for array in handed_out(topology)} == {np.ndarray}


@both
@each_topology
@pytest.mark.parametrize(
    "call",
    [
        fm.neighbor_counts,
        fm.make_board,
        lambda grid, **on: fm.flood_fill(grid, 5, 0, **on),
        lambda grid, **on: vars(fm.board_stats(grid, **on)),
        lambda grid, **on: vars(fm.openings(grid, **on)),
        fm.render,
        lambda grid, **on: pickle.dumps(fm.Game.from_grid(grid, **on)),
        lambda grid, **on: pickle.dumps(fm.GameBatch.from_grids(grid[np.newaxis], **on)),
    ],
)
def test_a_call_uses_the_topology_of_its_array(call, topology):
    grid = fm.place_mines(6, 8, 4, seed=3, topology=topology)
    np.testing.assert_equal(call(grid), call(np.asarray(grid), topology=topology))
    np.testing.assert_equal(call(grid), call(grid, topology=topology))
    with pytest.raises(ValueError, match=r"has the topology .* np\.asarray"):
        call(grid, topology="plane")


@both
@each_topology
def test_a_game_carries_on_from_its_grid_and_view(topology):
    game = fm.Game(6, 8, 5, seed=1, topology=topology)
    game.reveal(4, 4)
    for grid, view in [(game.grid, game.view.tolist()), (game.grid.tolist(), game.view)]:
        assert fm.Game.from_grid(grid, view=view).topology == topology


@both
def test_a_view_that_shows_holes_adds_them_to_a_topology_that_has_none():
    grid = fm.TopologyArray(np.zeros((6, 8), np.uint8), "hex")
    view = fm.Game(6, 8, 5, topology=fm.Topology("hex", holes=LAKE)).view
    assert fm.Game.from_grid(grid, view=view, topology="hex").topology == view.topology
    with pytest.raises(ValueError, match="has the topology"):
        fm.Game.from_grid(grid, view=view, topology="torus")


@both
def test_arrays_of_different_topologies_are_refused():
    torus, hexagons, flat = (fm.place_mines(4, 4, 0, topology=on) for on in ("torus", "hex", None))
    for call in [
        lambda: fm.make_board(torus, out=hexagons),
        lambda: fm.make_board([torus, hexagons]),
        lambda: fm.make_board([flat, torus]),
        lambda: fm.GameBatch(1, 4, 4, 1).reset(grids=torus),
        lambda: np.stack([torus, hexagons]),
        lambda: np.stack([flat, torus]),
        lambda: np.concatenate([torus[np.newaxis], hexagons[np.newaxis]]),
        lambda: np.where(flat, torus, hexagons),
        lambda: np.concatenate([flat[None], torus[None]]),
        lambda: fm.zini(torus),
    ]:
        with pytest.raises(ValueError, match=r"topolog|only for flat"):
            call()


@pytest.mark.parametrize(
    "change",
    [
        *(copy.copy, copy.deepcopy, np.copy, np.flip, np.transpose, np.zeros_like),
        *(
            lambda array, protocol=protocol: pickle.loads(pickle.dumps(array, protocol))
            for protocol in range(pickle.HIGHEST_PROTOCOL + 1)
        ),
        lambda array: array.astype(float),
        lambda array: array[1:, ::2],
        lambda array: array[[0, 1]],
        lambda array: array.ravel().reshape(array.shape),
        lambda array: array == fm.MINE,
        lambda array: np.ones(array.shape) * array,
        lambda array: np.stack([array, array]).max(axis=0),
        lambda array: np.stack([array, array], out=np.empty((2, 4, 4), np.uint8)),
        lambda array: np.where(np.ones(array.shape, bool), array, fm.MINE),
        lambda array: np.roll(np.pad(array, 2), 2, axis=0),
        lambda array: np.broadcast_to(array, (3, 4, 4)),
    ],
)
def test_the_topology_survives(change):
    board = fm.generate_board(4, 4, 3, seed=1, topology="hex")
    changed = change(board)
    assert changed.topology == fm.Topology("hex")
    assert np.array_equal(changed, change(np.asarray(board)))


def test_what_is_no_board_is_plain():
    grids, others = (fm.place_mines(4, 6, 3, size=5, topology=on) for on in ("hex", "torus"))
    plain = [grids.sum((1, 2)), grids.reshape(5, -1).argmax(axis=1), grids == others]
    plain += [np.asarray(grids), np.concatenate([grids.ravel(), others.ravel()])]
    assert {type(each) for each in plain} == {np.ndarray}
    assert isinstance(grids.sum(), np.integer)


@both
def test_a_view_whose_holes_no_longer_fit_is_refused():
    view = fm.Game(6, 8, 5, topology=TOPOLOGIES["holes"]).view
    for changed, message in [(view[1:], "holes must have"), (view[::-1], "not where")]:
        with pytest.raises(ValueError, match=message):
            fm.render(changed)
    assert fm.render(np.asarray(view)[::-1]).splitlines()[4] == "- / / - - - - -"


def test_its_pickle_and_repr_name_the_public_class():
    array = fm.TopologyArray([[0, 1]], "hex")
    assert b"fastmines." not in pickle.dumps(array)
    assert repr(array) == "TopologyArray([[0, 1]], topology='hex')"
