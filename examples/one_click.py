"""The chance that one click clears a board."""

import argparse
from concurrent.futures import Executor

import fastmines as fm


def study(size: int, executor: Executor | None = None) -> None:
    print("9x9, with a first click in the centre that is sure to be a zero")
    print("mines  density  cleared")
    for mines in range(1, 13):
        # With a 3BV of 1 there is one opening and nothing else, and the click is in that opening.
        sample = fm.sample_stats(9, 9, mines, size, seed=1, opening=(4, 4), executor=executor)
        print(f"{mines:5}  {mines / 81:7.1%}  {sample.bbbv[1] / size:.6f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="for each row")
    boards = parser.parse_args().boards

    study(boards)
