"""Loading a large grid from text."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fastmines as fm

from .harness import Contender, Race, Scale, benchmark


@benchmark
def load(scale: Scale) -> Iterator[Race]:
    side = scale(4096, 8)
    grid = fm.place_mines(side, side, side**2 // 5, seed=1)
    with tempfile.TemporaryDirectory() as folder:

        def loading(clear: str, mine: str, separator: str) -> Contender:
            path = Path(folder, f"{len(clear)}-{len(separator)}.txt")
            rows = (separator.join([(clear, mine)[cell] for cell in row.data]) for row in grid)
            path.write_text("\n".join(rows))
            return Contender(partial(fm.load, path), partial(np.array_equal, grid))

        others = {
            "packed . and *": partial(loading, ".", "*", ""),
            "0.0 and 1.0": partial(loading, "0.0", "1.0", " "),
            "FALSE and TRUE": partial(loading, "FALSE", "TRUE", ","),
        }
        yield Race(
            "Load 4096x4096, against a CSV of 0 and 1", "file", loading("0", "1", ","), others
        )
