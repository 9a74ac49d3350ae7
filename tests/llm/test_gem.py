"""`TextEnv` through GEM's registry, wrappers and vectors, as the example registers it."""

import runpy
from functools import partial

import gem
import numpy as np
import pytest
from gem.wrappers.episode_tracking_wrapper import EpisodeTrackingWrapper
from gem.wrappers.observation_wrapper import ObservationWrapper

from fastmines import solver
from fastmines.text import TextEnv
from helpers import ROOT, python

EXAMPLE = ROOT / "examples" / "gem_env.py"
ID = runpy.run_path(str(EXAMPLE))["ID"]
WRAPPERS = [partial(ObservationWrapper, include_chat_template=False), EpisodeTrackingWrapper]

pytestmark = pytest.mark.usefixtures("compiled")


def proved_move(info):
    if (info["view"] < 0).all():
        return r"\boxed{reveal 4 4}"
    move = solver.best_move(info["view"], info["mines"])
    return rf"\boxed{{reveal {move.row} {move.col}}}"


def test_a_registered_and_wrapped_environment_is_won():
    env = gem.make(ID, mines=12)
    for wrapper in WRAPPERS:
        env = wrapper(env)
    assert isinstance(env.unwrapped, TextEnv)
    history, info = env.reset(seed=1)
    assert "12 mines" in history
    terminated = False
    while not terminated:
        history, _, terminated, _, info = env.step(proved_move(info))
    assert info["won"]
    assert info["cumulative_rewards"] == 0
    assert info["step_counter"] == history.count("boxed") > 1


@pytest.mark.parametrize("async_mode", [False, True])
def test_a_vector_plays_as_lone_environments_do(async_mode):
    envs = gem.make_vec([ID] * 3, wrappers=WRAPPERS[1:], async_mode=async_mode, seed=5)
    lone = [TextEnv(9, 9, 10, seed=5 + k) for k in range(3)]
    prompts, infos = envs.reset()
    assert prompts == [env.reset()[0] for env in lone]
    ends = np.zeros(3, int)
    for _ in range(80):
        replies = [proved_move(infos[0]), proved_move(infos[1]), "I do not know."]
        prompts, rewards, terminated, truncated, infos = envs.step(replies)
        ends += terminated | truncated
        for k, env in enumerate(lone):
            prompt, *results, _ = env.step(replies[k])
            assert [rewards[k], terminated[k], truncated[k]] == results
            assert prompts[k] == (env.reset()[0] if any(results[1:]) else prompt)
    assert ends.min() >= 2


def test_a_group_of_rollouts_shares_a_board():
    envs = gem.make_vec([ID] * 3)
    envs.reset(seed=[1, 1, 2])
    first, second, other = envs.step(["reveal 0 0", "(0, 0)", "reveal 0 0"])[0]
    assert first == second != other


def test_the_example_runs():
    run = python(EXAMPLE)
    assert "episodes of random play" in run.stdout, run.stderr
