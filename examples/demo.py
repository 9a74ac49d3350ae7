"""Play a game, then generate a million expert boards. `make demo` runs this."""

import argparse
import time

import numpy as np

import fastmines as fm


def play() -> None:
    game = fm.Game(9, 9, 10, seed=3, first_click="opening")
    print(f"The first click opens {game.reveal(4, 4)} cells:\n{game.render()}\n")
    for row, col in np.argwhere(game.grid):  # this player peeks
        game.flag(row, col)
    for row, col in np.argwhere(game.grid == 0):
        game.reveal(row, col)
    print(f"With the mines flagged and the rest revealed:\n{game.render()}\n{game}\n")


def generate(total: int) -> None:
    boards = np.empty((min(total, 10_000), 16, 30), np.uint8)
    start = time.perf_counter()
    for index in range(0, total, len(boards)):
        size = min(len(boards), total - index)
        fm.generate_board(16, 30, 99, seed=1, index=index, size=size, out=boards[:size])
    seconds = time.perf_counter() - start
    print(f"{total:,} expert boards in {seconds:.2f} s, on the {fm.BACKEND} backend")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="how many to make")
    boards = parser.parse_args().boards

    play()
    generate(boards)
