"""Choose a move by rollouts: try each candidate on grids that fit the view, and play them out."""

import argparse

import numpy as np

import fastmines as fm
from fastmines import solver

ROWS, COLS, MINES = 16, 30, 99
CANDIDATES = 8


def win_chances(view: np.ndarray, rollouts: int) -> dict[tuple[int, int], float]:
    """Estimate the chance of winning after a click on each of the safest cells."""
    risks = np.where(view < 0, solver.probabilities(view, MINES), np.inf)
    safest = np.argsort(risks, axis=None, kind="stable")[:CANDIDATES]
    # Every candidate gets the same grids, so that much of the luck cancels between them.
    grids = solver.sample_grids(view, MINES, rollouts, seed=1)
    return {
        cell: solver.play(grids, views=view, start=cell, strategy="safest", workers=-1).won.mean()
        for cell in (divmod(int(each), COLS) for each in safest)
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rollouts", type=int, nargs="?", default=5000, help="for each candidate")
    rollouts = parser.parse_args().rollouts

    grid = fm.place_mines(ROWS, COLS, MINES, seed=2, opening=(3, 3))
    view = solver.play(grid, start=(3, 3), max_guesses=0).views  # as far as logic gets
    print(fm.render(view), end="\n\n")

    risks = solver.probabilities(view, MINES)
    chances = win_chances(view, rollouts)
    for cell, chance in chances.items():
        print(f"{cell!s:>8}  risk {risks[cell]:5.1%}  wins {chance:5.1%}")
    print("choose", max(chances, key=chances.__getitem__))
