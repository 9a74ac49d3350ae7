"""An agent that learns, from rewards alone, to beat random play.

It keeps the mean reward of a click for each 3x3 pattern that it has clicked in the middle of.
"""

import argparse
from collections.abc import Callable

import numpy as np

from fastmines.gym import MinesweeperVectorEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("steps", type=int, nargs="?", default=10_000, help="how long to train")
args = parser.parse_args()

ENVS, SIDE, MINES = 256, 5, 3
SLOTS = 1_000_003  # of the table that patterns are hashed into
rng = np.random.default_rng(1)
reward_sums, visits = np.zeros(SLOTS), np.zeros(SLOTS)


def patterns(views: np.ndarray) -> np.ndarray:
    """Return the slot for every cell of every game."""
    padded = np.pad(views.astype(np.int64) + 2, ((0, 0), (1, 1), (1, 1)))  # 0 is off the board
    code = sum(
        padded[:, row : row + SIDE, col : col + SIDE] * 12 ** (3 * row + col)
        for row, col in np.ndindex(3, 3)
    )
    return code.reshape(ENVS, -1) % SLOTS


def at_random(slots: np.ndarray) -> np.ndarray:
    return rng.random(slots.shape)


def greedy(slots: np.ndarray) -> np.ndarray:
    return (reward_sums[slots] + 0.5) / (visits[slots] + 1)  # hopeful about the unknown


def play(score: Callable[[np.ndarray], np.ndarray], steps: int, seed: int, learn: bool) -> float:
    """Click the hidden cell with the best score, over and over; return the share of games won."""
    envs = MinesweeperVectorEnv(ENVS, rows=SIDE, cols=SIDE, mines=MINES, autoreset_mode="SameStep")
    views, info = envs.reset(seed=seed)
    wins = games = 0
    for _ in range(steps):
        slots = patterns(views)
        actions = np.where(info["action_mask"], score(slots), -np.inf).argmax(axis=1)
        views, rewards, ended, _, info = envs.step(actions)
        if learn:
            clicked = slots[np.arange(ENVS), actions]
            np.add.at(reward_sums, clicked, rewards)
            np.add.at(visits, clicked, 1)
        if ended.any():
            games += ended.sum()
            wins += info["final_info"]["is_success"].sum()
    return wins / games


print(f"random clicks on hidden cells win {play(at_random, 200, seed=2, learn=False):.1%}")
play(greedy, args.steps, seed=1, learn=True)
print(f"the trained agent, on new boards, wins {play(greedy, 200, seed=2, learn=False):.1%}")
