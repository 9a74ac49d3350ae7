"""An agent that learns, from rewards alone, to beat random play.

It keeps the mean reward of a click for each 3x3 pattern that it has clicked in the middle of.
"""

import argparse
from collections.abc import Callable

import numpy as np

import fastmines as fm
from fastmines import solver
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
    return code.reshape(len(views), -1) % SLOTS


def at_random(slots: np.ndarray) -> np.ndarray:
    return rng.random(slots.shape)


def greedy(slots: np.ndarray) -> np.ndarray:
    return (reward_sums[slots] + 0.5) / (visits[slots] + 1)  # hopeful about the unknown


def choose(views: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return each game's action: its hidden cell with the best score."""
    return np.where(views.reshape(scores.shape) == fm.HIDDEN, scores, -np.inf).argmax(axis=1)


def win_rate(score: Callable[[np.ndarray], np.ndarray]) -> float:
    """Play the same 5,000 games to the end. Training has another seed."""

    def policy(views: np.ndarray, mines: int) -> np.ndarray:
        return np.stack(np.divmod(choose(views, score(patterns(views))), SIDE), axis=1)

    return solver.win_rate(
        SIDE, SIDE, MINES, 5000, seed=2, strategy=policy, batched=True, start=None
    ).rate


envs = MinesweeperVectorEnv(ENVS, rows=SIDE, cols=SIDE, mines=MINES, autoreset_mode="SameStep")
views, _ = envs.reset(seed=1)
for _ in range(args.steps):
    slots = patterns(views)
    actions = choose(views, greedy(slots))
    views, rewards, *_ = envs.step(actions)
    clicked = slots[np.arange(ENVS), actions]
    np.add.at(reward_sums, clicked, rewards)
    np.add.at(visits, clicked, 1)

print(f"random clicks on hidden cells win {win_rate(at_random):.1%}")
print(f"the trained agent wins {win_rate(greedy):.1%}")
