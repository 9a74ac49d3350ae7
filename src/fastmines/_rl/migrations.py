"""Opening the environments that earlier releases pickled, a format version at a time.

Version 1, of release 0.1, is the attributes that they had then. Version 2, of release 0.2, had
one stored form for a single environment and another for many. Neither has a version number.
Version 3, of release 0.3, had one reward for a cell in every episode, and no stride.
"""

from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from .._support.cells import Status

State: TypeAlias = dict[str, Any]


def upgrade(state: State) -> State:
    """Return what `Environment.__getstate__` gives now."""
    if "_game" in state:
        state = _single_from_version1(state)
    if "_batch" in state:
        state = _vector_from_version1(state)
    if "_episode" in state:
        state = _single_as_vector(state)
    if "version" not in state["_episodes"]:
        state = _from_version2(state)
    return _from_version3(state) if state["_episodes"]["version"] == 3 else state


def _single_from_version1(old: State) -> State:
    state: State = old | {"_tensor_info": False}
    payoffs = state.pop("_payoffs").tolist()  # by status, and by whether any cell opened
    task = state.pop("_rules") | {
        "grids": None,
        "one_hot": state.pop("_one_hot"),
        "reward_win": payoffs[Status.WON][1],
        "reward_loss": payoffs[Status.LOST][0],
        "reward_progress": payoffs[Status.PLAYING][1],
        "reward_wasted": payoffs[Status.PLAYING][0],
        "reward_cell": 0.0,
    }
    game, index = state.pop("_game"), state.pop("_index")
    state["_episode"] = {"task": task, "game": None}
    if game is not None:
        state["_episode"] |= {
            "game": game.__getstate__(),
            "seed": game.seed,
            "index": index,
            "ended": game.status != Status.PLAYING,
        }
    return state


def _vector_from_version1(old: State) -> State:
    """It held a `MinesweeperEnv` and a `GameBatch`."""
    state: State = old | {"_tensor_info": False}
    single, batch = state.pop("_single"), state.pop("_batch")
    state["_episodes"] = {
        "task": single.__getstate__()["_episodes"]["task"],
        "autoreset": state["autoreset_mode"].value,
        "max_steps": state.pop("_limit"),
        "workers": state.pop("_workers"),
        "games": None if batch is None else batch.__getstate__(),
        "steps": state.pop("_steps"),
        "ended": state.pop("_ended"),
    }
    return state


def _single_as_vector(old: State) -> State:
    """Put a single environment of version 2 in the form of a vector of one."""
    state = dict(old)
    episode = state.pop("_episode")
    task, games = episode["task"], None
    if (game := episode["game"]) is not None:
        # A game on a given grid had that grid's rules and no seed, where a batch has the task's.
        games = game | {
            "version": 2,
            "mines": task["mines"] if task["grids"] is None else 0,
            "first_click": task["first_click"] if task["grids"] is None else "any",
            "seed": episode["seed"],
            "index": 0,
            "size": 1,
            "workers": 1,
            "indices": int(episode["index"]).to_bytes(8, "little"),
            "given": bytes([game["seed"] is None]),
            "grid": game["grid"] or bytes(len(game["view"])),
        }
    state["_episodes"] = {
        "task": task,
        "autoreset": "Disabled",
        "max_steps": None,
        "workers": 1,
        "games": games,
        "steps": [0],
        "ended": [episode.get("ended", False)],
    }
    return state


def _from_version2(old: State) -> State:
    """Its pool carries on in order, and its episodes count their wasted clicks from here."""
    state = dict(old)
    episodes = state["_episodes"]
    state.pop("_everyone", None)
    task, size = episodes["task"], len(episodes["steps"])
    if task["grids"] is not None:  # beside which these two settings had no effect
        task = task | {"grids": task["grids"].tobytes(), "mines": None, "first_click": None}
    returns = np.zeros(size)
    if "_totals" in state:  # the statistics that Stable-Baselines3's `monitor` kept
        totals = state.pop("_totals") or {"returns": returns, "began": None}
        returns, state["_monitor_began"] = totals["returns"], totals["began"]
    state["_episodes"] = episodes | {
        "version": 3,
        "task": task,
        "size": size,
        "copy": True,
        "needs_seed": episodes["games"] is None,
        "taken": None,
        "returns": np.asarray(returns, "<f8").tobytes(),
        "steps": np.asarray(episodes["steps"], "<i8").tobytes(),
        "wasted": bytes(8 * size),
        "ended": np.asarray(episodes["ended"], np.bool_).tobytes(),
    }
    return state


def _from_version3(old: State) -> State:
    state, episodes = dict(old), old["_episodes"]
    task, size = episodes["task"], len(episodes["ended"])
    if (spec := state.get("spec")) is not None:  # It left out the rewards that were the defaults.
        rewards = {name: task[name] for name in ("reward_progress", "reward_cell")}
        state["spec"] = replace(spec, kwargs=spec.kwargs | rewards)
    if "_next_index" in state:  # an option that Stable-Baselines3 has set for the next reset
        state["_next_stride"] = None if state["_next_index"] is None else size
    state["_episodes"] = episodes | {
        "version": 4,
        "cell_rewards": np.full(size, task["reward_cell"], "<f8").tobytes(),
    }
    return state
