"""No-guess boards, against ms_toollib."""

from collections.abc import Callable, Iterator

import numpy as np

from fastmines import solver
from fastmines._bench.work import EXPERT

from .harness import Contender, Race, Scale, benchmark

SHAPE, CENTRE = EXPERT[:2], (8, 15)


def toollib_grid(function: str, mines: int) -> np.ndarray:
    import ms_toollib

    while True:  # it reports a failure for about one board in a hundred at 130 mines
        board, is_solvable = getattr(ms_toollib, function)(*SHAPE, mines, *CENTRE)
        if is_solvable:
            return np.less(board, 0)


@benchmark
def no_guess(scale: Scale) -> Iterator[Race]:
    def race(title: str, mines: int, method: str, peer: str, peer_boards: int, **targets) -> Race:
        def check(grids: list[np.ndarray]) -> bool:
            return all(grid.sum() == mines and solver.is_solvable(grid, *CENTRE) for grid in grids)

        def making(make: Callable[[int], np.ndarray], count: int) -> Contender:
            return Contender(lambda: [make(index) for index in range(count)], check, count)

        def ours(index: int) -> np.ndarray:
            return solver.no_guess_grid(
                *SHAPE, mines, opening=CENTRE, method=method, seed=1, index=index
            )

        others = {"ms_toollib": lambda: making(lambda _: toollib_grid(peer, mines), peer_boards)}
        return Race(title, "board", making(ours, scale(500, 1)), others, ("ms_toollib",), **targets)

    yield race("No-guess expert board", 99, "uniform", "laymine_solvable", 200, needed=10, aim=50)
    for mines in (130, 150, 170, 200):
        title, targets = f"Repaired no-guess 16x30/{mines}", {"needed": 4, "aim": 10}
        yield race(
            title, mines, "repair", "laymine_solvable_adjust", 50, **targets if mines < 200 else {}
        )
