"""A short tour: boards, a hint, a puzzle, a topology and a win rate. `make demo` runs this."""

import argparse
import time

import numpy as np

import fastmines as fm
from fastmines import solver


def heading(text: str) -> None:
    print(f"\n== {text}\n", flush=True)


def play() -> None:
    heading("Playing a game, with a hint from the solver")
    game = fm.Game(9, 9, 10, seed=7)
    game.reveal(4, 4)
    move = solver.best_move(game)
    print(f"{game.render(labels=True)}\n\nClick ({move.row}, {move.col}), because:")
    for step in solver.explain(game, move.row, move.col):
        print(f"  {step}")
    while game.status == fm.Status.PLAYING:
        move = solver.best_move(game)
        game.reveal(move.row, move.col)
    print(f"The solver plays on, and has {game.status.name.lower()}.")


def make_puzzle() -> None:
    heading("Making a pencil puzzle on hexagons")
    puzzle = solver.puzzle(5, 9, 10, logic="pair", seed=1, topology="hex")
    print(fm.render(puzzle.view, topology=puzzle.topology))
    print(f"\nIts {puzzle.mines} mines fit in just one way, and no clue is spare.")


def generate(total: int) -> None:
    heading("Generating boards on one core")
    boards = np.empty((min(total, 10_000), 16, 30), np.uint8)
    start = time.perf_counter()
    for index in range(0, total, len(boards)):
        size = min(len(boards), total - index)
        fm.generate_board(16, 30, 99, seed=1, index=index, size=size, out=boards[:size])
    seconds = time.perf_counter() - start
    print(f"{total:,} expert boards in {seconds:.2f} s, on the {fm.BACKEND} backend")


def measure(games: int) -> None:
    heading(f"Letting the solver play {games:,} expert games, on every core")
    start = time.perf_counter()
    result = solver.win_rate(16, 30, 99, games, seed=1, workers=-1)
    seconds = time.perf_counter() - start
    low, high = result.interval
    print(f"It wins {result.rate:.1%} (95% interval: {low:.1%} to {high:.1%}), in {seconds:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="how many to make")
    parser.add_argument("--games", type=int, default=2000, help="how many to play")
    args = parser.parse_args()

    play()
    make_puzzle()
    generate(args.boards)
    measure(args.games)
    print("\nNext, read docs/guide.md.")
