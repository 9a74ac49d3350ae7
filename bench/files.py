"""Loading a large grid from a CSV file, beside NumPy."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fastmines as fm

from .harness import Contender, Race, Scale, benchmark


@benchmark
def load(scale: Scale) -> Iterator[Race]:
    side = scale(1000, 8)
    grid = fm.place_mines(side, side, side * side // 5, seed=1)
    is_right = partial(np.array_equal, grid)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "grid.csv")

        def race(title: str, dtype: type) -> Race:
            size = path.stat().st_size
            loadtxt = partial(np.loadtxt, path, dtype, delimiter=",")
            ours = Contender(partial(fm.load, path), is_right, size)
            return Race(title, "byte", ours, {"NumPy": lambda: Contender(loadtxt, is_right, size)})

        fm.save(path, grid)
        yield race(f"Load a CSV of {side}x{side} from `save`", np.uint8)
        np.savetxt(path, grid, "%.1f", ",", header="seed 1")
        yield race(f"Load a CSV of {side}x{side} floats below a comment", float)
