"""Play by logic on known grids, at each level."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._bench import work
from fastmines._bench.work import EXPERT

from .harness import Contender, Race, Scale, benchmark, checked

CENTRE = (8, 15)


def cleared(grids: np.ndarray, start: tuple[int, int]) -> np.ndarray:
    """Whether logic wins, by `play`, which never stops early at a coin flip."""
    return solver.play(grids, start=start, max_guesses=0).won


@benchmark
def logic(scale: Scale) -> Iterator[Race]:
    size, wanted = scale(2000, 20), scale(50, 1)
    grids = fm.place_mines(*EXPERT, seed=1, size=size, opening=CENTRE)
    grades = solver.grade(grids, *CENTRE)
    is_won = cleared(grids, CENTRE)

    def agrees(found: np.ndarray) -> bool:
        return np.array_equal(found < solver.Logic.GUESS, is_won)

    ours = Contender(partial(solver.grade, grids, *CENTRE), agrees, size)
    yield Race("grade on expert", "board", ours)
    for name in ("single", "pair", "total"):
        run = partial(solver.is_solvable, grids, *CENTRE, logic=name)
        check = partial(np.array_equal, grades <= solver.Logic[name.upper()])
        yield Race(f'is_solvable on expert at "{name}"', "board", Contender(run, check, size))
        make = partial(
            solver.no_guess_grid, *EXPERT, opening=CENTRE, logic=name, seed=1, size=wanted
        )
        ours = Contender(make, lambda made: cleared(made, CENTRE).all(), wanted)
        yield Race(f'No-guess expert boards at "{name}"', "board", ours)

    games = work.games(EXPERT, size, strategy="safest")
    ours = checked(games, lambda result: abs(result.rate - 0.35) < 0.03 + 2 / size**0.5)
    yield Race('Play expert with "safest"', "game", ours)


@benchmark
def large_logic(scale: Scale) -> Iterator[Race]:
    side = scale(1000, 70)
    centre = (side // 2, side // 2)
    for percent in (1, 15):
        grid = fm.place_mines(side, side, side * side * percent // 100, seed=1, opening=centre)
        run = partial(solver.is_solvable, grid, *centre)
        ours = Contender(run, bool(cleared(grid, centre)).__eq__)
        yield Race(f"is_solvable on 1000x1000 at {percent}% mines", "board", ours)
