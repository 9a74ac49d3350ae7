"""Options that several commands share."""

import argparse
import sys

from .._seed import resolve_seed

PRESETS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}


def add_board_options(parser: argparse.ArgumentParser) -> None:
    presets = ", ".join(f"{name} {r}x{c}/{m}" for name, (r, c, m) in PRESETS.items())
    parser.add_argument("--preset", choices=PRESETS, metavar="NAME", help=presets)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--cols", type=int)
    parser.add_argument("--mines", type=int)
    parser.add_argument("--seed", type=int, help="by default a fresh one, which is reported")
    parser.add_argument("--index", type=int, default=0, help="which of the seed's boards (0)")


def board_size(args: argparse.Namespace) -> tuple[int, int, int]:
    given = (args.rows, args.cols, args.mines)
    if args.preset is not None and given == (None, None, None):
        return PRESETS[args.preset]
    if args.preset is not None or None in given:
        raise ValueError("give either --preset, or all of --rows, --cols and --mines")
    return given


def seed_of(args: argparse.Namespace) -> int:
    return resolve_seed(args.seed)


def report_seed(args: argparse.Namespace, seed: int) -> None:
    """Call it once the arguments have passed, so that a mistake stays one line."""
    if args.seed is None:
        print(f"seed: {seed}", file=sys.stderr)


def cell(text: str) -> tuple[int, int]:
    try:
        row, col = text.split(",")
        return int(row), int(col)
    except ValueError:
        raise argparse.ArgumentTypeError(f"a cell is ROW,COL, such as 3,4; got {text!r}") from None
