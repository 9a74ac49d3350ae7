"""Outside extensions, compiled against whichever fastmines the tests import."""

import shutil
from dataclasses import astuple
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
import oracles
from helpers import ROOT, cells_of, indices, python, seeds, shapes

pytest.importorskip("Cython")
pytest.importorskip("setuptools")
pytestmark = pytest.mark.usefixtures("compiled")


def build(source, folder):
    """Compile with capi.pxd alone in sight, which shows that it needs no other file."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shutil.copy(source, folder)
        Path("fastmines").mkdir()
        Path("fastmines/__init__.py").touch()
        shutil.copy(Path(fm.__file__).with_name("capi.pxd"), "fastmines")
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


def test_the_example(tmp_path):
    example = ROOT / "examples/cython_extension"
    build(example / "easiest.pyx", tmp_path)
    child = python(shutil.copy(example / "run.py", tmp_path), 2000)
    bbbv = fm.board_stats(fm.place_mines(16, 30, 99, seed=1, size=2000)).bbbv
    assert child.stdout.startswith(f"board {bbbv.argmin()} of seed 1 has a 3BV of {bbbv.min()}\n")
