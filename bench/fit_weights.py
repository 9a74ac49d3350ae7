"""Fit the weights of the look-ahead by self-play, and print them for `policy.py`.

This is one step of natural policy gradient. Games are played with a little randomness among the
best guesses. How much better a game then went than expected is regressed on how the chosen
guess's features differed from the mean of those that might have been chosen. Only that random
choice enters the regression, so it measures what a feature causes, not what it goes with.

No game is lost. When a guess would hit a mine, the layout is drawn again from those in which it
does not, and the game's result is the product of its guesses' chances of being safe. That has
the mean of a win or a loss, and a fraction of the variance (Rao-Blackwellisation).

The features come from guess_features.pyx, which is compiled first, so this needs a clone, Cython
and a C compiler.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from Cython.Build import cythonize
from numpy.typing import NDArray
from setuptools import Distribution, Extension

import fastmines as fm
from fastmines import solver
from fastmines.solver._common.limits import MAX_WORK
from fastmines.solver._kernels import policy

Floats = NDArray[np.float64]
Board = tuple[int, int, int]

BOARDS = ((9, 9, 23), (16, 16, 58), (16, 30, 99), (16, 30, 120), (30, 30, 180))
FEATURES = (*policy.CellFeatures._fields, *policy.OutcomeFeatures._fields, "stuck_mine")
WEIGHTS = np.array([*policy.CELL_WEIGHTS, *policy.OUTCOME_WEIGHTS, policy.STUCK_MINE_WEIGHT])
TEMPERATURE = 0.03  # a guess that scores this much less is chosen e times less often
GAMES_AT_ONCE = 500
policy.ENDGAME_LAYOUTS = 500  # as the exact search would take most of the time


class Choice(NamedTuple):
    """One guess of one game."""

    risk: float
    deviation: Floats  # its features, less their mean over the guesses that might have been made
    position: Floats  # what predicts the result, whichever guess is made


def build_features(folder: str) -> None:
    """Compile guess_features.pyx into a folder, and let the workers import it from there."""
    source = Path(__file__).with_name("guess_features.pyx")
    package = source.parents[1] / "src"
    headers = package / "fastmines" / "_kernels" / "cython" / "common"
    extension = Extension("guess_features", [str(source)], include_dirs=[str(headers)])
    modules = cythonize([extension], build_dir=folder, include_path=[str(package)], quiet=True)
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = folder
    command.ensure_finalized()
    command.run()
    sys.path.append(folder)


def choose(view: NDArray[np.int8], mines: int, rng: np.random.Generator) -> tuple[int, Choice]:
    """Draw a guess from a softmax of the scores."""
    cells, features = import_module("guess_features").describe_guesses(view, mines, MAX_WORK)
    risks = features[:, 0]
    scores = np.log1p(-risks) - features @ WEIGHTS
    chances = np.exp((scores - scores.max()) / TEMPERATURE)
    chances /= chances.sum()
    k = min(chances.cumsum().searchsorted(rng.random()), len(cells) - 1)
    mean, hidden = chances @ features, np.count_nonzero(view < 0)
    position = np.array([np.log(hidden - mines), hidden, scores.max(), mean[0], mean[1]])
    return cells[k], Choice(risks[k], features[k] - mean, position)


def play(board: Board, size: int, seed: np.random.SeedSequence) -> tuple[Floats, Floats, Floats]:
    """Return each random choice's deviation, its position, and the chance of surviving the rest."""
    rng, (_, cols, mines) = np.random.default_rng(seed), board
    grids = fm.place_mines(*board, seed=rng, size=size, safe=(0, 0))
    games: list[list[Choice]] = [[] for _ in grids]
    playing, result = np.arange(len(grids)), solver.play(grids, start=(0, 0), max_guesses=0)
    while not result.won.all():
        grids, views, playing = grids[~result.won], result.views[~result.won], playing[~result.won]
        clicks = []
        for grid, view, game in zip(grids, views, playing, strict=True):
            cell, choice = choose(view, mines, rng)
            games[game].append(choice)
            clicks.append(divmod(cell, cols))
            while grid.flat[cell]:
                grid[:] = solver.sample_grids(view, mines, 1, seed=rng)[0]
        result = solver.play(grids, views=views, start=clicks, max_guesses=0)

    rows = []
    for choices in games:
        survival = 1.0
        for choice in reversed(choices):
            if choice.deviation.any():
                rows.append((choice.deviation, choice.position, survival))
            survival *= 1 - choice.risk
    deviations, positions, survivals = map(np.array, zip(*rows, strict=True))
    return deviations, positions, survivals


def predict(positions: Floats, survivals: Floats) -> Floats:
    """Return a baseline for the results: a Poisson regression on a quadratic of the position."""
    scaled = np.c_[np.ones(len(positions)), (positions - positions.mean(0)) / positions.std(0)]
    first, second = np.triu_indices(scaled.shape[1])
    terms = scaled[:, first].clip(-3, 3) * scaled[:, second].clip(-3, 3)
    fitted = np.zeros(terms.shape[1])
    for _ in range(10):  # Newton's method
        mean = np.exp(terms @ fitted)
        curvature = (terms.T * mean) @ terms + np.eye(len(fitted))
        fitted += np.linalg.solve(curvature, terms.T @ (survivals - mean))
    return np.exp(terms @ fitted)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.fit_weights", description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="on each board")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    size = min(args.games, GAMES_AT_ONCE)

    # These are the normal equations of weighted least squares, summed over the boards.
    gram, moments = np.zeros((len(WEIGHTS), len(WEIGHTS))), np.zeros(len(WEIGHTS))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ProcessPoolExecutor() as pool:
        build_features(folder)
        for board in BOARDS:
            seeds = np.random.SeedSequence([args.seed, *board]).spawn(args.games // size)
            played = zip(*pool.map(partial(play, board, size), seeds), strict=True)
            deviations, positions, survivals = map(np.concatenate, played)
            baseline = predict(positions, survivals)
            # The noise of a result, as a share of its baseline, grows as the baseline falls.
            precision = np.sqrt(baseline)
            advantages = survivals / baseline - 1
            precision /= np.mean(precision * advantages**2)
            gram += (deviations.T * precision) @ deviations
            moments += deviations.T @ (precision * advantages)
            print(f"{board}: {len(survivals):,} choices", flush=True)

    covariance = np.linalg.inv(gram)
    fitted = zip(WEIGHTS, -covariance @ moments, np.sqrt(covariance.diagonal()), strict=True)
    for name, (old, new, error) in zip(FEATURES, fitted, strict=True):
        print(f"{name:<16}{new:8.4f} +- {error:.4f}   (was {old})")


if __name__ == "__main__":
    main()
