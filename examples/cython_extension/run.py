"""Call easiest.pyx. Build it first, with `cythonize -i easiest.pyx`."""

import argparse

import fastmines as fm

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="how many to search")
args = parser.parse_args()

from easiest import easiest  # noqa: E402 (so that --help works before the build)

index, bbbv = easiest(1, args.boards)
print(f"board {index} of seed 1 has a 3BV of {bbbv}")
print(fm.render(fm.generate_board(16, 30, 99, seed=1, index=index), mine="*", zero="."))
