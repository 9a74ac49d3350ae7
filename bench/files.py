"""Loading a large grid from a CSV file, and a position from a string, beside NumPy."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fastmines as fm
from fastmines._bench.lines import OURS

from .harness import Contender, Limit, Race, Scale, benchmark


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


@benchmark
def load_position(_: Scale) -> Iterator[Race]:
    game = fm.Game(16, 30, 99, seed=1, first_click="opening")
    game.reveal(8, 15)
    text, document = game.render(), json.dumps({"view": game.view.tolist(), "mines": 99})
    is_right = partial(np.array_equal, game.view)

    def split() -> object:
        rows = [[-1 if c == "-" else int(c) for c in line.split()] for line in text.splitlines()]
        return np.array(rows, np.int8)

    def race(title: str, source: str, name: str, bare: Callable[[], object]) -> Race:
        ours = Contender(lambda: fm.loads_position(source, 99).view, is_right)
        others = {name: lambda: Contender(bare, is_right)}
        return Race(title, "position", ours, others, limits=[Limit(OURS, name, 3)])

    yield race("Load an expert view from `render`", text, "a list comprehension", split)
    yield race(
        "Load an expert position from JSON",
        document,
        "json and NumPy",
        lambda: np.array(json.loads(document)["view"], np.int8),
    )
