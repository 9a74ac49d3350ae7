"""Options that several commands share."""

import argparse
import re
import sys
from importlib.util import find_spec
from typing import Any

from .._support.cells import FLAG, HIDDEN, HOLE, MINE, FirstClick
from .._support.checks import check_cell, check_shape
from .._support.rules import CLEAR_SIDES
from .._support.topology import NAMED, Topology, as_topology
from ..solver._boards.no_guess import METHODS, Method
from ..solver._common.levels import LEVELS, LevelName

PRESETS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
_NAMED_VALUES = {"mine": MINE, "hidden": HIDDEN, "flag": FLAG, "hole": HOLE}
_SIZE_OPTIONS = ("preset", "rows", "cols", "mines")
_SAMPLE_OPTIONS = ("no_guess", "count", "checkpoint")
_RANDOM_OPTIONS = (*_SIZE_OPTIONS, "seed", "index", "first_click", "start", *_SAMPLE_OPTIONS)


def add_board_options(parser: argparse.ArgumentParser, first_click: str | None) -> None:
    """Add the options that choose random boards, with the default rule for a first click if any."""
    add_topology(parser)
    group = parser.add_argument_group("random boards")
    presets = ", ".join(f"{name} {r}x{c}/{m}" for name, (r, c, m) in PRESETS.items())
    group.add_argument("--preset", choices=PRESETS, metavar="NAME", help=presets)
    group.add_argument("--rows", type=int, help="with --cols and --mines, in place of a preset")
    group.add_argument("--cols", type=int)
    group.add_argument("--mines", type=int)
    group.add_argument("--seed", type=int, help="by default a fresh one, which is reported")
    group.add_argument("--index", type=int, help="which of the seed's boards comes first (0)")
    if first_click is None:
        return
    group.add_argument(
        "--first-click",
        choices=CLEAR_SIDES,
        help=f"it may be anything, is never a mine, or is always a zero ({first_click})",
    )
    parser.set_defaults(default_first_click=first_click)


def add_start(parser: argparse.ArgumentParser, meaning: str = "the first click (0,0)") -> None:
    parser.add_argument("--start", type=cell, metavar="ROW,COL", help=meaning)


def add_no_guess(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-guess",
        action="store_true",
        default=None,
        help="only boards that logic alone clears from the first click, which is a zero",
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        help="for --no-guess: without bias (the default), or by moving mines, for dense boards",
    )
    add_logic(parser, "for --no-guess: the hardest logic that a board may need")


def add_logic(parser: argparse.ArgumentParser, meaning: str) -> None:
    levels = "one clue, two, all of them, or those and the mine count (the default)"
    parser.add_argument("--logic", choices=LEVELS, help=f"{meaning}: {levels}")


def add_topology(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--topology", choices=NAMED, help="how the cells are joined (plane, or what the file says)"
    )


def topology(args: argparse.Namespace) -> Topology:
    """Return the topology of a random board."""
    return as_topology(args.topology)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, default=1, help="-1 for every core (1)")
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="keep finished work in this file, and resume from it"
    )
    parser.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="a bar on standard error (on in a terminal, if tqdm is installed)",
    )


def add_strategy(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--strategy",
        choices=("best", "safest"),
        default="best",
        help="how to guess: to win most often (the default), or by the lowest risk alone",
    )


def add_limit(parser: argparse.ArgumentParser, name: str, of: str) -> None:
    """Offer one of the solver's limits, which its errors tell people to raise."""
    parser.add_argument(f"--{name}", type=int, metavar="N", help=f"the solver's limit on {of}")


def limit(args: argparse.Namespace, name: str) -> dict[str, Any]:
    """Return the keyword argument for a limit, or none if it was left at the solver's default."""
    return {} if getattr(args, name) is None else {name: getattr(args, name)}


