"""A graded reasoning set with complete answer keys, and the score of an answer given as text."""

import argparse
import itertools
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import fastmines as fm
from fastmines import solver

ROWS, COLS, MINES = 8, 8, 12
START = (3, 3)
LEVELS = [level for level in solver.Logic if level != solver.Logic.GUESS]
PROMPT = """This Minesweeper board has {mines} mines. Its rows and columns are numbered from 0,
and ? is a hidden cell.
{board}
Which hidden cells are certainly safe, and which are certainly mines? End with two lines such as
safe: (row, col), (row, col)
mines: (row, col)"""


def positions(game: fm.Game) -> Iterator[list[solver.Deduction]]:
    """Play by logic, and yield the steps of each position while the game stands there."""
    game.reveal(*START)
    while game.status == fm.Status.PLAYING:
        steps = solver.deductions(game)
        safe = [cell for step in steps for cell in step.safe]
        if not safe:
            return
        yield steps
        for cell in safe:
            game.reveal(*cell)


def questions(level: solver.Logic, seed: int) -> Iterator[dict[str, Any]]:
    """Yield positions whose hardest step is of this level. No two are from one game."""
    for index in itertools.count(level, len(LEVELS)):
        game = fm.Game(ROWS, COLS, MINES, seed=seed, index=index, first_click="opening")
        for steps in positions(game):
            if max(step.logic for step in steps) == level:
                board = fm.render(game.view, hidden="?", labels=True)
                yield {
                    "logic": level.name.lower(),
                    "prompt": PROMPT.format(mines=MINES, board=board),
                    "view": game.view.tolist(),
                    "safe": sorted(cell for step in steps for cell in step.safe),
                    "mines": sorted(cell for step in steps for cell in step.mines),
                    "reasons": [str(step) for step in steps],
                }
                break


def score(question: dict[str, Any], answer: str) -> float:
    """Return the right claims, as a share of all that were made or should have been.

    Only the last "safe:" and the last "mines:" count, so that an answer may show its working.
    """
    parts = re.split(r"\b(safe|mines)\W*:", answer.lower())
    lists = dict(zip(parts[1::2], parts[2::2], strict=True))
    claims = {
        (kind, int(row), int(col))
        for kind, text in lists.items()
        for row, col in re.findall(r"[(\[]\s*(\d+)\s*,\s*(\d+)\s*[)\]]", text)
    }
    key = {(kind, *cell) for kind in ("safe", "mines") for cell in question[kind]}
    return len(claims & key) / len(claims | key)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the set, as a line of JSON for each question")
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--each", type=int, default=100, help="write so many of each level (100)")
    task.add_argument("--score", type=int, metavar="N", help="score stdin against line N, from 0")
    args = parser.parse_args()

    if args.score is None:
        made = [q for level in LEVELS for q in itertools.islice(questions(level, 1), args.each)]
        args.file.write_text("".join(json.dumps(question) + "\n" for question in made))
        print(f"{len(made)} questions, {args.each} of each level")
    else:
        line = args.file.read_text().splitlines()[args.score]
        print(f"{score(json.loads(line), sys.stdin.read()):.2f}")
