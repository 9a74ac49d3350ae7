"""A deep copy plays on as its original would, and neither disturbs the other."""

import copy
import pickle

import numpy as np
import pytest

import fastmines as fm

gym = pytest.importorskip("fastmines.gym")

SETTINGS = {
    "random": {"rows": 4, "cols": 4, "mines": 4},
    "pool": {"grids": fm.place_mines(4, 4, 4, seed=1, size=5, topology="hex")},
    "sizes": {"sizes": [(3, 3, 2), (4, 4, 4)], "one_hot": True},
}


def play_single(env):
    history = []
    for _ in range(12):
        history.append(env.step(env.action_space.sample()))
        if history[-1][2]:
            history.append(env.reset())
    return history, env.np_random.integers(99)


def play_vector(envs):
    return [copy.deepcopy(envs.step(envs.action_space.sample())[:4]) for _ in range(12)]


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
@pytest.mark.parametrize("vector", [None, {"copy": False}, {"autoreset_mode": "SameStep"}])
def test_a_deep_copy_is_as_good_as_a_pickle(settings, vector):
    if vector is None:
        env, play = gym.MinesweeperEnv(**settings), play_single
    else:
        env, play = gym.MinesweeperVectorEnv(3, **settings, **vector), play_vector
    env = copy.deepcopy(env)  # which has no game yet
    env.reset(seed=1), env.action_space.seed(1), play(env)
    stored = pickle.loads(pickle.dumps(env))
    futures = [play(each) for each in (copy.deepcopy(env), env, stored)]
    np.testing.assert_equal(futures[0], futures[1])
    np.testing.assert_equal(futures[0], futures[2])
