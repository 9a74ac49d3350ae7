"""The charts: ratios against peers, multiples against limits, and time a cell against size."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from .harness import OURS
from .report import Result

BLUE, ORANGE, GREEN = "#0072B2", "#E69F00", "#009E73"  # Okabe and Ito's, for colour-blind eyes
SMALL_CALLS = (
    "one-board",
    "small-grids",
    "small-counts",
    "small-fill",
    "small-stats",
    "probabilities",
    "no-guess",
)


def draw_ratios(results: list[Result], path: Path) -> None:
    """Draw the races that we must win: single small calls on the left, and the rest beside them."""
    races = [result for result in reversed(results) if (result.get("needed") or 0) > 1]
    panels = {
        "One small board a call": [race for race in races if race["benchmark"] in SMALL_CALLS],
        "In bulk": [race for race in races if race["benchmark"] not in SMALL_CALLS],
    }
    if not races:
        return
    height = 1.2 + 0.38 * max(map(len, panels.values()))
    figure = Figure(figsize=(12, height), layout="constrained")
    for ax, (title, panel) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        labels = [f"{race['title']}\nagainst {race['peer']}" for race in panel]
        ratios = [race["ratio"] for race in panel]
        bars = ax.barh(labels, [ratio - 1 for ratio in ratios], left=1, color=BLUE)
        ax.bar_label(bars, [f"{ratio:.{ratio < 10:d}f}x" for ratio in ratios], padding=3)
        ax.set(title=title, xscale="log", xlabel="times as fast as the alternative (log scale)")
        ax.set_xlim(1, 3 * max(race["ratio"] for race in races))
        ax.xaxis.set_major_formatter(FuncFormatter(lambda ratio, _: f"{ratio:g}x"))
        _tidy(ax)
    figure.savefig(path, dpi=100)


def draw_limits(results: list[Result], path: Path) -> None:
    """Draw the times that must stay within a multiple of another, each with a mark at its limit."""
    limits = [(race, limit) for race in results for limit in race.get("limits", ())][::-1]
    if not limits:
        return
    figure = Figure(figsize=(8, 1 + 0.34 * len(limits)), layout="constrained")
    ax = figure.subplots()
    labels = [
        f"{race['title']}\n{limit['base'] if limit['name'] == OURS else limit['name']}"
        for race, limit in limits
    ]
    multiples = [limit["multiple"] for _, limit in limits]
    ax.barh(labels, multiples, color=BLUE)
    for row, multiple in enumerate(multiples):
        ax.text(0.27, row, f"{multiple:.2f}", color="white", va="center")
    most = [limit["needed"] for _, limit in limits]
    ax.plot(most, labels, "|", color=ORANGE, markersize=18, markeredgewidth=3, label="the limit")
    ax.set(xscale="log", xlabel="multiple of the reference's time (lower is better)")
    ax.set_xlim(left=0.25)
    ax.xaxis.set_major_formatter(FuncFormatter(lambda multiple, _: f"{multiple:g}"))
    ax.legend(frameon=False)
    _tidy(ax)
    figure.savefig(path, dpi=100)


def _tidy(ax: Axes) -> None:
    ax.tick_params(axis="y", labelsize=8, length=0)
    ax.spines[["top", "right"]].set_visible(False)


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
