"""Shapes, densities and sizes at which a kernel could fall off a cliff."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import fastmines as fm
from fastmines._bench import work

from . import checks
from .engine import filling
from .harness import OURS, Contender, Limit, Race, Scale, benchmark

KERNELS = ("place", "count", "fill")


def kernel_on(
    kernel: str, rows: int, cols: int, density: float, size: int | None = None
) -> Contender:
    mines, cells = round(rows * cols * density), (size or 1) * rows * cols
    place = partial(fm.place_mines, rows, cols, mines, seed=1, size=size)
    if kernel == "place":
        return Contender(place, partial(checks.are_grids, mines=mines), cells)
    grids = place()
    if kernel == "count":
        check = partial(np.array_equal, checks.counts_of(grids))
        return Contender(partial(fm.neighbor_counts, grids), check, cells)
    return filling(work.fill, grids)


def sweep(title: str, cases: dict[str, partial[Contender]]) -> Race:
    (first, make), *others = cases.items()
    return Race(f"{title}, against {first}", "cell", make(), dict(others), seconds=1)


@benchmark
def shapes(scale: Scale) -> Iterator[Race]:
    cells = scale(1 << 20, 1 << 10)
    widths = (1024, cells, cells // 2, 1, 2, 9, 17, 33, 63, 65, 129, 1025, 4097)
    for kernel, density in zip(KERNELS, (0.2, 0.2, 0), strict=True):
        cases = {
            f"{cells // cols}x{cols}": partial(kernel_on, kernel, cells // cols, cols, density)
            for cols in widths
        }
        if kernel != "fill":
            cases["9x9, in a batch"] = partial(kernel_on, kernel, 9, 9, density, cells // 81)
        limits = [Limit("9x9, in a batch", OURS, 2, 1.5)] if kernel == "count" else []
        yield replace(sweep(f"Shapes: {kernel}", cases), limits=limits)


@benchmark
def densities(scale: Scale) -> Iterator[Race]:
    side = scale(1024, 20)
    for kernel in ("place", "count"):
        cases = {
            f"{100 * density:g}% mines": partial(kernel_on, kernel, side, side, density)
            for density in (0.2, 0, 0.5, 0.9999)
        }
        yield sweep(f"Densities: {kernel}", cases)


def mazes(side: int) -> dict[str, np.ndarray]:
    """Grids whose one opening is as winding as can be. A corridor of zeros is 4 cells apart."""
    rows, cols = np.indices((side, side))
    comb = (cols % 4 == 3) & (rows > 2)
    spiral = np.zeros((side, side), bool)
    for ring in range(3, side // 2 - 4, 4):
        far = side - 1 - ring
        spiral[ring, max(ring - 4, 0) : far + 1] = spiral[ring : far + 1, far] = True
        spiral[far, ring : far + 1] = spiral[ring + 4 : far + 1, ring] = True
    # Blocks of 3x3 zeros, which touch at their corners only.
    checkerboard = (rows % 3 == 1) & (cols % 3 == 1) & ((rows // 3 + cols // 3) % 2 == 1)
    grids = {"no mines": rows < 0, "spiral": spiral, "comb": comb, "comb on its side": comb.T}
    grids["checkerboard"] = checkerboard
    return {name: np.ascontiguousarray(grid, np.uint8) for name, grid in grids.items()}


@benchmark
def openings(scale: Scale) -> Iterator[Race]:
    fill = work.fill
    grids = mazes(scale(1024, 40))
    yield sweep("Openings", {name: partial(filling, fill, grid) for name, grid in grids.items()})


def repeated(kernel: str, side: int, density: float) -> Contender:
    """A small board is timed over many calls, or the timer and cold caches would be the time."""
    once, calls = kernel_on(kernel, side, side, density), min(200, 1 + 2**22 // side**2)

    def run() -> np.ndarray:
        for _ in range(calls):
            result = once.run()
        return result

    return Contender(run, once.check, once.units * calls)


@benchmark
def sizes(scale: Scale) -> Iterator[Race]:
    sides = [round(10 ** (power / 2)) for power in range(2, scale(9, 3))]
    for kernel, density in zip(KERNELS, (0.2, 0.2, 0.01), strict=True):
        cases = {f"{n}x{n}": partial(repeated, kernel, n, density) for n in sides}
        race = sweep(f"Sizes: {kernel}", cases)
        race.extra["sides"] = sides
        yield race


def python(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)


PEAK_MEMORY = """
import fastmines as fm
def peak():
    return 1024 * int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
side = {side}
grid = fm.place_mines(side, side, side * side // 100, seed=1, opening=(0, 0))
before = peak()
result = {call}
print((peak() - before - result.nbytes) / grid.size)
"""


@benchmark
def memory(scale: Scale) -> Iterator[Race]:
    """Growth of a fresh process's peak memory, beyond the result. It needs Linux."""
    calls = {
        "place": "fm.place_mines(side, side, side * side // 5)",
        "place and count": "fm.generate_board(side, side, side * side // 5)",
        "count": "fm.neighbor_counts(grid)",
        "fill": "fm.flood_fill(grid, 0, 0)",
    }
    for side in (scale(3162, 10), scale(10_000, 32)) if sys.platform == "linux" else ():
        scratch = {
            f"{name}, bytes a cell": float(
                python("-c", PEAK_MEMORY.format(side=side, call=call)).stdout
            )
            for name, call in calls.items()
        }
        yield Race(f"Scratch memory on {side}x{side}", "cell", None, extra=scratch)


@benchmark
def start_up(scale: Scale) -> Iterator[Race]:
    timed = "import numpy, time; t = time.perf_counter(); import fastmines; "
    timed += "print(time.perf_counter() - t)"
    compileall.compile_dir(fm.__path__[0], quiet=1)  # as pip does on installing
    best = min(float(python("-c", timed).stdout) for _ in range(scale(10, 1)))
    yield Race("Import, after NumPy", "import", None, extra={"milliseconds": best * 1e3})
