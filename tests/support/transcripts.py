"""What an environment does next, in built-in types, to compare with what a release recorded."""

import numpy as np


def plain(value):
    if isinstance(value, dict):  # "t" is the time on the clock.
        return {key: plain(item) for key, item in value.items() if key != "t"}
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def gym_transcript(env, started):
    """Click the first hidden cell of each game, and reset now and then."""
    events = [] if started else [env.reset(seed=1, options={"index": 0})]
    for turn in range(12):
        events.append(env.step(env.action_masks().argmax(axis=-1)))
        if turn % 5 == 4:
            events.append(env.reset())
    return plain(events)


def sb3_transcript(envs):
    events = [envs.reset_infos]
    for turn in range(12):
        events.append(envs.step(envs.action_masks().argmax(axis=-1)))
        if turn == 8:
            events.append(envs.reset())
    return plain(events)
