"""A whole strategy in Numba. It clicks the cell of lowest risk, and so wins as "safest" does."""

import argparse

import numpy as np

import fastmines as fm
import fastmines.numba as fmn

# isort: split
import numba  # after fastmines.numba, whose error says how to install it


@numba.njit
def wins(key: fmn.Key, index: int) -> bool:
    board = fmn.generate_board(np.empty((9, 9), np.uint8), 10, key, index, safe=(0, 0))
    view, out = np.full((9, 9), fm.HIDDEN, np.int8), np.empty((9, 9))
    safe_left = 81 - 10 - fmn.reveal(board, view, 0, 0)
    while safe_left:  # It would be faster to click every cell of risk 0 before asking again.
        risks = np.where(view < 0, fmn.probabilities(view, 10, out), np.inf)
        row, col = divmod(np.argmax(risks <= risks.min() + 1e-9), 9)  # the first of any tie
        safe_left -= fmn.reveal(board, view, row, col)
        if view[row, col] == fm.MINE:
            return False
    return True


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("games", type=int, nargs="?", default=10_000, help="how many to play")
games = parser.parse_args().games
won = sum(wins(fmn.make_key(1), index) for index in range(games))
print(f"it won {won:,} of {games:,} games")
print(fm.solver.win_rate(9, 9, 10, games, seed=1, strategy="safest"))
