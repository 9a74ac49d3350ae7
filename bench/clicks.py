"""The click metrics: ZiNi against ms_toollib and by size, and the exact fewest clicks."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._kernels import using

from .harness import OURS, TWIN, Contender, Limit, Race, Scale, benchmark, twin

EXPERT = (16, 30, 99)


@benchmark
def zini(scale: Scale) -> Iterator[Race]:
    grids = fm.place_mines(*EXPERT, seed=1, size=scale(2000, 2))
    expected = using("python")(fm.zini)(grids[:50])

    def agrees(clicks: np.ndarray) -> bool:
        return np.array_equal(clicks[: len(expected)], expected[: len(clicks)])

    def ours(size: int) -> Contender:
        return Contender(partial(fm.zini, grids[:size]), agrees, size)

    def toollib() -> Contender:
        """Its boards are numbered, turned and made into lists before the clock starts."""
        import ms_toollib

        boards = np.where(grids[:50], -1, fm.neighbor_counts(grids[:50]).astype(int))
        turned = [
            [np.rot90(side, turns).tolist() for side in (board, board.T) for turns in range(4)]
            for board in boards
        ]
        return Contender(
            lambda: [min(map(ms_toollib.cal_zini, eight)) for eight in turned], agrees, len(turned)
        )

    others = {"ms_toollib": toollib, TWIN: lambda: twin(ours(2))}
    yield Race("ZiNi of expert boards", "board", ours(len(grids)), others, ("ms_toollib",), 15, 40)

    def square(side: int) -> Contender:
        grids = fm.place_mines(
            side, side, side**2 // 5, seed=1, size=max(scale(10**6, 1) // side**2, 1)
        )
        mirrored = fm.zini(grids[:, ::-1])
        return Contender(partial(fm.zini, grids), partial(np.array_equal, mirrored), grids.size)

    sizes = {f"{side}x{side}": partial(square, side) for side in (300, 1000, 2000)}
    limits = [] if scale.tiny else [Limit("2000x2000", OURS, 3)]
    yield Race("ZiNi at 20% mines, against 100x100", "cell", square(100), sizes, limits=limits)


@benchmark
def fewest_clicks(scale: Scale) -> Iterator[Race]:
    def solving(board: tuple[int, int, int], size: int) -> Contender:
        grids = fm.place_mines(*board, seed=1, size=size)
        return Contender(
            lambda: [solver.fewest_clicks(grid, max_work=10**9) for grid in grids],
            lambda results: all(map(_wins_within_zini, grids, results)),
            size,
        )

    others = {
        "beginner": partial(solving, (9, 9, 10), 200),
        "intermediate": partial(solving, (16, 16, 40), 200),
        "20x30/130": partial(solving, (20, 30, 130), 50),
        "30x30/225": partial(solving, (30, 30, 225), 10),
    }
    title = "The fewest clicks of expert boards: needed 50 ms, aim 5 ms"
    yield Race(title, "board", solving(EXPERT, scale(300, 1)), others)


def _wins_within_zini(grid: np.ndarray, best: solver.FewestClicks) -> bool:
    game = fm.Game.from_grid(grid)
    for action, row, col in best.moves:
        getattr(game, action)(row, col)
    return game.status == fm.Status.WON and len(best.moves) == best.clicks <= fm.zini(grid)
