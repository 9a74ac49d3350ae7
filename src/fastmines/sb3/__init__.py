"""Minesweeper for Stable-Baselines3. It needs the ``sb3`` extra.

Examples
--------
>>> from stable_baselines3.common.vec_env import VecMonitor
>>> from fastmines.sb3 import MinesweeperVecEnv
>>> envs = VecMonitor(MinesweeperVecEnv(64, one_hot=True))
>>> envs.reset().shape
(64, 11, 9, 9)
"""

from .._support.extras import needs_extra

with needs_extra("sb3"):
    import stable_baselines3  # noqa: F401

from ._vec_env import MinesweeperVecEnv

__all__ = ["MinesweeperVecEnv"]
