"""A supervised data set: one guess position a game, and the exact risk of each of its cells."""

import argparse
import sys

import numpy as np

import fastmines as fm
from fastmines import solver

ROWS, COLS, MINES = 16, 16, 40
START = (3, 3)


def make_dataset(games: int, seed: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Return views and their risks. A game that needs no guess gives none."""
    grids = fm.place_mines(ROWS, COLS, MINES, seed=seed, size=games, opening=START)
    guesses = solver.play(grids, start=START, workers=-1).guesses
    grids, guesses = grids[guesses > 0], guesses[guesses > 0]
    if not len(grids):
        sys.exit("no game needed a guess: ask for more games")

    # Positions of one game are much alike, so with one each, none leaks into a test split.
    # The player is deterministic, so a second run can stop just before any guess of the first.
    stops = np.random.default_rng(seed).integers(guesses)
    views = solver.play(grids, start=START, max_guesses=stops, workers=-1).views
    return views, solver.probabilities(views, MINES, workers=-1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=100_000, help="how many to play")
    parser.add_argument("file", nargs="?", help="an .npz file to save the data in")
    args = parser.parse_args()

    views, risks = make_dataset(args.games)
    lowest = risks.min(axis=(1, 2), where=views == fm.HIDDEN, initial=1)
    print(f"{len(views):,} positions from {args.games:,} games")
    print(f"the safest cell has a mean risk of {lowest.mean():.1%}")
    if args.file:
        np.savez_compressed(args.file, views=views, risks=risks)
