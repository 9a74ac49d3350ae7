"""Click cells in turn, on a random board or one from a file, and print the view after each.

examples:
  fastmines reveal --preset beginner --seed 1 4,4 0,8
  fastmines reveal board.txt 0,4
"""

import argparse
from pathlib import Path

from ... import Game, Status
from ..._formats import topologies
from ..._support.seed import resolve_seed
from ..._support.topology import topology_comment, with_holes
from .. import options, streams


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [FILE] ROW,COL [ROW,COL ...]"
    parser.add_argument(
        "clicks",
        nargs="+",
        metavar="ROW,COL",
        help="from 0; before them, a FILE; with no file and no size, standard input is read",
    )
    options.add_board_options(parser, first_click="safe")
    options.add_symbols(parser)


def run(args: argparse.Namespace) -> None:
    has_file = "," not in args.clicks[0] or Path(args.clicks[0]).is_file()
    clicks = [options.cell(text) for text in args.clicks[has_file:]]
    if not clicks:
        raise ValueError(f"give a click as ROW,COL, such as 3,4; got only {args.clicks[0]!r}")
    if has_file or not options.has_size(args):
        options.refuse_random_options(args)
        name = args.clicks[0] if has_file else None
        grid, topology = streams.read_one_grid(name, args.symbols, args.topology)
        game = Game.from_grid(grid, topology=topology)
    else:
        options.refuse_symbols(args)
        game = Game(
            *options.board_size(args),
            seed=resolve_seed(args.seed),
            index=args.index or 0,
            first_click=options.first_click(args),
            topology=options.topology(args),
        )
    for click in clicks:
        options.check_on_board(click, game.view.shape)
    options.report_seed(args, game.seed)

    if not args.json:  # The views themselves show the holes.
        print(topology_comment(with_holes(game.topology, None)), end="")
    moves = []
    for row, col in clicks:
        opened = game.reveal(row, col)
        if args.json:
            moves.append({"row": row, "col": col, "opened": opened, "view": game.view.copy()})
        else:
            print(f"reveal {row},{col}: {opened} opened\n{game.render()}\n")
        if game.status != Status.PLAYING:
            break
    if args.json:
        played = {"status": game.status.name.lower(), "seed": game.seed, "moves": moves}
        streams.print_json(played | topologies.to_json(game.topology))
    elif game.status != Status.PLAYING:
        print("You won!" if game.status == Status.WON else "BOOM!")
