"""Environments as they are used in training: through Stable-Baselines3, and on given grids."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np

import fastmines as fm
from fastmines._bench.work import EXPERT

from .harness import OURS, Contender, Limit, Race, Scale, benchmark

BEGINNER = (9, 9, 10)


@benchmark
def sb3_step(scale: Scale) -> Iterator[Race]:
    """Time what MaskablePPO asks of its environments: the masks, and then a monitored step.

    `make_vec_env` gets our single environment as a class, which spares it the wrappers of
    `gymnasium.make`. It gives each a `Monitor`, whose work `monitor=True` does on our side. Both
    are also shown with one `VecMonitor` in its place.
    """
    if find_spec("stable_baselines3") is None or find_spec("sb3_contrib") is None:
        return
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

    from fastmines.gym import MinesweeperEnv
    from fastmines.sb3 import MinesweeperVecEnv

    size, steps = scale(256, 8), 20
    others = {
        "make_vec_env": lambda: _masked(make_vec_env(MinesweeperEnv, size), steps),
        "DummyVecEnv, VecMonitor": lambda: _masked(
            VecMonitor(DummyVecEnv([MinesweeperEnv] * size)), steps
        ),
        "fastmines, VecMonitor": lambda: _masked(VecMonitor(MinesweeperVecEnv(size)), steps),
    }
    ours = _masked(MinesweeperVecEnv(size, monitor=True), steps)
    title = "Step 256 Stable-Baselines3 environments, with masks"
    yield Race(title, "step", ours, others, ("make_vec_env",), 10, 25, seconds=6)


@benchmark
def env_pool(scale: Scale) -> Iterator[Race]:
    """Time random clicks on a pool of 10,000 grids, and on boards that are made as needed."""
    if find_spec("gymnasium") is None:
        return
    size, steps, fresh = scale(1024, 16), scale(200, 20), "fresh boards"
    for name, board in {"9x9 with 10 mines": BEGINNER, "expert": EXPERT}.items():
        pool = fm.place_mines(*board, seed=1, size=scale(10_000, 50))
        yield Race(
            f"Step 1,024 environments on a pool of grids, {name}",
            "step",
            _clicking(size, steps, board, pool),
            {fresh: lambda board=board: _clicking(size, steps, board, None)},
            limits=[Limit(OURS, fresh, needed=1 / 0.8, aim=1)],
        )


def _masked(envs: Any, steps: int) -> Contender:
    """Click the first hidden cell, as a policy that costs next to nothing."""
    from sb3_contrib.common.maskable.utils import get_action_masks

    envs.seed(1)
    envs.reset()

    def run() -> Any:
        for _ in range(steps):
            result = envs.step(get_action_masks(envs).argmax(axis=1))
        return result

    def check(result: Any) -> bool:
        """Play on: masks must fit the views, clicks must land, and each end must be reported."""
        views, ends = result[0], 0
        for _ in range(steps):
            masks = get_action_masks(envs)
            if not np.array_equal(masks, views.reshape(masks.shape) == fm.HIDDEN):
                return False
            actions = masks.argmax(axis=1)
            views, rewards, dones, infos = envs.step(actions)
            for view, action, reward, done, info in zip(
                views, actions, rewards, dones, infos, strict=True
            ):
                shown = (info["terminal_observation"] if done else view).flat[action]
                lost = shown == fm.MINE
                if shown == fm.HIDDEN or lost != (reward == -1) or done != ("episode" in info):
                    return False
            ends += dones.sum()
        return ends >= envs.num_envs

    return Contender(run, check, steps * envs.num_envs)


def _clicking(
    size: int, steps: int, board: tuple[int, int, int], pool: np.ndarray | None
) -> Contender:
    """No click on a given grid is protected, so none on a fresh board is either."""
    from fastmines.gym import MinesweeperVectorEnv

    rng, (rows, cols, mines) = np.random.default_rng(1), board
    envs = MinesweeperVectorEnv(
        size, rows=rows, cols=cols, mines=mines, first_click="any", grids=pool
    )
    envs.reset(seed=1)

    def run() -> Any:
        for actions in rng.integers(rows * cols, size=(steps, size)):
            result = envs.step(actions)
        return result

    def check(result: Any) -> bool:
        """Games must have been replaced, and each must show the board that its index names."""
        views, indices = result[0], result[4]["index"]
        if pool is None:
            grids = np.array([fm.place_mines(*board, seed=1, index=index) for index in indices])
        else:
            grids = pool[indices % len(pool)]
        shown = views != fm.HIDDEN
        return (
            shown.any() and indices.max() >= size and (views == fm.make_board(grids))[shown].all()
        )

    return Contender(run, check, steps * size)
