"""Files and text of boards that are not flat."""

import pickle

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
    with pytest.raises(ValueError, match="give the same topology="):
        fm.load("grid.json")
    for other in ("plane", "hex"):
        with pytest.raises(ValueError, match=f"its topology is .*, and not {other}"):
            fm.load("grid.json", topology=other)
    for name in ("grid.txt", "grid.csv", "grid.npy", "grid.mbf"):
        with pytest.raises(ValueError, match=r"only a \.json file can hold"):
            fm.save(name, GRID, topology=topology)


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
        ("null", "must be a Topology"),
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