def add_plot(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--plot", metavar="FILE", help=f"also draw {what}: .png, .svg or .pdf")


def add_symbols(parser: argparse.ArgumentParser, example: str = "E=0,M=1") -> None:
    parser.add_argument(
        "--symbols",
        type=symbols,
        metavar="SYMBOL=VALUE,...",
        help=f"what further symbols in the file stand for, such as {example}",
    )


def has_size(args: argparse.Namespace) -> bool:
    return any(getattr(args, name) is not None for name in _SIZE_OPTIONS)


def refuse_random_options(args: argparse.Namespace, but: str = "") -> None:
    """With a board from a file they would do nothing, and that should not pass in silence."""
    for name in _RANDOM_OPTIONS:
        if name != but and getattr(args, name, None) is not None:
            raise ValueError(
                f"--{name.replace('_', '-')} is for random boards: "
                "give a size or a --preset with it, and no file"
            )


def refuse_symbols(args: argparse.Namespace) -> None:
    if args.symbols is not None:
        raise ValueError("--symbols is for a board that is read: give a file, and no size")


def board_size(args: argparse.Namespace) -> tuple[int, int, int]:
    given = (args.rows, args.cols, args.mines)
    if args.preset is not None and given == (None, None, None):
        return PRESETS[args.preset]
    if args.preset is not None or None in given:
        raise ValueError("give either --preset, or all of --rows, --cols and --mines")
    return given


def first_click(args: argparse.Namespace) -> FirstClick:
    if getattr(args, "no_guess", None):
        if args.first_click not in (None, "opening"):
            raise ValueError("--no-guess starts from an opening: leave out --first-click")
        return "opening"
    rule: FirstClick = args.first_click or args.default_first_click
    return rule


def no_guess_settings(args: argparse.Namespace) -> tuple[Method, LevelName]:
    for name in ("method", "logic"):
        if getattr(args, name) is not None and not args.no_guess:
            raise ValueError(f"--{name} has no effect without --no-guess")
    return args.method or "uniform", args.logic or "total"


def kept_clear(args: argparse.Namespace) -> dict[str, tuple[int, int] | None]:
    """Return `safe` and `opening`, for `place_mines`. --start alone asks for a safe cell."""
    rule = first_click(args)
    if rule == "any" and args.start is not None:
        if args.first_click:
            raise ValueError("--start has no effect with --first-click any")
        rule = "safe"
    start = start_cell(args)
    return {name: start if name == rule else None for name in ("safe", "opening")}


def start_cell(args: argparse.Namespace) -> tuple[int, int]:
    """Return the first click on a random board."""
    rows, cols, _ = board_size(args)
    return check_on_board(args.start or (0, 0), (rows, cols), of="--start ")


def check_on_board(cell: tuple[int, int], shape: tuple[int, ...], of: str = "") -> tuple[int, int]:
    """Refuse a cell off the board with a ValueError, since `main` takes an IndexError for a bug."""
    try:
        return check_cell(*cell, *check_shape(*shape), of=of)
    except IndexError as error:
        raise ValueError(str(error)) from None


def wants_progress(args: argparse.Namespace) -> bool:
    if args.progress is None:
        return sys.stderr.isatty() and find_spec("tqdm") is not None
    return bool(args.progress)


def report_seed(args: argparse.Namespace, seed: int | None) -> None:
    """Call it once the arguments have passed, so that a mistake stays one line."""
    if args.seed is None and seed is not None:
        print(f"seed: {seed}", file=sys.stderr)


def cell(text: str) -> tuple[int, int]:
    try:
        row, col = text.split(",")
        return int(row), int(col)
    except ValueError:
        raise argparse.ArgumentTypeError(f"a cell is ROW,COL, such as 3,4; got {text!r}") from None


def symbols(text: str) -> dict[str, int]:
    """Read "E=0,M=1". A symbol may be a space, or nothing for an empty cell."""
    found = {}
    for pair in text.split(","):
        symbol, equals, value = pair.rpartition("=")
        if not equals or not (value in _NAMED_VALUES or re.fullmatch("-?[0-9]", value)):
            raise argparse.ArgumentTypeError(
                "give SYMBOL=VALUE, where a value is a digit, mine, hidden, flag or hole; "
                f"got {pair!r}"
            )
        found[symbol.strip() or symbol] = _NAMED_VALUES.get(value) or int(value)
    return found
