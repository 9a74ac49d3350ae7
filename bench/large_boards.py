"""How the solver's time grows with the size of a board."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

import numpy as np

import fastmines as fm
from fastmines import solver

from .harness import OURS, Contender, Limit, Race, Scale, benchmark

GRIDS = 3  # of each size


def spreading_grids(side: int, games: int) -> np.ndarray:
    """The first grids at 25% mines on which logic opens a tenth of the cells from the centre.

    On the others it stops within a few hundred cells, whatever the size of the board.
    """
    centre = (side // 2, side // 2)
    place = partial(fm.place_mines, side, side, side * side // 4, seed=1, opening=centre)

    def spreads(grid: np.ndarray) -> bool:
        return (solver.play(grid, start=centre, max_guesses=0).views >= 0).mean() > 0.1

    return np.array(list(islice(filter(spreads, (place(index=k) for k in count())), games)))


def logic(side: int, games: int) -> Contender:
    grids = spreading_grids(side, games)
    # `is_solvable` would stop at once, as at this density a large board is all but sure to have a
    # coin flip.
    run = partial(solver.play, grids, start=(side // 2, side // 2), max_guesses=0)
    return Contender(run, lambda result: not result.won.any(), games)


def best(side: int, games: int) -> Contender:
    grids = spreading_grids(side, games)

    def check(result: solver.PlayResult) -> bool:
        is_true = (result.views == fm.make_board(grids)) | (result.views == fm.HIDDEN)
        is_lost = (result.views == fm.MINE).any(axis=(1, 2))
        return bool(is_true.all() and (is_lost != result.won).all())

    return Contender(lambda: solver.play(grids, start=(side // 2, side // 2)), check, games)


def tiles(size: int) -> Contender:
    """Independent components that hold one mine or two, with interior cells between them."""
    view = np.tile(np.int8([[-1] * 5, [-1, 1, 1, -1, -1], [-1] * 5]), size)

    def check(risks: np.ndarray) -> bool:
        blocks = risks.reshape(3, size, 5)
        beside_first = blocks[:, :, :3].sum(axis=(0, 2))
        return np.isclose(risks.sum(), 2 * size) and np.allclose(beside_first, 1)

    return Contender(lambda: solver.probabilities(view, 2 * size), check)


def growth(
    title: str, unit: str, small: Contender, name: str, large: Callable[[], Contender], most: float
) -> Race:
    return Race(title, unit, small, {name: large}, limits=[Limit(name, OURS, most)])


@benchmark
def large_boards(scale: Scale) -> Iterator[Race]:
    side, games = scale(300, 30), scale(GRIDS, 1)
    for name, make in (("Play by logic", logic), ('A "best" game', best)):
        title, large = f"{name} on 300x300 at 25% mines", partial(make, 1000, games)
        yield growth(title, "game", make(side, games), "1000x1000", large, 30)
    title, large = "Probabilities for 1,000 independent components", partial(tiles, 4000)
    yield growth(title, "position", tiles(scale(1000, 30)), "4,000 components", large, 8)
