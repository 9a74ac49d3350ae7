"""Time the engine on this machine, beside plain NumPy.

example:
  fastmines bench --side 2048
"""

import argparse
import math
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import (
    BACKEND,
    board_stats,
    flood_fill,
    generate_board,
    neighbor_counts,
    place_mines,
    sample_stats,
)
from ..._support.cells import Grid
from ..._support.checks import check_positive
from .. import streams
from ..timing import duration, environment, take_turns

Work = tuple[str, Callable[[], object], Callable[[], object] | None]  # title, ours, NumPy's

_CALLS = 1000 if BACKEND == "cython" else 10


def configure(parser: argparse.ArgumentParser) -> None:
    side = 4096 if BACKEND == "cython" else 256
    parser.add_argument("--side", type=int, default=side, help=f"of the large board ({side})")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each line (1)")


def numpy_place(rows: int, cols: int, mines: int) -> Grid:
    grid = np.zeros(rows * cols, np.uint8)
    grid[np.random.default_rng(1).choice(grid.size, mines, replace=False, shuffle=False)] = 1
    return grid.reshape(rows, cols)


def numpy_count(cells: ArrayLike) -> NDArray[np.uint8]:
    grid = np.asarray(cells, np.uint8)
    padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.uint8)  # faster than np.pad
    padded[1:-1, 1:-1] = grid
    sums = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.uint8] = sums[:, :-2] + sums[:, 1:-1] + sums[:, 2:] - grid
    return counts


def _repeated(call: Callable[[], object]) -> Callable[[], object]:
    """One small call is too short for the clock."""
    return partial(timeit.Timer(call).timeit, _CALLS)


def _work(side: int) -> Iterator[Work]:
    mines, boards, large = side * side // 5, max(side * side // 2048, 1), f"{side}x{side}"
    grid = place_mines(side, side, mines, seed=1)
    sparse = place_mines(side, side, mines // 20, seed=1, opening=(0, 0))
    if not np.array_equal(neighbor_counts(grid), numpy_count(grid)):
        raise RuntimeError("the neighbour count disagrees with NumPy's")
    expert = partial(generate_board, 16, 30, 99)
    small = place_mines(16, 30, 99, seed=1, opening=(0, 0))
    yield f"{_CALLS:,} calls: an expert board", _repeated(lambda: expert(seed=1)), None
    for form, given in {"an array": small, "lists": small.tolist()}.items():
        ours, numpys = (partial(count, given) for count in (neighbor_counts, numpy_count))
        yield f"{_CALLS:,} calls: count it, as {form}", _repeated(ours), _repeated(numpys)
    yield f"{_CALLS:,} calls: fill it", _repeated(lambda: flood_fill(small, 0, 0)), None
    yield f"{_CALLS:,} calls: its 3BV", _repeated(lambda: board_stats(small)), None
    yield f"{boards:,} expert boards in a call", lambda: expert(seed=1, size=boards), None
    yield f"3BV of {boards:,} expert boards", lambda: sample_stats(16, 30, 99, boards), None
    place = partial(place_mines, side, side, mines, seed=1)
    yield f"place 20% on {large}", place, lambda: numpy_place(side, side, mines)
    yield f"count {large}", lambda: neighbor_counts(grid), lambda: numpy_count(grid)
    yield f"fill {large} at 1%", lambda: flood_fill(sparse, 0, 0), None


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.seconds < math.inf:
        raise ValueError(f"--seconds must be finite and not negative, got {args.seconds}")
    work = list(_work(check_positive("--side", args.side)))
    if not args.json:
        print(", ".join(f"{name} {value}" for name, value in environment().items()))
    seconds = {}
    for title, ours, numpys in work:
        contenders = {"fastmines": ours} | ({"NumPy": numpys} if numpys else {})
        best = {name: min(times) for name, times in take_turns(contenders, args.seconds).items()}
        ratio = f"{best['NumPy'] / best['fastmines']:8.1f}x NumPy" if "NumPy" in best else ""
        seconds[title] = best
        line = f"{title:<36}{duration(best['fastmines']):>9}{ratio}"
        print(line, file=sys.stderr if args.json else sys.stdout, flush=True)
    if args.json:
        streams.print_json({"environment": environment(), "seconds": seconds})
