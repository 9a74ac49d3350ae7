"""Batches of small boards in vector lanes, against the portable path."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import fastmines as fm
from fastmines import _kernels
from fastmines._bench import work
from fastmines._bench.work import EXPERT, Board, Work

from . import checks
from .harness import Contender, Race, Scale, benchmark, checked

BOARDS = {"9x9/10": (9, 9, 10), "expert": EXPERT}
PORTABLE = "the portable path"


def on_portable_path(contender: Contender) -> Contender:
    def run() -> Any:
        _kernels.active.choose_vector_path("portable")
        try:
            return contender.run()
        finally:
            _kernels.active.choose_vector_path(_kernels.WIDEST_PATH)

    return replace(contender, run=run)


def against_portable(title: str, batch: Work, check: Callable[[Any], object]) -> Race:
    ours = checked(batch, check)
    others = {PORTABLE: partial(on_portable_path, ours)}
    return Race(title, "board", ours, others, (PORTABLE,), seconds=2)


def races(name: str, board: Board, size: int) -> Iterator[Race]:
    def bbbv_by_scipy(**options: Any) -> list[int]:
        return [*map(checks.bbbv_of, fm.place_mines(*board, seed=1, size=size, **options))]

    histogram = np.bincount(bbbv_by_scipy(safe=(0, 0)), minlength=board[0] * board[1] + 1)
    yield against_portable(
        f"Lanes: sample_stats of 4,096 boards, {name}",
        work.sample_stats(board, size),
        lambda sample: np.array_equal(sample.bbbv, histogram),
    )
    bbbv = bbbv_by_scipy()
    yield against_portable(
        f"Lanes: board_stats of 4,096 grids, {name}",
        work.stats(board, size),
        lambda stats: np.array_equal(stats.bbbv, bbbv),
    )
    yield against_portable(
        f"Lanes: generate_board of 4,096 boards, {name}",
        work.boards(board, size),
        partial(checks.are_boards, mines=board[2]),
    )


@benchmark
def lanes(scale: Scale) -> Iterator[Race]:
    """The portable path also lacks the AVX2 count and POPCNT, so the ratios include those."""
    for name, board in BOARDS.items():
        yield from races(name, board, scale(4096, 16))
