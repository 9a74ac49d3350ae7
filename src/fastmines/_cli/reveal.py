"""Click cells in turn, and print the view after each.

example:
  fastmines reveal --preset beginner --seed 1 4,4 0,8
"""

import argparse

from .. import Game, Status
from .._checks import check_cell
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser)
    parser.add_argument("clicks", nargs="+", type=options.cell, metavar="ROW,COL", help="from 0")


def run(args: argparse.Namespace) -> None:
    seed = options.seed_of(args)
    game = Game(*options.board_size(args), seed=seed, index=args.index)
    for row, col in args.clicks:
        check_cell(row, col, *game.view.shape)
    options.report_seed(args, seed)
    for row, col in args.clicks:
        print(f"reveal {row},{col}: {game.reveal(row, col)} opened\n{game.render()}\n")
        if game.status != Status.PLAYING:
            print("You won!" if game.status == Status.WON else "BOOM!")
            break
