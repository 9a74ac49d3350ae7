"""Count the mines beside every cell of a mine grid. JSON in gives JSON out.

examples:
  echo '{"mineBoard": [[0,1,0],[0,0,0],[1,0,1]]}' | fastmines count
  fastmines count board.csv
"""

import argparse

from ... import neighbor_counts, render
from ..._formats import grids
from .. import streams


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="by default, standard input")


def run(args: argparse.Namespace) -> None:
    source = streams.read(args.file)
    counts = neighbor_counts(grids.parse(source))
    if args.json or grids.is_json(source):
        streams.print_json({"neighborMineCounts": counts})
    else:
        print(render(counts))
