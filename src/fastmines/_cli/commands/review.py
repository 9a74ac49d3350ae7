"""Judge each move of a recorded game: proved, forced, needless, blunder or wasted.

examples:
  fastmines play --record game.json
  fastmines review game.json
"""

import argparse

from ... import Game
from .. import options, streams
from ..reviews import describe, reviewed_moves, summary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="from `play --record` or `Game.to_json`; by default, standard input",
    )
    options.add_limit(parser, "max-work", "its work for each position")


def run(args: argparse.Namespace) -> None:
    source = streams.read(args.file)
    try:
        game = Game.from_json(source.data)
    except ValueError as error:
        raise ValueError(
            f"{source.name}: {error}; a review needs what `play --record` or `Game.to_json` wrote"
        ) from None
    moves, status = (
        reviewed_moves(game, **options.limit(args, "max_work")),
        game.status.name.lower(),
    )
    if args.json:
        streams.print_json({"status": status, "moves": moves})
        return
    for k, move in enumerate(moves):
        print(f"{k:>{len(str(len(moves) - 1))}} {describe(move)}")
    print(summary(moves), f"The game is {'not over' if status == 'playing' else status}.")
