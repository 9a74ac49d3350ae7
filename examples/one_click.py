"""The chance that one click clears 9x9, if it is in the centre and sure to be a zero."""

import argparse

import fastmines as fm


def measure(grids, setting):
    # With a 3BV of 1 there is one opening and nothing else, and the click is in that opening.
    return {"cleared": fm.board_stats(grids).bbbv == 1}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="for each row")
parser.add_argument("--dask", metavar="ADDRESS", help="run on the cluster of this scheduler")
args, executor = parser.parse_args(), None
if args.dask:
    from distributed import Client

    executor = Client(args.dask).get_executor()

settings = [{"rows": 9, "cols": 9, "mines": mines, "opening": (4, 4)} for mines in range(1, 13)]
table = fm.study(measure, settings, args.boards, seed=1, executor=executor).table()
for row in zip(table["mines"], table["mean"], table["low"], table["high"], strict=True):
    print("{:2} mines: {:.6f} (95% interval {:.6f} to {:.6f})".format(*row))
