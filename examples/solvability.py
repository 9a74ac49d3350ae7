"""The chance that logic alone clears a board, against its density, in solvability.png."""

import matplotlib.pyplot as plt
import pandas as pd

import fastmines as fm
from fastmines import plot, solver


def measure(grids, setting):
    return {"cleared by logic": solver.is_solvable(grids, *setting["opening"])}


settings = [
    {"topology": name, "rows": n, "cols": n, "mines": m, "density": m / n**2, "opening": (4, 4)}
    for name in ("plane", "torus", "hex")
    for n in (8, 12, 16, 24)
    for m in (round(percent * n**2 / 100) for percent in range(6, 31, 3))
]
table = pd.DataFrame(fm.study(measure, settings, 2000, seed=1, workers=-1).table())
figure, axes = plt.subplots(1, 3, figsize=(11, 3.5), sharey=True, layout="constrained")
for ax, (topology, rows) in zip(axes, table.groupby("topology", sort=False), strict=True):
    plot.study(rows, "density", ax=ax).set_title(topology)
figure.savefig("solvability.png")
