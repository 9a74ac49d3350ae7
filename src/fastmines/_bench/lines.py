"""The lines of `fastmines bench`: which work each times, and how much of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .. import _kernels, place_mines
from . import work
from .baselines import numpy_count, numpy_place
from .work import Board, Work

OURS, NUMPY = "fastmines", "NumPy"
MOST_CELLS = 2**24  # Several lines hold a board at once, and one of them holds it as lists.
MOST_POSITION_CELLS = 10_000  # Every view of a game is kept, which is quadratic in the cells.

Contenders = dict[str, Work]


@dataclass(frozen=True)
class Line:
    what: str
    unit: str  # in the plural
    make: Callable[[Board, int], Contenders]  # from the board and the number of workers
    board: Board = work.EXPERT  # unless another is asked for
    percent: int | None = None  # of mines, if it takes the large square board instead
    threaded: bool = False


def default_side() -> int:
    return 4096 if _kernels.BACKEND == "cython" else 256


def _batch(board: Board, experts: int, workers: int = 1) -> int:
    """Return how many boards have the cells of so many expert ones. The twin gets far fewer.

    It does not depend on the machine's speed, so that two runs do the same work. Threads get
    more, as they take a while to start.
    """
    cells = experts * 16 * 30 * (1 if workers == 1 else 4 * min(workers, 32))
    if _kernels.BACKEND == "python":
        cells //= 256
    return max(cells // (board[0] * board[1]), workers)


def _in_bulk(
    make: Callable[[Board, int, int], Work], experts: int, board: Board, workers: int
) -> Contenders:
    return {OURS: make(board, _batch(board, experts, workers), workers)}


def _one_board(board: Board, _: int) -> Contenders:
    return {OURS: work.one_board(board, min(_batch(board, 2048), 2048))}


def _one_count(board: Board, _: int, as_lists: bool = False) -> Contenders:
    array = place_mines(*board, seed=1)
    grid: ArrayLike = array.tolist() if as_lists else array
    numpys = work.repeated("count(grid)", count=numpy_count, grid=grid)
    return {OURS: work.one_count(grid), NUMPY: numpys}


def _fill(make: Callable[..., Work], board: Board, _: int) -> Contenders:
    centre = board[0] // 2, board[1] // 2
    return {OURS: make(place_mines(*board, seed=1, opening=centre), *centre)}


def _one_stats(board: Board, _: int) -> Contenders:
    return {OURS: work.one_stats(place_mines(*board, seed=1))}


def _place(board: Board, _: int) -> Contenders:
    ours = work.place(board)
    return {OURS: ours, NUMPY: Work(partial(numpy_place, *board), ours.units)}


def _count(board: Board, _: int) -> Contenders:
    grid = place_mines(*board, seed=1)
    ours, numpys = work.count(grid, np.empty_like(grid)), partial(numpy_count, grid)
    if not np.array_equal(ours.run(), numpys()):
        raise RuntimeError("the neighbour count disagrees with NumPy's")
    return {OURS: ours, NUMPY: Work(numpys, grid.size)}


def _steps(board: Board, _: int) -> Contenders:
    envs = work.environments(board, min(_batch(board, 4096), 1024))
    return {OURS: work.steps(envs, board, 50)}


def _probabilities(board: Board, _: int) -> Contenders:
    if board[0] * board[1] > MOST_POSITION_CELLS:
        raise ValueError(f"it takes boards of up to {MOST_POSITION_CELLS:,} cells")
    views = work.positions(board, _batch(board, 40))
    if not views:
        raise ValueError("its games ended at their first click")
    return {OURS: work.probabilities(views, board[2])}


LINES = {
    "boards": Line(
        "generate_board, a batch", "boards", partial(_in_bulk, work.boards, 4096), threaded=True
    ),
    "one-board": Line("generate_board, one a call", "boards", _one_board),
    "one-count": Line("neighbor_counts, one a call", "grids", _one_count),
    "list-count": Line("the same from lists", "grids", partial(_one_count, as_lists=True)),
    "one-fill": Line("flood_fill, one a call", "grids", partial(_fill, work.one_fill)),
    "one-stats": Line("board_stats, one a call", "grids", _one_stats),
    "place": Line("place_mines at 20%", "cells", _place, percent=20),
    "count": Line("neighbor_counts into out", "cells", _count, percent=20),
    "fill": Line("flood_fill at 1% mines", "cells", partial(_fill, work.fill), percent=1),
    "stats": Line(
        "board_stats, a batch", "grids", partial(_in_bulk, work.stats, 4096), threaded=True
    ),
    "sample-stats": Line(
        "sample_stats", "boards", partial(_in_bulk, work.sample_stats, 8192), threaded=True
    ),
    "steps": Line("the Gymnasium vector environment", "steps", _steps, board=work.SMALL_ENV),
    "probabilities": Line("solver.probabilities, one a call", "positions", _probabilities),
    "games": Line("solver.win_rate", "games", partial(_in_bulk, work.games, 64), threaded=True),
}
