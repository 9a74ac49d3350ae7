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


def measure(grids, setting):
    return {"share of boards spanned": [fm.openings(grid).spans[:, 0].any() for grid in grids]}


settings = [
    {"rows": side, "cols": side, "mines": round(density * side**2), "density": density}
    for side in SIDES
    for density in DENSITIES
]
study = fm.study(measure, settings, args.boards, seed=1, workers=-1)
for side, shares in zip(SIDES, study.table()["mean"].reshape(len(SIDES), -1), strict=True):
    half = np.interp(0.5, np.sort(shares), DENSITIES[::-1])
    print(f"{side}x{side}: half the boards are spanned at a density of {half:.4f}")
if args.plot:
    from fastmines import plot

    plot.study(study, "density").figure.savefig(args.plot, dpi=100)
