"""Print random mine grids or numbered boards, or save them.

examples:
  fastmines generate --preset beginner --seed 1 --format board
  fastmines generate --preset expert --bbbv 100-120 --count 3 --format link
  fastmines generate --preset expert --no-guess --start 8,15 --output expert.mbf
"""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ... import make_board, place_mines, render, save, solver
from ..._engine import search
from ..._formats import files, json, link, topologies, writing
from ..._support.arrays import allocate
from ..._support.cells import Grid
from ..._support.checks import check_index, check_positive
from ..._support.seed import resolve_seed
from ..._support.topology import PLANE, Topology, check_flat
from .. import options, streams

_NO_GUESS_TRIES = 1000  # for --bbbv, as each of these boards is itself a search


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_board_options(parser, first_click="any")
    options.add_start(parser)
    options.add_no_guess(parser)
    options.add_limit(parser, "max-tries", "tries for each no-guess board")
    options.add_limit(parser, "max-work", "its work for each position")
    parser.add_argument("--count", type=int, default=1, help="how many (1)")
    parser.add_argument(
        "--bbbv",
        type=_bbbv_range,
        metavar="LOW-HIGH",
        help="only boards with a 3BV in this range, whose indices are reported; "
        f"it gives up after --max-tries others in a row (up to {search.MOST_TRIES:,}, and fewer on "
        "large or no-guess boards)",
    )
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
    topology = options.topology(args)
    first = check_index(args.index or 0, check_positive("--count", args.count))
    indices: Sequence[int] = range(first, first + args.count)
    is_batch = args.output is not None and args.count > 1 and "{}" not in args.output
    limits = options.limit(args, "max_tries") | options.limit(args, "max_work")
    method, logic = options.no_guess_settings(args)
    if limits and not args.no_guess and (not args.bbbv or "max_work" in limits):
        raise ValueError("--max-tries needs --no-guess or --bbbv, and --max-work needs --no-guess")
    if args.format == "link":
        check_flat(topology, "a link")
    if is_batch and topology is not PLANE:
        raise ValueError("no file holds several boards of this topology: give a name like {}.json")
    if args.output is not None:
        target = writing.check_target(args.output, is_batch, topology)
        if args.format != "grid" and target.suffix.lower() != ".txt":
            raise ValueError(f"{target}: only a .txt file takes --format {args.format}")

    place = partial(
        place_mines,
        *size,
        seed=seed,
        safe=clear["safe"],
        opening=clear["opening"],
        topology=topology,
    )

    def make(index: int) -> Grid:
        if args.no_guess and clear["opening"]:
            return solver.no_guess_grid(
                *size,
                opening=clear["opening"],
                method=method,
                logic=logic,
                seed=seed,
                index=index,
                topology=topology,
                **limits,
            )
        return place(index=index)

    def grids_from(index: int, count: int) -> Grid:
        return make(index)[None] if args.no_guess else place(index=index, size=count)

    if args.bbbv:
        indices = _search(args, grids_from, seed, first)
    for index in indices[:1] if is_batch else indices:
        if args.output is None:
            _print(make(index), args, is_first=index == indices[0])
        else:
            name = args.output.replace("{}", str(index))
            _save(
                name,
                _batch(name, make, indices, args.count) if is_batch else make(index),
                args,
            )
            if args.json:
                every = {"indices": indices} if is_batch and args.bbbv else {}
                streams.print_json({"file": name, "seed": seed, "index": index} | every)
        if index == indices[0]:
            options.report_seed(args, seed)
    if args.bbbv:
        print("indices:", *indices, file=sys.stderr)


def _bbbv_range(text: str) -> tuple[int, int]:
    match = re.fullmatch("([0-9]{1,10})(?:-([0-9]{1,10}))?", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise argparse.ArgumentTypeError(f"a range is LOW-HIGH, such as 100-120; got {text!r}")
    return int(match[1]), int(match[2] or match[1])


def _search(
    args: argparse.Namespace, grids_from: Callable[[int, int], Grid], seed: int, first: int
) -> list[int]:
    rows, cols, _ = options.board_size(args)
    tries = _NO_GUESS_TRIES if args.no_guess else search.default_tries(rows * cols)
    tries = tries if args.max_tries is None else check_positive("--max-tries", args.max_tries)
    found = search.indices_with_bbbv(
        grids_from, args.bbbv, first, args.count, tries, options.topology(args)
    )
    if len(found) < args.count:
        raise ValueError(
            f"found {len(found)} of {args.count} boards of seed {seed} with a 3BV from "
            f"{args.bbbv[0]} to {args.bbbv[1]}, and gave up after {tries:,} tries for the next; "
            "widen --bbbv, or raise --max-tries"
        )
    return found


def _text(grid: Grid, form: str, topology: Topology) -> str:
    if form == "link":
        return link.dump(grid)
    if form == "stars":
        return render(
            grid,
            mine="*",
            zero=".",
            separator=" " * (topology.neighbors == "hex"),
            topology=topology,
        )
    return render(
        make_board(grid, topology=topology) if form == "board" else grid, topology=topology
    )


def _print(grid: Grid, args: argparse.Namespace, is_first: bool) -> None:
    topology = options.topology(args)
    if not args.json:
        top = topologies.to_comment(topology, args.count, grid.shape)
        gap = top if is_first or args.format == "link" else "\n"
        print(gap + _text(grid, args.format, topology))
    elif args.format == "link":
        streams.print_json({"link": link.dump(grid)})
    elif args.format == "board":
        streams.print_json(
            {"board": make_board(grid, topology=topology)} | topologies.to_json(topology)
        )
    else:
        streams.print_json({json.FIELD: grid} | topologies.to_json(topology))


def _save(name: str, grid: Grid, args: argparse.Namespace) -> None:
    topology = options.topology(args)
    if args.format == "grid":
        save(name, grid, topology=topology)
    else:
        files.write(Path(name), f"{_text(grid, args.format, topology)}\n".encode())


def _batch(name: str, make: Callable[[int], Grid], indices: Sequence[int], count: int) -> Grid:
    grid = make(indices[0])
    with files.prefix_errors(name):
        files.check_size(count * grid.size)
    batch: Grid = allocate((count, *grid.shape))
    batch[0] = grid
    for k in range(1, count):
        batch[k] = make(indices[k])
    return batch
