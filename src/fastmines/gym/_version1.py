"""Opening the environments that release 0.1 pickled, as the attributes that they had then."""

from typing import Any

from .._support.cells import Status


def upgrade_single(old: dict[str, Any]) -> dict[str, Any]:
    """Return the state that `MinesweeperEnv.__getstate__` gives now."""
    state: dict[str, Any] = old | {"_tensor_info": False}
    payoffs = state.pop("_payoffs").tolist()  # by status, and by whether any cell opened
    task = state.pop("_rules") | {
        "one_hot": state.pop("_one_hot"),
        "reward_win": payoffs[Status.WON][1],
        "reward_loss": payoffs[Status.LOST][0],
        "reward_progress": payoffs[Status.PLAYING][1],
        "reward_wasted": payoffs[Status.PLAYING][0],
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


def upgrade_vector(old: dict[str, Any]) -> dict[str, Any]:
    """The same for `MinesweeperVectorEnv`, which held a `MinesweeperEnv` and a `GameBatch`."""
    state: dict[str, Any] = old | {"_tensor_info": False}
    single, batch = state.pop("_single"), state.pop("_batch")
    state["_episodes"] = {
        "task": single.__getstate__()["_episode"]["task"],
        "autoreset": state["autoreset_mode"].value,
        "max_steps": state.pop("_limit"),
        "workers": state.pop("_workers"),
        "games": None if batch is None else batch.__getstate__(),
        "steps": state.pop("_steps"),
        "ended": state.pop("_ended"),
    }
    return state
