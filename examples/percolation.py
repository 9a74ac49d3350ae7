"""The mine density at which the zeros of a large board stop spanning it.

On a small board the chance that an opening joins the top to the bottom falls slowly with the
density, and on a large one sharply. The curves of all sizes cross near the critical density.
"""

import argparse

import numpy as np

import fastmines as fm

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", type=int, nargs="?", default=1000, help="for each size and density")
parser.add_argument("--plot", metavar="FILE", help="draw the curves, with Matplotlib")
args = parser.parse_args()

SIDES, DENSITIES = (64, 128, 256, 512), np.linspace(0.086, 0.11, 13)


def share_that_span(side: int, density: float) -> float:
    mines = round(density * side**2)
    grids = (fm.place_mines(side, side, mines, seed=mines, index=k) for k in range(args.boards))
    return np.mean([fm.openings(grid).spans[:, 0].any() for grid in grids])


curves = {side: np.array([share_that_span(side, each) for each in DENSITIES]) for side in SIDES}
for side, shares in curves.items():
    half = np.interp(0.5, np.sort(shares), DENSITIES[::-1])
    print(f"{side}x{side}: half the boards are spanned at a density of {half:.4f}")

if args.plot:
    from matplotlib.figure import Figure

    ax = Figure((6, 3.5), layout="constrained").add_subplot()
    for (side, shares), marker in zip(curves.items(), "os^D", strict=True):
        ax.plot(DENSITIES, shares, marker=marker, markersize=4, label=f"{side}x{side}")
    ax.set(xlabel="mine density", ylabel="share of boards that an opening spans")
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False)
    ax.figure.savefig(args.plot, dpi=100)
