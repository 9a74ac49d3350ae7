"""Print the 3BV, openings, islands and ZiNi of a file's boards, or histograms for random ones.

examples:
  fastmines stats board.mbf --clicks --start 0,0
  fastmines stats --preset expert --count 1000000 --workers -1 --plot expert.png
"""

import argparse
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import Histogram, board_stats, make_board, sample_stats, solver, zini
from ..._formats import reading, topologies
from ..._support.cells import Grid
from ..._support.checks import check_positive
from ..._support.topology import PLANE
from .. import options, streams

Histograms = dict[str, NDArray[np.int64]]

_TITLES = {"bbbv": "3BV", "openings": "openings", "islands": "islands"}
_LABELS = _TITLES | {"zini": "ZiNi", "clicks": "fewest clicks"}
_COUNT = 10_000
_MAX_BARS, _BAR_WIDTH = 12, 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="with no file and no size, standard input"
    )
    options.add_board_options(parser, first_click="any")
    options.add_start(parser, "the first click: a file's boards are graded from it")
    parser.add_argument("--count", type=int, help=f"how many random boards ({_COUNT})")
    parser.add_argument(
        "--clicks",
        action="store_true",
        dest="fewest_clicks",  # as the parser knows `reveal` by its argument `clicks`
        help="also the exact fewest clicks with flags and chords, and the moves",
    )
    options.add_limit(parser, "max-work", "its work for --clicks or a grade")
    options.add_symbols(parser)
    options.add_run_options(parser)
    options.add_plot(parser, "the board or the histograms")


def run(args: argparse.Namespace) -> None:
    streams.check_picture(args.plot)
    is_sample = args.file is None and options.has_size(args)
    if args.max_work is not None and not args.fewest_clicks and (is_sample or not args.start):
        raise ValueError("--max-work has no effect without --clicks, or --start with a file")
    if is_sample:
        if args.fewest_clicks:
            raise ValueError("--clicks is for a board that is read: give a file, or pipe one in")
        options.refuse_symbols(args)
        _report_sample(args)
        return
    options.refuse_random_options(args, but="start")
    # From here on, the option stands for the topology that the file has.
    found, form, args.topology = reading.grids(streams.read(args.file), args.symbols, args.topology)
    if form == "npy" and found[0].ndim == 3 and not args.fewest_clicks:
        _report_batch(args, found[0])
    else:
        _report_each(args, list(streams.each_grid(found)))


def _report_each(args: argparse.Namespace, boards: list[Grid]) -> None:
    scores: dict[str, list[int]] = {name: [] for name in _TITLES}
    for k, grid in enumerate(boards):
        facts = _facts(args, grid)
        if args.json:
            streams.print_json(facts | topologies.to_json(args.topology))
        else:
            moves = [f"  {action} {row},{col}" for action, row, col in facts.pop("moves", ())]
            lines = [f"{_LABELS.get(name, name)}: {value}" for name, value in facts.items()] + moves
            print(("\n" if k else "") + "\n".join(lines))
        for name, values in scores.items():
            values.append(facts[name])
    if args.plot and len(boards) > 1:
        histograms = {name: np.bincount(values) for name, values in scores.items()}
        _plot_histograms(args.plot, f"{len(boards):,} boards", histograms)
    elif args.plot:
        from ... import plot

        with streams.picture(args.plot, (10, 6)) as figure:
            title = ", ".join(f"{_TITLES[name]} {value}" for name, (value,) in scores.items())
            board = make_board(boards[0], topology=args.topology)
            plot.board(board, topology=args.topology, ax=figure.add_subplot(title=title))


def _facts(args: argparse.Namespace, grid: Grid) -> dict[str, Any]:
    """Return what is printed about one board."""
    rows, cols = grid.shape
    about = {"rows": rows, "cols": cols, "mines": int(np.count_nonzero(grid))}
    facts = about | asdict(board_stats(grid, topology=args.topology, workers=args.workers))
    if args.topology is PLANE:
        facts["zini"] = zini(grid)
    if args.start:
        facts["grade"] = _grade(args, grid).name.lower()
    if args.fewest_clicks:
        facts |= vars(
            solver.fewest_clicks(grid, topology=args.topology, **options.limit(args, "max_work"))
        )
    return facts


