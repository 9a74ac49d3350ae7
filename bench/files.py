"""Loading a large grid from text: the cost should follow the file's size, whatever its shape."""

import json
import math
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fastmines as fm

from .harness import OURS, Contender, Limit, Race, Scale, benchmark

Writer = Callable[[np.ndarray], str]


def text(clear: str = "0", mine: str = "1", separator: str = ",", end: str = "\n") -> Writer:
    def write(grid: np.ndarray) -> str:
        marks = np.full((len(grid), 2 * grid.shape[1]), 2, np.uint8)
        marks[:, ::2], marks[:, -1] = grid, 3
        return marks.tobytes().decode().translate([clear, mine, separator, end])

    return write


packed = text(".", "*", "")


def with_index(grid: np.ndarray) -> str:
    rows = (f"{k},{row}\n" for k, row in enumerate(text()(grid).splitlines()))
    return "".join(f",{k}" for k in range(grid.shape[1])) + "\n" + "".join(rows)


def as_numbered_floats(grid: np.ndarray) -> str:
    return "".join(" ".join(f"{n}.0" for n in row) + "\n" for row in fm.make_board(grid).tolist())


def as_json(grid: np.ndarray) -> str:
    return json.dumps({"mineBoard": grid.tolist()})


def with_headers(batch: np.ndarray) -> str:
    return "".join(f"{len(grid)} {len(grid[0])}\n{packed(grid)}" for grid in batch)


def with_titles(batch: np.ndarray) -> str:
    return "".join(f"Field #{k}:\n{packed(grid)}\n" for k, grid in enumerate(batch))


def as_json_lines(batch: np.ndarray) -> str:
    return "".join(as_json(grid) + "\n" for grid in batch)


def peak_memory(path: Path) -> float:
    """Return the most that loading holds at once, as a multiple of the file's size."""
    tracemalloc.start()
    try:
        fm.load(path)
        return tracemalloc.get_traced_memory()[1] / path.stat().st_size
    finally:
        tracemalloc.stop()


@benchmark
def load(scale: Scale) -> Iterator[Race]:
    cells = scale(8_000_000, 64)
    side = math.isqrt(cells)
    square, tall, beginners = (side, side), (cells // 2, 2), (max(cells // 81, 2), 9, 9)
    files: dict[str, tuple[tuple[int, ...], Writer]] = {
        OURS: (square, text()),
        "tall": (tall, text()),
        "tall, CRLF": (tall, text(end="\r\n")),
        "tall, CR": (tall, text(end="\r")),
        "tall, indexed": ((cells // 8, 2), with_index),
        "wide": ((1, cells), text()),
        "comment lines": ((2, 2), lambda grid: "# a comment line\n" * (cells // 8) + text()(grid)),
        "title lines": ((2, 3), lambda grid: "A line of a title\n" * (cells // 8) + text()(grid)),
        "JSON": (square, as_json),
        "JSON, tall": (tall, as_json),
        "9x9s, JSON Lines": (beginners, as_json_lines),
        "9x9s, headers": (beginners, with_headers),
        "9x9s, titles": (beginners, with_titles),
        "packed . and *": (square, packed),
        "0.0 and 1.0": (square, text("0.0", "1.0", " ")),
        "0.0 to 9.0": (square, as_numbered_floats),
        "FALSE and TRUE": (square, text("FALSE", "TRUE")),
    }
    with tempfile.TemporaryDirectory() as folder:
        memory: dict[str, float] = {}

        def loading(name: str) -> Contender:
            shape, write = files[name]
            rows = math.prod(shape[:-1])
            grid = fm.place_mines(rows, shape[-1], rows * shape[-1] // 5, seed=1).reshape(shape)
            path = Path(folder, f"{len(memory)}.txt")
            size = path.write_bytes(write(grid).encode())
            memory[f"memory / size: {'square' if name == OURS else name}"] = peak_memory(path)
            return Contender(partial(fm.load, path), partial(np.array_equal, grid), size)

        others = {name: partial(loading, name) for name in files if name != OURS}
        yield Race(
            "Load text, against a square CSV of 16 MB",
            "byte",
            loading(OURS),
            others,
            extra=memory,
            limits=[Limit(name, OURS, 5) for name in others],
        )
