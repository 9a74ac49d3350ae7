"""Measure and draw how repaired no-guess grids differ from uniform ones, and from ms_toollib's."""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.lib.stride_tricks import sliding_window_view

import fastmines as fm
from fastmines import solver

from .no_guess import CENTRE, SHAPE, toollib_grid

MINES = (130, 150, 170, 200)
CHAINS = 32


def uniform_grids(grids: np.ndarray, steps: int) -> np.ndarray:
    """Sample solvable grids where rejection cannot, by a Metropolis chain from each of `grids`.

    A step moves a random mine to a random safe cell, and is kept if the grid stays solvable.
    That is symmetric, so the chain tends to the uniform distribution. Its first half is dropped.
    """
    rng, chains, samples = np.random.default_rng(1), np.arange(len(grids)), []
    is_free = np.ones(SHAPE, bool)
    is_free[CENTRE[0] - 1 : CENTRE[0] + 2, CENTRE[1] - 1 : CENTRE[1] + 2] = False
    for step in range(steps):
        moved = grids.copy()
        for can_change in (grids == 1, (grids == 0) & is_free):
            cells = np.flatnonzero(can_change).reshape(len(grids), -1)
            moved.flat[cells[chains, rng.integers(cells.shape[1], size=len(grids))]] ^= 1
        grids = np.where(solver.is_solvable(moved, *CENTRE)[:, None, None], moved, grids)
        if step >= steps // 2 and step % max(steps // 100, 1) == 0:
            samples.append(grids)
    return np.concatenate(samples[::-1])


def describe(grids: np.ndarray) -> str:
    """Give the mean 3BV, the solid 2x2 and 3x3 squares a grid, and the density at the edge."""
    squares = [
        sliding_window_view(grids, (side, side), axis=(1, 2)).all(axis=(3, 4)).sum() / len(grids)
        for side in (2, 3)
    ]
    is_edge = np.ones(SHAPE, bool)
    is_edge[1:-1, 1:-1] = False
    bbbv = fm.board_stats(grids).bbbv.mean()
    return f"{bbbv:8.0f}{squares[0]:8.1f}{squares[1]:8.2f}{grids[:, is_edge].mean():8.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.no_guess_bias", description=__doc__)
    parser.add_argument("--boards", type=int, default=1000, help="a fifth as many of ms_toollib's")
    parser.add_argument("--steps", type=int, default=20_000, help="of each Metropolis chain")
    parser.add_argument("--picture", type=Path, metavar="FILE", help="where to draw one of each")
    args = parser.parse_args()

    figure = Figure(figsize=(10, 4.8), layout="constrained")
    print(f"{'mines':<20}{'3BV':>8}{'2x2':>8}{'3x3':>8}{'edge':>8}")
    for mines, axes in zip(MINES, figure.subplots(3, len(MINES)).T, strict=True):
        repaired = solver.no_guess_grid(
            *SHAPE, mines, opening=CENTRE, method="repair", seed=2, size=args.boards
        )
        peer = [toollib_grid("laymine_solvable_adjust", mines) for _ in repaired[::5]]
        samples = {
            "uniform": uniform_grids(repaired[:CHAINS], args.steps),
            "repair": repaired,
            "ms_toollib": np.array(peer),
        }
        for (name, grids), ax in zip(samples.items(), axes, strict=True):
            print(f"{mines:<6}{name:<14}{describe(grids)}", flush=True)
            ax.imshow(grids[0], cmap="Greys")
            ax.set(title=f"{name}, {mines} mines", xticks=[], yticks=[])
    if args.picture:
        figure.savefig(args.picture, dpi=90)


if __name__ == "__main__":
    main()
