"""Print random mine grids or numbered boards, or save them.

examples:
  fastmines generate --preset beginner --seed 1 --format board
  fastmines generate --preset expert --no-guess --start 8,15 --output expert.mbf
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from ... import MINE, make_board, place_mines, render, save, solver
from ..._formats import files, grids, jsontext, link
from ..._support.arrays import allocate
from ..._support.cells import Grid
from ..._support.checks import check_index, check_positive
from ..._support.seed import resolve_seed
from .. import options, streams


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser, first_click="any")
    options.add_start(parser)
    options.add_no_guess(parser)
    options.add_limit(parser, "max-tries", "tries for each no-guess board")
    options.add_limit(parser, "max-work", "its work for each position")
    parser.add_argument("--count", type=int, default=1, help="how many (1)")
    parser.add_argument(
        "--format",
        choices=("grid", "stars", "board", "link"),
        default="grid",
        help="0 and 1 (the default), . and *, numbers with 9 at the mines, or ?b=SIZE&m=CELLS",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="save as .txt, .csv, .tsv, .json, .mbf or .npy; for several, use .npy, "
        "or put {} in the name for each board's index",
    )


def run(args: argparse.Namespace) -> None:
    size, seed, clear = options.board_size(args), resolve_seed(args.seed), options.kept_clear(args)
    first = check_index(args.index or 0, check_positive("--count", args.count))
    indices = range(first, first + args.count)
    is_batch = args.output is not None and args.count > 1 and "{}" not in args.output
    limits = options.limit(args, "max_tries") | options.limit(args, "max_work")
    method = options.no_guess_method(args)
    if limits and not args.no_guess:
        raise ValueError("--max-tries and --max-work have no effect without --no-guess")
    if args.output is not None:
        target = grids.check_target(args.output, is_batch)
        if args.format != "grid" and target.suffix.lower() != ".txt":
            raise ValueError(f"{target}: only a .txt file takes --format {args.format}")

    def make(index: int) -> Grid:
        if args.no_guess and clear["opening"]:
            return solver.no_guess_grid(
                *size, opening=clear["opening"], method=method, seed=seed, index=index, **limits
            )
        return place_mines(
            *size, seed=seed, index=index, safe=clear["safe"], opening=clear["opening"]
        )

    for index in indices[:1] if is_batch else indices:
        if args.output is None:
            _print(make(index), args, is_first=index == first)
        else:
            name = args.output.replace("{}", str(index))
            _save(name, _batch(name, make, indices) if is_batch else make(index), args.format)
            if args.json:
                streams.print_json({"file": name, "seed": seed, "index": index})
        if index == first:
            options.report_seed(args, seed)


def _text(grid: Grid, form: str) -> str:
    if form == "link":
        return link.dump(grid)
    if form == "stars":
        return render(grid * MINE, mine="*", zero=".", separator="")
    return render(make_board(grid) if form == "board" else grid)


def _print(grid: Grid, args: argparse.Namespace, is_first: bool) -> None:
    if not args.json:
        print(("" if is_first or args.format == "link" else "\n") + _text(grid, args.format))
    elif args.format == "link":
        streams.print_json({"link": link.dump(grid)})
    elif args.format == "board":
        streams.print_json({"board": make_board(grid)})
    else:
        streams.print_json({jsontext.FIELD: grid})


def _save(name: str, grid: Grid, form: str) -> None:
    if form == "grid":
        save(name, grid)
    else:
        files.write(Path(name), f"{_text(grid, form)}\n".encode())


def _batch(name: str, make: Callable[[int], Grid], indices: range) -> Grid:
    grid, count = make(indices.start), indices.stop - indices.start
    with files.prefix_errors(name):
        files.check_size(count * grid.size, files.MAX_BYTES)
    batch: Grid = allocate((count, *grid.shape))
    batch[0] = grid
    for k in range(1, count):
        batch[k] = make(indices[k])
    return batch
