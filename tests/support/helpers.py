import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using

ROOT = Path(__file__).parents[2]
EXPERT = (16, 30, 99)
WIDTHS = [1, 2, 3, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129]
# For the tests of pickles that were written with NumPy 2.
from_numpy_2 = pytest.mark.skipif(np.__version__ == "1.26.0", reason="it cannot read their arrays")


def on_both(function):
    """Return what a function gives on the compiled backend, and on the twin."""
    return using("cython")(function)(), using("python")(function)()


def grid_of(text):
    """Read a grid such as "*../...", whose rows end at slashes."""
    return np.array([[cell == "*" for cell in row] for row in text.split("/")], np.uint8)


def digits(array):
    return "/".join("".join(map(str, row)) for row in array)


def python(*arguments, **environment):
    """Run a child interpreter; a variable set to None is removed from its environment."""
    merged = {
        name: value for name, value in (os.environ | environment).items() if value is not None
    }
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=merged, timeout=300)


seeds = st.integers(0, 2**128 - 1) | st.integers(0, 10)
indices = st.integers(0, 2**64 - 100) | st.integers(0, 10)
shapes = st.tuples(st.integers(1, 12), st.sampled_from(WIDTHS)) | st.tuples(
    st.sampled_from(WIDTHS), st.integers(1, 12)
)


@st.composite
def grids(draw):
    """Grids made by NumPy, so that they do not depend on our placement."""
    density = draw(st.sampled_from([0.03, 0.08, 0.2, 0.5, 0, 1]))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return (rng.random(draw(shapes)) < density).astype(np.uint8)


def cells_of(rows, cols):
    return st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))


@using("cython")
def stuck_views(rows, cols, mines, games):
    """Return the positions where logic is stuck, after each of the first few guesses."""
    grids = fm.place_mines(rows, cols, mines, seed=1, size=games, opening=(0, 0))
    results = [solver.play(grids, start=(0, 0), strategy="safest", max_guesses=k) for k in range(4)]
    views = np.concatenate([result.views[~result.won] for result in results])
    return views[(views != fm.MINE).all(axis=(1, 2))]


def least_enough(is_enough):
    low, high = 0, 1 << 20
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high


@contextmanager
def dask_client(folder):
    """Start a cluster of two processes on loopback, and stop it afterwards."""
    distributed = pytest.importorskip("distributed")
    with (
        # Dask keeps asking a dead worker for its results for this long: 30 s by default.
        pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "5s"}),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # else it takes port 8787 anyway
            local_directory=folder,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client
