"""`TextEnv` in the registry of GEM (pip install gem-llm), with random players in a vector."""

import random

import gem
import numpy as np
from gem.wrappers.episode_tracking_wrapper import EpisodeTrackingWrapper

import fastmines as fm
from fastmines.text import TextEnv

ID = "fastmines:Minesweeper-v0"


class GemEnv(TextEnv, gem.Env):
    """`TextEnv` already has GEM's `reset` and `step`. The base class adds `unwrapped`."""


gem.register(ID, GemEnv, rows=9, cols=9, mines=10)

if __name__ == "__main__":
    envs = gem.make_vec([ID] * 4, wrappers=[EpisodeTrackingWrapper], seed=1)
    prompts, infos = envs.reset()
    choose, total, episodes = random.Random(1).choice, 0.0, 0
    for _ in range(100):
        cells = [choose(np.argwhere(info["view"] == fm.HIDDEN).tolist()) for info in infos]
        prompts, rewards, terminated, truncated, infos = envs.step([f"reveal {c}" for c in cells])
        total, episodes = total + rewards.sum(), episodes + (terminated | truncated).sum()
    print(f"{episodes} episodes of random play, with a mean reward of {total / 400:.2f} a move")
