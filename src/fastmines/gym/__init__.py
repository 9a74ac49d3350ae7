"""Minesweeper for Gymnasium. It needs the ``gym`` extra.

Importing this registers ``fastmines/Minesweeper-v1``. The ``module:id`` form does both at once.
``Minesweeper-v0`` is the same with ``reward_progress=0.1`` and ``reward_cell=0``, by which more
clicks earn more. It is there to reproduce results that cite it.

Examples
--------
>>> import gymnasium
>>> env = gymnasium.make("fastmines.gym:fastmines/Minesweeper-v1", rows=4, cols=6, mines=3)
>>> envs = gymnasium.make_vec("fastmines.gym:fastmines/Minesweeper-v1", num_envs=64)
>>> env.observation_space.shape, envs.observation_space.shape
((4, 6), (64, 9, 9))
"""

from typing import Any

from .._support.extras import needs_extra

with needs_extra("gym"):
    import gymnasium

from ._env import MinesweeperEnv
from ._vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv"]

_ENTRY_POINTS: dict[str, Any] = {
    "entry_point": "fastmines.gym:MinesweeperEnv",
    "vector_entry_point": "fastmines.gym:MinesweeperVectorEnv",
}
gymnasium.register(
    "fastmines/Minesweeper-v0", **_ENTRY_POINTS, kwargs={"reward_progress": 0.1, "reward_cell": 0.0}
)
gymnasium.register("fastmines/Minesweeper-v1", **_ENTRY_POINTS)
