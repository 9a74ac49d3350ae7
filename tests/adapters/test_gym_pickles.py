"""Environments that a release pickled. If a test fails, mend the code: the files never change."""

import pickle

import numpy as np
import pytest

from helpers import ROOT, from_numpy_2
from transcripts import gym_transcript

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import data_equivalence  # noqa: E402
from test_gym import REWARDS, SMALL  # noqa: E402

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv  # noqa: E402

pytestmark = pytest.mark.usefixtures("backend")


@from_numpy_2
def test_environments_pickled_by_the_first_release_play_on():
    settings = SMALL | REWARDS | {"first_click": "any", "connectivity": 4, "one_hot": True}
    single = [MinesweeperEnv(**settings, render_mode="ansi") for _ in range(2)]
    vector = [
        MinesweeperVectorEnv(3, max_episode_steps=3, **settings, render_mode="ansi")
        for _ in range(2)
    ]
    single[1].reset(seed=5, options={"index": 3}), single[1].step(0)
    vector[1].reset(seed=5), vector[1].step([0, 1, 2]), vector[1].step([7, 8, 9])
    stored = pickle.loads((ROOT / "tests/golden/version1_environments.pickle").read_bytes())
    for k, (old, new) in enumerate(zip(stored, single + vector, strict=True)):
        assert vars(old).keys() == vars(new).keys()
        if k % 2 == 0:  # it was pickled before its first reset
            old.reset(seed=1), new.reset(seed=1)
        for turn in range(60):
            action = 5 * turn % 12 if k < 2 else [5 * turn % 12] * 3
            assert data_equivalence(old.step(action), new.step(action), exact=True)
            assert old.render() == new.render()
            if turn % 12 == 11:
                assert data_equivalence(old.reset(), new.reset(), exact=True)


@from_numpy_2
@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("version", [2, 3])
def test_environments_pickled_by_later_releases_do_what_they_did_in_them(version, again):
    """Version 2 has pools that go on in order, and huge indices; version 3, shapes and sizes."""
    golden = ROOT / f"tests/golden/version{version}_environments.pickle"
    records = pickle.loads(golden.read_bytes())
    for stored, started, future in records:
        env = pickle.loads(stored)
        env = pickle.loads(pickle.dumps(env)) if again else env
        assert gym_transcript(env, started) == future


@from_numpy_2
def test_the_spec_of_a_stored_environment_makes_one_with_its_rewards():
    stored = pickle.loads((ROOT / "tests/golden/version3_specs.pickle").read_bytes())
    for env, make in zip(stored, (gymnasium.make, gymnasium.make_vec), strict=True):
        assert gym_transcript(make(env.spec).unwrapped, False) == gym_transcript(env, False)


@pytest.mark.parametrize("junk", [None, -1, 2**70, "x", b"\1"], ids=repr)
def test_a_damaged_field_is_refused_or_harmless(junk):
    envs = MinesweeperVectorEnv(2, grids=np.eye(3, 4)[None].repeat(5, 0))
    envs.reset(seed=1)
    state, refused = envs.__getstate__(), set()
    for name in state["_episodes"]:
        other = MinesweeperVectorEnv.__new__(MinesweeperVectorEnv)
        try:
            other.__setstate__(state | {"_episodes": state["_episodes"] | {name: junk}})
        except ValueError:
            refused.add(name)
        else:
            assert other.reset()[0] in envs.observation_space
    assert refused >= {"version", "task", "size", "autoreset", "steps", "ended"}
