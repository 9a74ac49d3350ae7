"""A supervised data set: positions that need a guess, and the exact risk of each of their cells."""

import argparse

import numpy as np

import fastmines as fm
from fastmines import solver

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("size", type=int, nargs="?", default=100_000, help="how many positions")
parser.add_argument("file", nargs="?", help="an .npz file to save the data in")
parser.add_argument("--split", choices=["train", "test"], default="train")
args = parser.parse_args()

data = solver.positions(
    16, 16, 40, args.size, seed=1, split=args.split, logic="guess", first_click="opening"
)
lowest = data.risks.min(axis=(1, 2), where=data.views == fm.HIDDEN, initial=1)
print(f"{args.size:,} positions, whose safest cell has a mean risk of {lowest.mean():.1%}")
if args.file:
    np.savez_compressed(args.file, views=data.views, risks=data.risks)
