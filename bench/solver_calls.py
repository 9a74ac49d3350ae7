"""The solver as users call it: move by move, with their own strategy, and from compiled code."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from itertools import count

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._bench.work import EXPERT

from .harness import Contender, Race, Scale, benchmark


def play_by_moves(grids: np.ndarray) -> list[bool]:
    won = []
    for grid in grids:
        game = fm.Game.from_grid(grid)
        game.reveal(0, 0)
        while game.status == fm.Status.PLAYING:
            move = solver.best_move(game)
            game.reveal(move.row, move.col)
        won.append(game.status == fm.Status.WON)
    return won


@benchmark
def move_loop(scale: Scale) -> Iterator[Race]:
    for name, board, size in (("expert", EXPERT, 100), ("100x100", (100, 100, 1500), 4)):
        grids = fm.place_mines(*board, seed=1, size=scale(size, 1), opening=(0, 0))
        check = solver.play(grids, start=(0, 0)).won.tolist().__eq__
        ours = Contender(partial(play_by_moves, grids), check, len(grids))
        yield Race(f"A loop of best_move and reveal, {name}", "game", ours)


@benchmark
def own_strategy(scale: Scale) -> Iterator[Race]:
    grids = fm.place_mines(*EXPERT, seed=1, size=scale(50, 2), safe=(0, 0))
    expected = solver.play(grids, start=(0, 0), strategy="safest").guesses
    choose = partial(solver.best_move, strategy="safest")
    for batched in (False, True):
        run = partial(solver.play, grids, start=(0, 0), strategy=choose, batched=batched)
        ours = Contender(run, lambda result: np.array_equal(result.guesses, expected), len(grids))
        yield Race(f"play on expert with one's own strategy, {batched=}", "game", ours)


@benchmark
def repeated_endgames(scale: Scale) -> Iterator[Race]:
    games, seeds = scale(2000, 3), count()

    def run() -> solver.WinRate:
        solver.probabilities([[fm.HIDDEN]], 0)  # Another size drops the endgames of the last run.
        return solver.win_rate(4, 4, 6, games, seed=next(seeds))

    safest = solver.win_rate(4, 4, 6, 20_000, seed=1, strategy="safest").rate
    ours = Contender(run, lambda result: abs(result.rate - safest) < 0.05 + 2 / games**0.5, games)
    yield Race('2,000 games of 4x4 with 6 mines, with "best"', "game", ours)


@benchmark
def large_repair(scale: Scale) -> Iterator[Race]:
    side = scale(1000, 40)
    centre = (side // 2, side // 2)
    run = partial(
        solver.no_guess_grid, side, side, side * side // 5, opening=centre, method="repair", seed=1
    )
    ours = Contender(run, lambda grid: solver.is_solvable(grid, *centre))
    yield Race("Repaired no-guess 1000x1000 at 20% mines", "board", ours)


@benchmark
def embedded_threads(scale: Scale) -> Iterator[Race]:
    if find_spec("numba") is None:
        return
    import numba

    import fastmines.numba as fmn

    @numba.njit(nogil=True)
    def total_risk(views: np.ndarray) -> float:
        out, total = np.empty((9, 9)), 0.0
        for view in views:
            total += fmn.probabilities(view, 10, out).sum()
        return total

    grids = fm.place_mines(9, 9, 10, seed=1, size=scale(100_000, 10), opening=(4, 4))
    batch = fm.GameBatch.from_grids(grids)
    batch.step(np.full(len(grids), 4 * 9 + 4))

    def on_threads(threads: int) -> Contender:
        def run() -> float:
            with ThreadPoolExecutor(threads) as pool:
                return sum(pool.map(total_risk, np.array_split(batch.view, threads)))

        return Contender(run, partial(np.isclose, 10 * len(grids)), len(grids))

    title, others = "probabilities in Numba on 9x9, two threads", {"one": partial(on_threads, 1)}
    yield Race(title, "view", on_threads(2), others, ("one",), needed=1.7)
