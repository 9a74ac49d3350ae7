"""Minesweeper for Gymnasium. It needs the ``gym`` extra.

Importing this registers ``fastmines/Minesweeper-v0``. The ``module:id`` form does both at once.

Examples
--------
>>> import gymnasium
>>> env = gymnasium.make("fastmines.gym:fastmines/Minesweeper-v0", rows=4, cols=6, mines=3)
>>> envs = gymnasium.make_vec("fastmines.gym:fastmines/Minesweeper-v0", num_envs=64)
>>> env.observation_space.shape, envs.observation_space.shape
((4, 6), (64, 9, 9))
"""

from .._support.extras import needs_extra

with needs_extra("gym"):
    import gymnasium

from ._env import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

gymnasium.register(
    "fastmines/Minesweeper-v0",
    entry_point="fastmines.gym:MinesweeperEnv",
    vector_entry_point="fastmines.gym:MinesweeperVectorEnv",
)
