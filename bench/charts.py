"""The chart of ratios, and the chart of time a cell against board size."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from .report import Result

BLUE, ORANGE, GREEN = "#0072B2", "#E69F00", "#009E73"  # Okabe and Ito's, for colour-blind eyes


def draw_ratios(results: list[Result], path: Path) -> None:
    races = [result for result in reversed(results) if result.get("needed")]
    if not races:
        return
    figure = Figure(figsize=(8, 1 + 0.4 * len(races)), layout="constrained")
    ax = figure.subplots()
    labels = [f"{race['title']}\nagainst {race['peer']}" for race in races]
    bars = ax.barh(labels, [race["ratio"] - 1 for race in races], left=1, color=BLUE)
    ax.bar_label(bars, [f"{race['ratio']:.{race['ratio'] < 10:d}f}x" for race in races], padding=3)
    ax.set(xscale="log", xlabel="times as fast as the alternative (log scale)")
    ax.set_xlim(1, 2 * max(race["ratio"] for race in races))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda ratio, _: f"{ratio:g}x"))
    ax.tick_params(axis="y", labelsize=8, length=0)
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def draw_sizes(results: list[Result], path: Path) -> None:
    sweeps = [result for result in results if "sides" in result["extra"]]
    if not sweeps:
        return
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    ax = figure.subplots()
    for sweep, colour, marker in zip(sweeps, (BLUE, ORANGE, GREEN), "os^", strict=True):
        cells = [side**2 for side in sweep["extra"]["sides"]]
        nanoseconds = [times["best"] * 1e9 for times in sweep["times"].values()]
        kernel = sweep["title"].removeprefix("Sizes: ").partition(",")[0]
        ax.loglog(cells, nanoseconds, marker=marker, color=colour, label=kernel)
    ax.set(xlabel="cells on the board", ylabel="nanoseconds a cell, the call included")
    ax.yaxis.set_major_formatter(FuncFormatter(lambda time, _: f"{time:g}"))
    ax.grid(alpha=0.3)
    ax.legend(frameon=False)
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
