"""What a study adds to placing its boards, and what a second worker gains."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._support.parallel import CHUNK_CELLS

from . import checks
from .harness import OURS, Contender, Limit, Race, Scale, benchmark

EXPERT = {"rows": 16, "cols": 30, "mines": 99, "opening": (3, 3)}


def idle(boards: int, saved: bool) -> Contender:
    def run() -> fm.Study:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "run.sqlite") if saved else None
            return fm.study(lambda *_: {}, [EXPERT], boards, seed=1, checkpoint=file)

    return Contender(run, lambda study: study.boards == boards, boards)


def placing(boards: int) -> Contender:
    out = np.empty((CHUNK_CELLS // 480, 16, 30), np.uint8)
    starts = range(0, boards, len(out))

    def run() -> np.ndarray:
        for index in starts:
            fm.place_mines(**EXPERT, seed=1, index=index, size=len(out), out=out)
        return out

    return Contender(run, partial(checks.are_grids, mines=99), len(starts) * len(out))


def solvable(boards: int, workers: int) -> Contender:
    def measure(grids: np.ndarray, _: object) -> dict[str, np.ndarray]:
        return {"solvable": solver.is_solvable(grids, 3, 3)}

    parts = (fm.place_mines(**EXPERT, seed=1, index=k, size=100) for k in range(0, boards, 100))
    share = sum(int(solver.is_solvable(grids, 3, 3).sum()) for grids in parts) / boards
    run = partial(fm.study, measure, [EXPERT], boards, seed=1, workers=workers)
    return Contender(run, lambda study: study.table()["mean"][0] == share, boards)


@benchmark
def studies(scale: Scale) -> Iterator[Race]:
    boards, base, saved = scale(10**7, 100), "place_mines, reused array", "with a checkpoint"
    yield Race(
        "A study of expert boards that measures nothing",
        "board",
        idle(boards, saved=False),
        {saved: partial(idle, boards, saved=True), base: partial(placing, boards)},
        limits=[Limit(OURS, base, 1.2), Limit(saved, base, 1.2)],
    )
    boards = scale(500_000, 100)
    yield Race(
        "A study of is_solvable on expert boards, with two workers",
        "board",
        solvable(boards, 2),
        {"one worker": partial(solvable, boards, 1)},
        peers=("one worker",),
        needed=1.8,
    )
