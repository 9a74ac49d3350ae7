"""Count the mines beside every cell of each mine grid. JSON in gives JSON out.

examples:
  echo '{"mineBoard": [[0,1,0],[0,0,0],[1,0,1]]}' | fastmines count
  fastmines count board.csv
"""

import argparse

from ... import neighbor_counts, render
from ..._formats import reading
from .. import options, streams


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="by default, standard input")
    options.add_symbols(parser)
    options.add_topology(parser)


def run(args: argparse.Namespace) -> None:
    source = streams.read(args.file)
    found, form, topology = reading.grids(source, args.symbols, args.topology, strict_json=True)
    for k, grid in enumerate(found if form == "npy" else streams.each_grid(found)):
        counts = neighbor_counts(grid, topology=topology)
        if args.json or form == "json":
            streams.print_json({"neighborMineCounts": counts})
        else:
            print(("\n" if k else "") + render(counts, topology=topology))
