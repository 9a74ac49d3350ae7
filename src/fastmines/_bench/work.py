"""The work behind each headline rate. It is seeded, and goes through the public functions."""

import gc
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import fastmines as fm

from .. import solver
from .._support.cells import Grid
from .._support.topology import TopologyLike
from ..solver._kernels.policy import BuiltIn

if TYPE_CHECKING:
    from ..gym import MinesweeperVectorEnv

Board = tuple[int, int, int]  # rows, columns and mines
EXPERT = (16, 30, 99)
SMALL_ENV = (10, 10, 10)  # the one board that other libraries' environments all have


@dataclass(frozen=True)
class Work:
    run: Callable[[], Any]  # returns a result that can be checked
    units: int  # how many boards, cells, calls or games one run is


def repeated(expression: str, **names: Any) -> Work:
    """Evaluate an expression for about two milliseconds, as one call is too short for the clock.

    The loop is bare, since a wrapper would be a tenth of the shortest times.
    """
    names |= {"fm": fm, "np": np, "gc": gc}
    timer = timeit.Timer(expression, "gc.enable()", globals=names)
    code = compile(expression, "<bench>", "eval")
    calls = max(int(0.002 / max(min(timer.repeat(3, 1)), 1e-7)), 1)

    def run() -> Any:
        timer.timeit(calls - 1)
        return eval(code, names)

    return Work(run, calls)


def one_board(board: Board, calls: int) -> Work:
    rows, cols, mines = board

    def run() -> Grid:
        for seed in range(calls):
            made = fm.generate_board(rows, cols, mines, seed=seed, safe=(0, 0))
        return made

    return Work(run, calls)


def one_count(grid: ArrayLike) -> Work:
    return repeated("fm.neighbor_counts(grid)", grid=grid)


def one_fill(grid: Grid, row: int, col: int) -> Work:
    return repeated(f"fm.flood_fill(grid, {row}, {col})", grid=grid)


def one_stats(grid: Grid) -> Work:
    return repeated("fm.board_stats(grid)", grid=grid)


def boards(board: Board, size: int, workers: int = 1, out: Grid | None = None) -> Work:
    return Work(
        partial(fm.generate_board, *board, seed=1, size=size, workers=workers, out=out), size
    )


def stats(board: Board, size: int, workers: int = 1) -> Work:
    grids = fm.place_mines(*board, seed=1, size=size)
    return Work(partial(fm.board_stats, grids, workers=workers), size)


def sample_stats(board: Board, size: int, workers: int = 1) -> Work:
    return Work(partial(fm.sample_stats, *board, size, seed=1, safe=(0, 0), workers=workers), size)


def square(side: int, percent: int = 20) -> Board:
    return side, side, side**2 * percent // 100


def place(board: Board) -> Work:
    return Work(partial(fm.place_mines, *board, seed=1), board[0] * board[1])


def count(grid: Grid, out: Grid) -> Work:
    return Work(partial(fm.neighbor_counts, grid, out=out), grid.size)


def fill(grid: Grid, row: int, col: int, out: NDArray[np.bool_] | None = None) -> Work:
    return Work(partial(fm.flood_fill, grid, row, col, out=out), grid.size)


def environments(board: Board, size: int, **settings: Any) -> "MinesweeperVectorEnv":
    from ..gym import MinesweeperVectorEnv

    rows, cols, mines = board
    envs = MinesweeperVectorEnv(
        size, rows=rows, cols=cols, mines=mines, first_click="any", **settings
    )
    envs.reset(seed=1)
    return envs


def steps(envs: "MinesweeperVectorEnv", board: Board, calls: int) -> Work:
    """Random clicks, which every run draws afresh, with the resets that they bring.

    A replayed list would flatter us: the games that survive it only click open cells from then on.
    """
    rng, step = np.random.default_rng(1), envs.step

    def run() -> Any:
        for actions in rng.integers(board[0] * board[1], size=(calls, envs.num_envs)):
            result = step(actions)
        return result

    return Work(run, calls * envs.num_envs)


def positions(board: Board, games: int, topology: TopologyLike = "plane") -> list[NDArray[np.int8]]:
    """Play some games; return the view before each round of safe clicks, and before each guess."""
    views = []
    for index in range(games):
        game = fm.Game(*board, seed=1, index=index, topology=topology)
        game.reveal(0, 0)
        while game.status == fm.Status.PLAYING:
            views.append(game.view.copy())
            safe = np.argwhere((solver.probabilities(game) == 0) & (game.view == fm.HIDDEN))
            for row, col in safe:
                game.reveal(row, col)
            if not len(safe):
                move = solver.best_move(game)
                game.reveal(move.row, move.col)
    return views


def probabilities(views: list[NDArray[np.int8]], mines: int) -> Work:
    return Work(lambda: [solver.probabilities(view, mines) for view in views], len(views))


def games(board: Board, size: int, workers: int = 1, strategy: BuiltIn = "best") -> Work:
    return Work(
        partial(solver.win_rate, *board, size, seed=1, strategy=strategy, workers=workers), size
    )
