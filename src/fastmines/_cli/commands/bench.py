"""Time the headline rates on this machine, or compare them with an earlier run's.

example:
  fastmines bench --json > old.json
  fastmines bench --compare old.json
  fastmines bench boards sample-stats --preset beginner --workers 2
"""

import argparse
import math
import sys
from dataclasses import asdict

from ... import _kernels
from ..._bench import record, report
from ..._bench.lines import LINES, MOST_CELLS, Contenders, default_side
from ..._bench.machine import environment
from ..._bench.rates import REFERENCES, measure
from ..._bench.record import Run, Timed, board_name
from ..._bench.work import Board, square
from ..._formats import files
from ..._support.checks import check_positive, check_shape
from ..._support.parallel import check_workers
from ..._support.rules import check_mines
from ...solver import LimitError
from .. import options, streams

_LARGE = [name for name, line in LINES.items() if line.percent is not None]
_SMALL = [name for name in LINES if name not in _LARGE]
_THREADED = [name for name, line in LINES.items() if line.threaded]


def configure(parser: argparse.ArgumentParser) -> None:
    lines = "; ".join(f"{name} ({line.what})" for name, line in LINES.items()).replace("%", "%%")
    parser.add_argument("names", nargs="*", metavar="LINE", help=f"by default all: {lines}")
    board = parser.add_argument_group("the board (by default expert, and 10x10/10 for steps)")
    board.add_argument("--preset", choices=options.PRESETS)
    for option in ("--rows", "--cols", "--mines"):
        board.add_argument(option, type=int, help="all three, in place of a preset")
    parser.add_argument(
        "--side", type=int, help=f"of the large board of {', '.join(_LARGE)} ({default_side()})"
    )
    parser.add_argument(
        "--workers", type=int, default=1, help=f"for {', '.join(_THREADED)}; -1 for every core (1)"
    )
    parser.add_argument("--seconds", type=float, default=0.5, help="for each line (0.5)")
    parser.add_argument("--compare", metavar="FILE", help="what --json printed in an earlier run")


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.seconds < math.inf:
        raise ValueError(f"--seconds must be finite and not negative, got {args.seconds}")
    names = _names(args)
    boards, workers = _boards(args, names), _workers(args, names)
    old = None if args.compare is None else _earlier_run(args.compare, boards)
    lines = _prepare(boards, workers, may_skip=not args.names)
    text = sys.stderr if args.json else sys.stdout
    print(", ".join(f"{key} {value}" for key, value in environment().items()), file=text)
    text.flush()

    groups = lines | {"references": REFERENCES}
    works = {(name, who): work for name in groups for who, work in groups[name].items()}
    measured = measure(works, args.seconds)
    rates = {name: {who: measured[name, who] for who in groups[name]} for name in groups}
    timed = {name: Timed(board_name(boards[name]), workers[name], rates[name]) for name in lines}
    new = Run(environment(), rates["references"], timed)
    print(*(report.comparison_table(old, new) if old else report.table(new)), sep="\n", file=text)
    if args.json:
        document = record.to_document(new)
        if old:
            changes = report.compare(old, new)
            document["changes"] = {name: asdict(change) for name, change in changes.items()}
        streams.print_json(document)


def _names(args: argparse.Namespace) -> list[str]:
    for name in args.names:
        if name not in LINES:
            raise ValueError(f"there is no line {name!r}: choose from {', '.join(LINES)}")
    return list(args.names or LINES)


def _refuse_unused(option: str, users: list[str], names: list[str]) -> None:
    if not set(users) & set(names):
        raise ValueError(f"{option} has no effect on these lines: it is for {', '.join(users)}")


def _boards(args: argparse.Namespace, names: list[str]) -> dict[str, Board]:
    board, side = None, default_side()
    if options.has_size(args):
        _refuse_unused("a --preset or size", _SMALL, names)
        rows, cols, mines = board = options.board_size(args)
        check_mines(mines, *check_shape(rows, cols))
        if rows * cols > MOST_CELLS:
            raise ValueError(f"a size may have at most {MOST_CELLS:,} cells; --side may give more")
    if args.side is not None:
        _refuse_unused("--side", _LARGE, names)
        side, _ = check_shape(check_positive("--side", args.side), args.side)
    lines = {name: LINES[name] for name in names}
    return {
        name: (board or line.board) if line.percent is None else square(side, line.percent)
        for name, line in lines.items()
    }


def _workers(args: argparse.Namespace, names: list[str]) -> dict[str, int]:
    threads = check_workers(args.workers)
    if args.workers != 1:
        _refuse_unused("--workers", _THREADED, names)
        if _kernels.BACKEND == "python":
            raise ValueError("--workers has no effect on the Python backend, which uses one thread")
    return {name: threads if name in _THREADED else 1 for name in names}


def _earlier_run(file: str, boards: dict[str, Board]) -> Run:
    """Read it first, so that a mistake does not cost a whole run."""
    source = streams.read(file)
    with files.prefix_errors(source.name):
        old = record.from_json(source.data)
        if not any(report.has_timed(old, name, board_name(boards[name])) for name in boards):
            timed = ", ".join(f"{name} on {line.board}" for name, line in old.lines.items())
            raise ValueError(
                f"it has none of these lines on the same board; it has {timed or 'none'}"
            )
    return old


def _prepare(
    boards: dict[str, Board], workers: dict[str, int], may_skip: bool
) -> dict[str, Contenders]:
    """Make each line's work and warm it up. One that cannot run is an error only if named."""
    lines = {}
    for name, board in boards.items():
        try:
            contenders = LINES[name].make(board, workers[name])
            for work in contenders.values():
                work.run()
            lines[name] = contenders
        except (LimitError, ModuleNotFoundError, ValueError) as error:
            cause = "the board is too hard for the solver" if type(error) is LimitError else error
            if not may_skip:
                raise ValueError(f"{name} cannot be timed: {cause}") from None
            print(f"{name} is left out: {cause}", file=sys.stderr)
    return lines
