"""Ctrl-C leaves a reset, or a change of sizes, made whole or not at all."""

import numpy as np
import pytest

import fastmines as fm
from interruptions import assert_all_or_nothing
from transcripts import plain

pytest.importorskip("gymnasium")

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv

pytestmark = pytest.mark.usefixtures("backend")

SIZES = {"sizes": [(2, 3, 1), (1, 3, 1)]}
POOL = {"grids": fm.place_mines(2, 3, 1, seed=1, size=5)}
CHANGES = {
    "seed": (SIZES, lambda env: env.reset(seed=2)),
    "pool": (POOL, lambda env: env.reset(seed=2)),
    "sizes": (SIZES, lambda env: env.set_sizes([(2, 2, 2)])),
    "next": (POOL, lambda env: env.reset()),
    "index": (SIZES, lambda env: env.reset(options={"index": 0})),
}


def future(env):
    """What it stores, and what it goes on to do."""
    click = np.zeros(env.action_space.shape, int)
    seen = [env.__getstate__()["_episodes"], env.np_random.random(), env.step(click), env.reset()]
    return plain(seen)


@pytest.mark.parametrize(
    ("vector", "name"),
    [(True, name) for name in CHANGES] + [(False, name) for name in ("seed", "pool", "sizes")],
)
def test_an_interrupted_change_is_whole_or_not_made(vector, name):
    settings, change = CHANGES[name]

    def make():
        env = MinesweeperVectorEnv(2, **settings) if vector else MinesweeperEnv(**settings)
        env.reset(seed=1)
        env.step([1, 1] if vector else 1)
        return env

    assert_all_or_nothing(make, change, future)
