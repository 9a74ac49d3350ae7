"""A graded reasoning set with complete answer keys, as a line of JSON for each question."""

import argparse
import json
from pathlib import Path

from fastmines import text

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", type=Path, help="the file to write")
parser.add_argument("--each", type=int, default=100, help="how many of each level (100)")
parser.add_argument("--split", choices=["train", "test"], default="train")
args = parser.parse_args()

with args.file.open("w") as file:
    for logic in ("single", "pair", "clues", "total"):
        for question in text.questions(8, 8, 12, args.each, logic=logic, seed=1, split=args.split):
            print(json.dumps(question), file=file)
print(f"{args.each} questions of each level")
