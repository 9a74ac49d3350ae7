"""Outside extensions, compiled against whichever fastmines the tests import."""

import gc
import shutil
import signal
import sys
from contextlib import chdir
from dataclasses import astuple
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import brute_force
import fastmines as fm
import oracles
from fastmines import solver
from helpers import ROOT, cells_of, grids, indices, python, seeds, shapes
from isolation import hard_position, isolated

pytest.importorskip("Cython")
pytest.importorskip("setuptools")
pytestmark = pytest.mark.usefixtures("compiled")


@cache
def has_compiler():
    """Whether setuptools can compile a file that needs only Python's headers."""
    setup = "from setuptools import *; setup(ext_modules=[Extension('probe', ['probe.c'])])"
    with TemporaryDirectory() as folder, chdir(folder):
        Path("probe.c").write_text("#include <Python.h>\nint PyInit_probe(void) { return 0; }\n")
        return python("-c", setup, "build_ext").returncode == 0


def build(source, folder):
    """Compile with only the top .pxd files in sight, which shows that capi needs no other file."""
    if not has_compiler():
        pytest.skip("there is no C compiler")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shutil.copy(source, folder)
        Path("fastmines").mkdir()
        Path("fastmines/__init__.py").touch()
        for name in ("__init__.pxd", "capi.pxd"):
            shutil.copy(Path(fm.__file__).with_name(name), "fastmines")
        done = python("-m", "Cython.Build.Cythonize", "-i", source.name, CFLAGS="-O0")
        shutil.rmtree("fastmines")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    build(ROOT / "tests/adapters/client.pyx", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return import_module("client")


@given(shapes, seeds, indices, st.sampled_from([None, "safe", "opening"]), st.data())
def test_it_gets_the_facades_boards(client, shape, seed, index, keep, data):
    cell, connectivity = data.draw(cells_of(*shape)), data.draw(st.sampled_from([4, 8]))
    mines = data.draw(st.integers(0, max(shape[0] * shape[1] - 9, 0)))
    grid = fm.place_mines(*shape, mines, seed=seed, index=index, **({keep: cell} if keep else {}))
    planes = np.empty((5, *shape), np.uint8)
    outcomes, stats = client.call_all(planes, mines, seed, index, keep, cell, connectivity)
    board, mask = oracles.board(grid), oracles.opened(grid, *cell, connectivity)
    assert outcomes == [client.OK] * 4
    assert np.array_equal(planes, [grid, board, oracles.counts(grid), board, mask])
    assert stats == oracles.stats(grid)


def test_a_board_is_not_a_grid(client):
    planes = fm.generate_board(9, 9, 10, seed=1, size=5)
    assert client.call_all(planes)[0] == [client.NOT_A_GRID] * 4


def test_a_huge_board_needs_no_gil(client, monkeypatch):
    """The kernels poll for Ctrl-C only on a huge board. In a child, as a failure would hang."""
    monkeypatch.chdir(Path(client.__file__).parent)
    call = "client.call_all(numpy.empty((5, 2200, 2200), 'u1'), 50_000, 1, 0, 'opening')[1]"
    child = python("-c", f"import client, numpy; print({call})")
    grid = fm.place_mines(2200, 2200, 50_000, seed=1, opening=(0, 0))
    assert child.stdout == f"{astuple(fm.board_stats(grid))}\n", child.stderr


@given(grids(), st.sampled_from([4, 8]), st.sampled_from([0, 0.1, 0.6, 1]), seeds)
def test_reveal_is_the_games_on_any_view(client, grid, connectivity, share_open, seed):
    """The clicks go on after the game is won or lost."""
    board, rng = fm.make_board(grid), np.random.default_rng(seed)
    covers = rng.choice([fm.HIDDEN, fm.FLAG], grid.shape, p=[0.9, 0.1])
    is_open = (rng.random(grid.shape) < share_open) & (grid == 0)
    view = np.where(is_open, board.view(np.int8), covers).astype(np.int8)
    game = fm.Game.from_grid(grid, view=view, connectivity=connectivity)
    for cell in rng.integers(grid.shape, size=(8, 2)):
        assert client.reveal(board, view, *cell, connectivity) == (client.OK, game.reveal(*cell))
        assert np.array_equal(view, game.view)


@pytest.mark.parametrize("col", [0, 3])
def test_a_click_that_a_hole_could_change_is_refused(client, col):
    view = row_of(-1, fm.HOLE, -1, -1)
    assert client.reveal(fm.make_board([[0, 0, 0, 1]]), view, 0, col, 8) == (client.WRONG_VIEW, 0)
    assert view.tolist() == [[-1, fm.HOLE, -1, -1]]


@given(grids(), st.data())
def test_a_click_can_be_checked(client, grid, data):
    cell, other = (data.draw(cells_of(*grid.shape)) for _ in range(2))
    board, view = fm.make_board(grid), np.full(grid.shape, fm.HIDDEN, np.int8)
    assert client.check_click(grid, view, *cell) == (grid.any(), False)
    for value in range(-3, 11):
        view[other] = value
        fits = value in (fm.FLAG, fm.HIDDEN, int(board[other]))
        assert client.check_click(board, view, *cell) == (False, not fits)


@given(grids(), st.sampled_from([4, 8]), st.data())
def test_a_first_click_opens_what_scipy_finds(client, grid, connectivity, data):
    cell, view = data.draw(cells_of(*grid.shape)), np.full(grid.shape, fm.HIDDEN, np.int8)
    client.reveal(fm.make_board(grid), view, *cell, connectivity)
    mask = oracles.opened(grid, *cell, connectivity) & (not grid.all())
    assert np.array_equal(view, np.where(mask, oracles.board(grid), fm.HIDDEN))


@given(brute_force.positions(), st.booleans(), st.booleans())
def test_probabilities_are_the_shares_of_all_layouts(client, position, trust_flags, own_thread):
    view, mines = position
    risks, mined = np.empty(view.shape), brute_force.fitting_boards(view, mines) == fm.MINE
    if trust_flags:
        mined = mined[mined[:, view == fm.FLAG].all(axis=1)]
    outcome = client.probabilities(view, mines, risks, trust_flags, own_thread=own_thread)
    assert outcome == (client.OK if len(mined) else client.NO_LAYOUT)
    if len(mined):
        assert np.allclose(risks, mined.mean(axis=0))
        assert np.array_equal(risks, solver.probabilities(view, mines, trust_flags=trust_flags))


def row_of(*cells):
    return np.array([cells], np.int8)


def polled_position():
    """A view with enough cells for the solver to check for Ctrl-C."""
    grid = fm.place_mines(800, 800, 70_000, seed=1)
    return np.where(grid, fm.HIDDEN, fm.make_board(grid).view(np.int8)), 70_000


OUTCOMES = [
    (lambda: (row_of(-1, 1, -1), 1), 2**63 - 1, "OK"),
    (polled_position, 10**7, "OK"),
    (lambda: (row_of(-1, 3, -1), 1), 100, "NO_LAYOUT"),
    (lambda: (row_of(-1, 1, -1), 2), 100, "NO_LAYOUT"),
    (lambda: (row_of(-1, 1, -1), -1), 100, "NO_LAYOUT"),
    (lambda: (row_of(-1, 1, -1), sys.maxsize), 100, "NO_LAYOUT"),
    (lambda: (row_of(9, 1, -1), 1), 100, "NOT_A_VIEW"),
    (lambda: (row_of(-4, 1, -1), 1), 100, "NOT_A_VIEW"),
    (lambda: (row_of(fm.HOLE, 1, -1), 1), 100, "NOT_A_VIEW"),
    (lambda: (np.zeros((1, 2**24 + 1), np.int8), 0), 100, "NOT_A_VIEW"),
    (lambda: (row_of(-1, 1, -1), 1), 1, "WORK_LIMIT"),
    (lambda: hard_position(41), 10**6, "WORK_LIMIT"),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("own_thread", [False, True])
@pytest.mark.parametrize(("position", "max_work", "name"), OUTCOMES)
def test_each_outcome_is_a_code(client, position, max_work, name, own_thread):
    view, mines = position()
    outcome = client.probabilities(view, mines, np.empty(view.shape), False, max_work, own_thread)
    assert outcome == getattr(client, name)


@pytest.mark.parametrize(("position", "max_work", "name"), OUTCOMES)
def test_ctrl_c_waits_for_the_right_outcome(client, position, max_work, name):
    (view, mines), outcomes = position(), []

    def call():
        client.probabilities_after_ctrl_c(view, mines, np.empty(view.shape), max_work, outcomes)
        for _ in range(2):  # Python looks for signals as a loop goes round
            pass

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    gc.disable()  # Hypothesis gives the collector a callback, which would swallow the interrupt.
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        gc.enable()
        signal.signal(signal.SIGINT, before)
    assert outcomes == [getattr(client, name)]


def test_a_failure_leaves_no_trace(client):
    view = row_of(-1, 1, -1)
    risks = np.empty(view.shape)
    assert client.probabilities(view, 1, risks, False, 1, False) == client.WORK_LIMIT
    assert client.probabilities(view, 1, risks, own_thread=False) == client.OK
    assert risks.tolist() == [[0.5, 0, 0.5]]
    with pytest.raises(solver.LimitError, match="max_work=1 "):
        solver.probabilities(view, 1, max_work=1)


@pytest.mark.parametrize("logic", ["single", "pair", "clues", "total"])
@pytest.mark.parametrize(
    ("board", "size"),
    [((4, 5, 4), 200), ((9, 9, 14), 200), ((400, 400, 24_000), 1), ((40_000, 3, 200), 1)],
)
def test_is_solvable_is_the_solvers(client, board, size, logic):
    found = fm.place_mines(*board, seed=1, size=size, opening=(1, 1))
    expected = solver.is_solvable(found, 1, 1, logic=logic).tolist()
    assert [client.is_solvable(grid, 1, 1, logic) for grid in found] == [
        (client.OK, answer) for answer in expected
    ]


def test_each_outcome_of_is_solvable_is_a_code(client):
    grid = np.array([[0, 0, 1, 0]], np.uint8)
    assert client.is_solvable(grid, 0, 0) == (client.OK, True)
    assert client.is_solvable(grid, 0, 2) == (client.OK, False)
    assert client.is_solvable(fm.make_board(grid), 0, 0)[0] == client.NOT_A_GRID
    assert client.is_solvable(np.zeros((1, 2**24 + 1), np.uint8), 0, 0)[0] == client.TOO_LARGE
    assert client.is_solvable(np.array([[1, 0, 0]], np.uint8), 0, 1, max_work=1)[0] == (
        client.WORK_LIMIT
    )


def run_out_of_memory(folder):
    import resource

    sys.path.insert(0, folder)
    client = import_module("client")
    positions = [hard_position(61), (np.full((4096, 4096), fm.HIDDEN, np.int8), 1)]
    risks = [np.empty(view.shape) for view, _ in positions]
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(
        resource.RLIMIT_AS, (used + 2**26, resource.getrlimit(resource.RLIMIT_AS)[1])
    )
    for position, out in zip(positions, risks, strict=True):
        assert client.probabilities(*position, out, False, 2**30, False) == client.NO_MEMORY


@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_no_memory_is_a_code(client):
    isolated(run_out_of_memory, str(Path(client.__file__).parent))


def test_fastmines_alone_does_not_import_the_solver():
    child = python("-c", "import sys, fastmines; print('fastmines.solver' in sys.modules)")
    assert child.stdout == "False\n", child.stderr


def test_the_example(tmp_path):
    example = ROOT / "examples/cython_extension"
    build(example / "easiest.pyx", tmp_path)
    child = python(shutil.copy(example / "run.py", tmp_path), 2000)
    bbbv = fm.board_stats(fm.place_mines(16, 30, 99, seed=1, size=2000)).bbbv
    assert child.stdout.startswith(f"board {bbbv.argmin()} of seed 1 has a 3BV of {bbbv.min()}\n")
