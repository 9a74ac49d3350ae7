"""Print random mine grids or numbered boards.

example:
  fastmines generate --preset beginner --seed 1 --format board
"""

import argparse

from .. import MINE, generate_board, place_mines, render
from .._checks import check_index, check_positive
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser)
    parser.add_argument("--count", type=int, default=1, help="how many (1)")
    parser.add_argument(
        "--format",
        choices=("grid", "stars", "board"),
        default="grid",
        help="0 and 1 (the default), . and *, or numbers with 9 at the mines",
    )


def run(args: argparse.Namespace) -> None:
    size, seed = options.board_size(args), options.seed_of(args)
    first = check_index(args.index, check_positive("--count", args.count))
    make = generate_board if args.format == "board" else place_mines
    for index in range(first, first + args.count):
        cells = make(*size, seed=seed, index=index)
        if index == first:
            options.report_seed(args, seed)
        else:
            print()
        if args.format == "stars":
            print(render(cells * MINE, mine="*", zero=".", separator=""))
        else:
            print(render(cells))
