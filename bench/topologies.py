"""The engine on other topologies, against its time on a flat board."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np

import fastmines as fm
from fastmines import _kernels
from fastmines._bench import work
from fastmines._bench.work import EXPERT, SMALL_ENV, Board

from . import checks
from .harness import OURS, Contender, Limit, Race, Scale, benchmark

KNIGHT = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]


def topologies_of(rows: int, cols: int) -> dict[str, fm.Topology]:
    r, c = np.ogrid[:rows, :cols]
    return {
        "torus": fm.Topology(wrap=True),
        "hexagons": fm.Topology("hex"),
        "holes": fm.Topology(holes=(r % 8 // 2 == 2) & (c % 10 // 2 == 2)),  # each of 2x2
        "a knight's steps": fm.Topology(KNIGHT),
    }


def boards(size: int, board: Board, topology: fm.Topology) -> Contender:
    def check(made: np.ndarray) -> bool:
        grids = made == fm.MINE
        is_numbered = made == checks.counts_on(grids, topology)
        return checks.are_grids(grids, board[2]) and is_numbered[~grids].all()

    return Contender(
        partial(fm.generate_board, *board, seed=1, size=size, topology=topology), check, size
    )


def count(board: Board, topology: fm.Topology) -> Contender:
    grid = fm.place_mines(*board, seed=1, topology=topology)
    run = partial(fm.neighbor_counts, grid, topology=topology, out=np.empty_like(grid))
    return Contender(run, partial(np.array_equal, checks.counts_on(grid, topology)), grid.size)


def fill(board: Board, topology: fm.Topology) -> Contender:
    cell = board[0] // 2, board[1] // 2
    grid = fm.place_mines(*board, seed=1, opening=cell, topology=topology)

    def check(opened: np.ndarray) -> bool:
        labels = checks.labels_on(checks.zeros_on(grid, topology), topology)
        zeros = labels == labels[cell]
        return np.array_equal(opened, zeros | (checks.counts_on(zeros, topology) > 0))

    run = partial(fm.flood_fill, grid, *cell, topology=topology, out=np.empty(grid.shape, bool))
    return Contender(run, check, grid.size)


def openings(board: Board, topology: fm.Topology) -> Contender:
    grid = fm.place_mines(*board, seed=1, topology=topology)

    def check(found: fm.Openings) -> bool:
        return np.array_equal(
            found.labels, checks.labels_on(checks.zeros_on(grid, topology), topology)
        )

    return Contender(partial(fm.openings, grid, topology=topology), check, grid.size)


def sample(size: int, board: Board, topology: fm.Topology) -> Contender:
    def check(found: fm.SampleStats) -> bool:
        zeros = checks.zeros_on(
            fm.place_mines(*board, seed=1, size=size, topology=topology), topology
        )
        counts = [checks.labels_on(each, topology).max() for each in zeros]
        return np.array_equal(found.openings, np.bincount(counts, minlength=len(found.openings)))

    return Contender(partial(fm.sample_stats, *board, size, seed=1, topology=topology), check, size)


def steps(size: int, board: Board, topology: fm.Topology) -> Contender:
    envs = work.environments(board, size, topology=topology)

    def check(step: tuple[np.ndarray, ...]) -> bool:
        views, grids = step[0], envs.grids
        is_open = views >= 0
        numbered = np.where(grids, fm.MINE, checks.counts_on(grids, topology))
        return is_open.any() and np.array_equal(views[is_open], numbered[is_open])

    stepping = work.steps(envs, board, 100)
    return Contender(stepping.run, check, stepping.units)


def race(
    title: str, unit: str, make: Callable[..., Contender], board: Board, torus: float, other: float
) -> Race:
    topologies = topologies_of(*board[:2])
    limits = [Limit(name, OURS, torus if name == "torus" else other) for name in topologies]
    others = {name: partial(make, board, topology) for name, topology in topologies.items()}
    return Race(f"Topologies: {title}", unit, make(board, fm.Topology()), others, limits=limits)


@benchmark
def topologies(scale: Scale) -> Iterator[Race]:
    side, size, envs = scale(4096, 20), scale(4096, 4), scale(1024, 4)
    yield race("4,096 expert boards", "board", partial(boards, size), EXPERT, 1.5, 4)
    yield race("count 4096x4096", "cell", count, work.square(side), 1.5, 4)
    yield race("fill 4096x4096 at 5% mines", "cell", fill, work.square(side, 5), 2, 10)
    yield race("openings of 4096x4096 at 10% mines", "cell", openings, work.square(side, 10), 2, 10)
    # A topology may take 3 times what a flat board takes without its lanes. They make it 3 times as
    # fast, or 5 with AVX-512.
    most = 3 * (5 if _kernels.VECTOR_PATH == "avx512" else 3)
    yield race("sample_stats of expert boards", "board", partial(sample, size), EXPERT, most, most)
    if find_spec("gymnasium") is None:
        return
    for name, board in {"10x10": SMALL_ENV, "expert": EXPERT}.items():
        yield race(f"step 1,024 environments, {name}", "step", partial(steps, envs), board, 2, 2)