def _grade(args: argparse.Namespace, grid: Grid) -> Any:
    start = options.check_on_board(args.start, grid.shape[-2:], of="--start ")
    work = options.limit(args, "max_work")
    return solver.grade(grid, *start, topology=args.topology, workers=args.workers, **work)


def _report_batch(args: argparse.Namespace, batch: Grid) -> None:
    scores = asdict(board_stats(batch, topology=args.topology, workers=args.workers))
    about: dict[str, Any] = {"rows": batch.shape[1], "cols": batch.shape[2], "boards": len(batch)}
    about |= topologies.to_json(args.topology)
    if args.start:
        grades = _grade(args, batch)
        about["grades"] = {each.name.lower(): int((grades == each).sum()) for each in solver.Logic}
    _report_histograms(args, about, {name: np.bincount(scores[name]) for name in _TITLES})


def _report_sample(args: argparse.Namespace) -> None:
    clear = options.kept_clear(args)
    sample = sample_stats(
        *options.board_size(args),
        _COUNT if args.count is None else check_positive("--count", args.count),
        seed=args.seed,
        index=args.index or 0,
        safe=clear["safe"],
        opening=clear["opening"],
        topology=options.topology(args),
        workers=args.workers,
        checkpoint=args.checkpoint,
        progress=options.wants_progress(args),
    )
    options.report_seed(args, sample.seed)
    about = {name: getattr(sample, name) for name in ("rows", "cols", "mines", "seed", "index")}
    about |= topologies.to_json(sample.topology)
    histograms = {name: np.trim_zeros(getattr(sample, name).counts, "b") for name in _TITLES}
    _report_histograms(args, about | {"boards": sample.size}, histograms)


def _report_histograms(
    args: argparse.Namespace, about: dict[str, Any], histograms: Histograms
) -> None:
    title = "{boards:,} boards of {rows}x{cols}".format(**about)
    title += f" with {about['mines']} mines" if "mines" in about else ""
    summaries = {name: _summary(counts) for name, counts in histograms.items()}
    if args.json:
        scores = {name: summaries[name] | {"histogram": histograms[name]} for name in _TITLES}
        streams.print_json(about | scores)
    else:
        print(title)
        if grades := about.get("grades"):
            print("grades:", ", ".join(f"{count} {name}" for name, count in grades.items()))
        for name, counts in histograms.items():
            line = "mean {mean:.2f}, sd {sd:.2f}, from {min} to {max}".format(**summaries[name])
            print(f"\n{_TITLES[name]}: {line}", *_bars(counts), sep="\n")
    if args.plot:
        _plot_histograms(args.plot, title, histograms)


def _plot_histograms(file: str, title: str, histograms: Histograms) -> None:
    from ... import plot

    with streams.picture(file, (12, 3.5)) as figure:
        figure.suptitle(title)
        for place, (name, counts) in enumerate(histograms.items(), 1):
            plot.histogram(counts, label=_TITLES[name], ax=figure.add_subplot(1, 3, place))


def _summary(counts: NDArray[np.int64]) -> dict[str, float]:
    boards = Histogram(counts)
    return {"mean": boards.mean(), "sd": boards.std(), "min": boards.min(), "max": boards.max()}


def _bars(counts: NDArray[np.int64]) -> list[str]:
    low = int(np.flatnonzero(counts)[0])
    step = -(-(len(counts) - low) // _MAX_BARS)
    bins = {
        f"{start}-{start + step - 1}" if step > 1 else str(start): int(counts[start:][:step].sum())
        for start in range(low, len(counts), step)
    }
    most, widest = max(bins.values()), max(map(len, bins))
    lines = []
    for span, count in bins.items():
        bar = "#" * round(_BAR_WIDTH * count / most)
        lines.append(f"  {span:>{widest}} {count:>{len(str(most))}} {bar}".rstrip())
    return lines
