"""The three kernels and `Game`, against the alternatives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import fastmines as fm
from fastmines._bench import work
from fastmines._bench.baselines import numpy_place
from fastmines._bench.work import EXPERT, Work

from . import checks, peers
from .harness import OURS, TWIN, Contender, Limit, Race, Scale, benchmark, checked, twin

RUNS = 10  # enough for a check and the fewest rounds that a race has
TWIN_SIDE = 128  # the twin gets a smaller board, and is compared by the cell


def is_expert(boards: np.ndarray) -> bool:
    return checks.are_boards(boards, 99)


@benchmark
def one_board(scale: Scale) -> Iterator[Race]:
    def ours(calls: int) -> Contender:
        return checked(
            work.one_board(EXPERT, calls), lambda board: is_expert(board) and board[0, 0] != fm.MINE
        )

    def toollib() -> Contender:
        import ms_toollib

        def run() -> list[list[int]]:
            for _ in range(500):
                board = ms_toollib.laymine(16, 30, 99, 0, 0)
            return board

        return Contender(run, partial(checks.are_boards, mines=99, mine=-1), 500)

    others = {"ms_toollib": toollib, TWIN: lambda: twin(ours(20))}
    yield Race(
        "One expert board a call", "board", ours(scale(5000, 2)), others, ("ms_toollib",), 12, 40
    )


@benchmark
def many_boards(scale: Scale) -> Iterator[Race]:
    def ours(size: int) -> Contender:
        return checked(work.boards(EXPERT, size), is_expert)

    others = {
        "Numba": lambda: Contender(peers.numba_boards(10_000, *EXPERT), is_expert, 10_000),
        "Numba, untuned": lambda: Contender(
            peers.plain_numba_boards(10_000, *EXPERT), is_expert, 10_000
        ),
        TWIN: lambda: twin(ours(20)),
    }
    yield Race(
        "10,000 expert boards in a call",
        "board",
        ours(scale(10_000, 3)),
        others,
        ("Numba",),
        needed=12,  # a floor: this is near what the fixed mapping from seed to board allows
    )


def memory_copy(side: int) -> Contender:
    source, out = np.ones((side, side), np.uint8), np.zeros((side, side), np.uint8)
    return Contender(lambda: np.copyto(out, source), lambda _: out.all(), side**2)


@benchmark
def place(scale: Scale) -> Iterator[Race]:
    def ours(side: int) -> Contender:
        board = work.square(side)
        return checked(work.place(board), partial(checks.are_grids, mines=board[2]))

    side = scale(4096, 20)
    others = {
        "NumPy": lambda: replace(ours(side), run=partial(numpy_place, *work.square(side))),
        TWIN: lambda: twin(ours(TWIN_SIDE)),
        "memory copy": lambda: memory_copy(side),
    }
    yield Race("Place 20% on 4096x4096", "cell", ours(side), others, ("NumPy",), 8, 15)


def on_grid(function: Callable[..., np.ndarray]) -> Callable[..., Work]:
    """Give a peer the form of `work.count` and `work.fill`."""
    return lambda grid, *rest: Work(partial(function, grid, *rest), grid.size)


@benchmark
def count(scale: Scale) -> Iterator[Race]:
    def counting(make: Callable[..., Work], side: int, adjacent: bool = False) -> Contender:
        grid = fm.place_mines(*work.square(side), seed=1)
        out = np.empty_like(grid)
        if adjacent:  # 16 bytes apart, as malloc may put them: see `falsely_aliased` in count.pyx
            memory = np.concatenate([grid, np.zeros(16, np.uint8), out], axis=None)
            grid = memory[: grid.size].reshape(grid.shape)
            out = memory[-grid.size :].reshape(grid.shape)
        return checked(make(grid, out), partial(np.array_equal, checks.counts_of(grid)))

    side, ours = scale(4096, 20), work.count
    others = {
        "OpenCV": lambda: counting(on_grid(peers.opencv_count), side),
        "SciPy": lambda: counting(on_grid(lambda grid, _: checks.counts_of(grid)), side),
        TWIN: lambda: twin(counting(ours, TWIN_SIDE)),
        "out next to the grid": lambda: counting(ours, side, adjacent=True),
        "memory copy": lambda: memory_copy(side),
    }
    title, limits = "Count 4096x4096", [Limit(OURS, "memory copy", 1.3, 1.1)]
    yield Race(
        title, "cell", counting(ours, side), others, ("OpenCV",), 2.5, seconds=6, limits=limits
    )


def filling(make: Callable[..., Work], grid: np.ndarray, *out: np.ndarray) -> Contender:
    cell = checks.in_largest_opening(grid)
    return checked(make(grid, *cell, *out), partial(np.array_equal, checks.opened_by(grid, cell)))


def fill_race(side: int, percent: int, into_out: bool) -> Race:
    grid = fm.place_mines(*work.square(side, percent), seed=1)

    def using(make: Callable[..., Work]) -> Contender:
        return filling(make, grid, np.ones(grid.shape, bool)) if into_out else filling(make, grid)

    others = {
        name: lambda name=name: using(on_grid(peers.opencv_fills()[name])) for name in peers.FILLS
    }
    if not into_out:
        others["SciPy"] = lambda: using(on_grid(lambda grid, *cell: checks.opened_by(grid, cell)))
        others[TWIN] = lambda: twin(filling(work.fill, grid[:TWIN_SIDE, :TWIN_SIDE].copy()))
    title = f"Fill 4096x4096 at {percent}% mines" + " into out" * into_out
    return Race(title, "cell", using(work.fill), others, peers.FILLS, 7, 10)


@benchmark
def fill(scale: Scale) -> Iterator[Race]:
    for into_out in (False, True):
        for percent in (1, 5):
            yield fill_race(scale(4096, 20), percent, into_out)


@benchmark
def workers(scale: Scale) -> Iterator[Race]:
    out = np.empty((scale(200_000, 3), 16, 30), np.uint8)

    def using(workers: int) -> Contender:
        batch = work.boards(EXPERT, len(out), workers, out)
        return checked(batch, lambda boards: is_expert(boards[::97]))

    title, others = "200,000 expert boards, two workers", {"one worker": lambda: using(1)}
    yield Race(title, "board", using(2), others, ("one worker",), 1.7, 1.95)


def revealing_numbers(rows: int, cols: int, clicks: int) -> Contender:
    """Clicks on hidden numbers, in row order. Each run takes a game that was made beforehand."""
    game = fm.Game.from_grid(fm.place_mines(rows, cols, rows * cols * 99 // 480, seed=1))
    board = fm.make_board(game.grid)
    cells = np.argwhere((board > 0) & (board < fm.MINE))[: clicks * RUNS].tolist()
    games = [game.copy() for _ in range(-(-clicks * RUNS // len(cells)))]
    moves = [(each, row, col) for each in games for row, col in cells]
    runs = iter([moves[start : start + clicks] for start in range(0, len(moves), clicks)])

    def run() -> int:
        for game, row, col in next(runs):
            opened = game.reveal(row, col)
        return opened

    return Contender(run, lambda opened: opened == 1, clicks)


@benchmark
def reveal(scale: Scale) -> Iterator[Race]:
    clicks, side = scale(10_000, 3), scale(4096, 40)
    others = {"on 4096x4096": lambda: revealing_numbers(side, side, clicks)}
    ours = revealing_numbers(16, 30, clicks)
    yield Race("Reveal a number, on expert", "move", ours, others, seconds=0)


@benchmark
def replay(scale: Scale) -> Iterator[Race]:
    def safe_clicks(index: int) -> list[tuple[int, int]]:
        game = fm.Game(*EXPERT, seed=1, index=index)
        game.reveal(0, 0)
        safe = np.argwhere(game.grid == 0).tolist()
        return [(0, 0), *((row, col) for row, col in safe if game.reveal(row, col))]

    def ours(games: int) -> Contender:
        plans = [safe_clicks(index) for index in range(games)]

        def run() -> int:
            wins = 0
            for index, plan in enumerate(plans):
                game = fm.Game(*EXPERT, seed=1, index=index)
                for row, col in plan:
                    game.reveal(row, col)
                wins += game.status == fm.Status.WON
            return wins

        return Contender(run, lambda wins: wins == games, games)

    others = {TWIN: lambda: twin(ours(3))}
    yield Race("Replay a won expert game", "game", ours(scale(300, 2)), others)
