"""Files and text of boards that are not flat."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

import fastmines as fm
import topology_oracles as oracles
from fastmines import solver

pytestmark = pytest.mark.usefixtures("backend", "file")
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

H, X = fm.HIDDEN, fm.HOLE
GRID = np.eye(4, 5, dtype=np.uint8)
HOLED = fm.Topology(holes=np.eye(4, 5, 1))


@reusing_files
@given(oracles.grids(80))
def test_a_shape_comes_back(case):
    grid, topology = case
    fm.save("grid.json", grid, topology=topology)
    assert np.array_equal(fm.load("grid.json", topology=topology), grid)

    game = fm.Game.from_grid(grid, topology=topology)
    for cell in np.argwhere(grid == 0)[::5]:
        game.reveal(*cell)
    position = fm.Position(game.view, game.mines, topology)
    fm.save_position("view.json", game)
    assert pickle.loads(pickle.dumps(fm.load_position("view.json"))) == position
    assert fm.load_position("view.json", topology=topology) == position
    assert fm.loads_position(game.render(labels=True), game.mines, topology=topology) == position
    assert np.array_equal(fm.loads(game.render(True, labels=True), topology=topology), grid)


def test_text_draws_hexagons_and_holes():
    topology = fm.Topology("hex", holes=[[0, 0, 1], [0, 0, 0], [0, 0, 0]])
    game = fm.Game.from_grid([[1, 0, 0], [0, 0, 0], [0, 0, 0]], topology=topology)
    assert game.render(show_hidden=True) == "9 1 /\n 1 0 0\n0 0 0"
    assert (
        fm.render(game.view, hole=" ", separator="   ", topology="hex").split("\n")[1]
        == "  -   -   -"
    )
    with pytest.raises(ValueError, match="need a separator"):
        fm.render(game.view, separator="", topology="hex")
    with pytest.raises(ValueError, match=r"open cell in the hole at \(0, 2\)"):
        fm.render(np.ones((3, 3)), topology=topology)


@pytest.mark.parametrize("topology", ["torus", HOLED])
def test_a_grid_does_not_lose_its_shape(topology):
    fm.save("grid.json", GRID, topology=topology)
    grid = fm.load("grid.json")
    assert grid.topology == (fm.Topology(wrap=True) if topology == "torus" else topology)
    fm.save("again.json", grid)
    assert Path("again.json").read_text() == Path("grid.json").read_text()
    with pytest.raises(ValueError, match="an array has the topology"):
        fm.save("again.json", grid, topology="hex")
    for other in ("plane", "hex"):
        with pytest.raises(ValueError, match=f"its topology is .*, and not {other}"):
            fm.load("grid.json", topology=other)
    for name in ("grid.txt", "grid.csv", "grid.npy", "grid.mbf"):
        with pytest.raises(ValueError, match=r"only a \.json file can hold"):
            fm.save(name, GRID, topology=topology)
        for array in (grid, [grid, grid]):
            with pytest.raises(ValueError, match=r"only a \.json file can hold.*np\.asarray"):
                fm.save(name, array)
        fm.save(name, np.asarray(grid))
        assert type(fm.load(name)) is np.ndarray
        assert fm.load(name, topology=topology).topology == grid.topology


@pytest.mark.parametrize("topology", [fm.Topology(wrap=True), fm.Topology("hex", holes=GRID)])
def test_a_view_carries_its_topology_to_a_file_and_back(topology):
    view = fm.TopologyArray(np.where(GRID, X if topology.holes is not None else H, H), topology)
    fm.save_position("a.json", view, 2)
    for position in (fm.load_position("a.json"), fm.Position(view, 2)):
        assert position.view.topology == position.topology == topology
    for name in ("a.mine", "a.npy"):
        with pytest.raises(ValueError, match=r"only a \.json file can hold"):
            fm.save_position(name, view, 2)
    with pytest.raises(ValueError, match="an array has the topology"):
        fm.save_position("a.json", view, 2, topology="plane")


def test_a_position_that_was_stored_with_a_plain_view():
    position = fm.Position(np.full((3, 3), H), 1)
    vars(position)["topology"] = fm.Topology("hex")
    assert pickle.loads(pickle.dumps(position)).view.topology == fm.Topology("hex")


@pytest.mark.parametrize("cols", [5, 18, 19, 40])
def test_a_pasted_repr_keeps_its_topology(cols):
    grid = np.eye(4, cols, dtype=np.uint8)
    for cells in (grid, np.stack([grid, grid])):
        loaded = fm.loads(repr(fm.TopologyArray(cells, "torus")))
        assert (loaded.tolist(), loaded.topology) == (cells.tolist(), fm.Topology(wrap=True))
    text = repr(fm.TopologyArray(np.full((4, cols), H, np.int8), "hex"))
    assert fm.loads_position(text, 1).view.topology == fm.Topology("hex")
    with pytest.raises(ValueError, match="its topology is hex, and not plane"):
        fm.loads_position(text, 1, topology="plane")
    with pytest.raises(ValueError, match="its topology is custom"):
        fm.loads(repr(fm.TopologyArray(grid, fm.Topology(wrap=(False, True)))))


def test_a_position_does_not_lose_its_shape():
    torus, holed = (fm.Game.from_grid(GRID, topology=each) for each in ("torus", HOLED))
    for name, game in [("a.mine", torus), ("a.npy", torus), ("a.mine", holed)]:
        with pytest.raises(ValueError, match=r"\.json"):
            fm.save_position(name, game)
    fm.save_position("a.npy", holed.view, 4)
    assert fm.load_position("a.npy", 4).topology == HOLED
    with pytest.raises(ValueError, match="leave them out"):
        fm.save_position("a.json", torus, 4)

    torus.reveal(3, 0)
    fm.save_position("a.json", torus.view, 4, topology="torus")
    assert np.array_equal(
        solver.probabilities(fm.load_position("a.json")), solver.probabilities(torus)
    )


def test_a_symbol_may_be_a_hole():
    symbols, holed = {"#": fm.HOLE}, fm.Topology(holes=[[0, 1, 0], [0, 0, 0]])
    position = fm.loads_position("1#-\n---", 1, symbols=symbols)
    assert (position.view.tolist(), position.topology) == ([[1, X, H], [H, H, H]], holed)
    assert fm.loads("*#.\n...", symbols=symbols, topology=holed).tolist() == [[1, 0, 0], [0, 0, 0]]
    with pytest.raises(ValueError, match="it has holes"):
        fm.loads("*#.\n...", symbols=symbols)


def test_an_edge_that_no_flat_board_has_is_not_taken_for_labels():
    text = "0,1,2\n-1,-1,-1\n-1,-1,-1\n"
    assert fm.loads_position(text, 2).view.shape == (2, 3)
    with pytest.raises(ValueError, match="may be cells or labels"):
        fm.loads_position(text, 2, topology="hex")
    assert fm.loads_position("0 1 2\n- - -", 2, topology="hex").view.shape == (2, 3)


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ('"sphere"', "one of 'plane'"),
        ("3", "must be a Topology"),
        ('{"wraps": true}', "no 'wraps'"),
        ('{"wrap": 1}', "wrap"),
        ('{"neighbors": [[0, 1]]}', "opposite"),
        ('{"holes": [[1]]}', "board's shape"),
        ('{"holes": [[1, 0]]}', "open cell in the hole"),
        ('"torus"', "too small"),
    ],
)
def test_a_bad_topology_is_the_files_fault(field, message):
    with pytest.raises(ValueError, match=message):
        fm.loads_position(f'{{"view": [[1, -1]], "mines": 1, "topology": {field}}}')


def test_grids_of_two_shapes_make_no_batch():
    with pytest.raises(ValueError, match="mixes the topologies hex and plane"):
        fm.loads('{"mineBoard": [[0]], "topology": "hex"}\n{"mineBoard": [[0]]}')
