"""The default rewards follow the win rate, and those of ``v0`` stay as they were published."""

import pickle
from functools import partial

import numpy as np
import pytest
import scipy.ndimage

import fastmines as fm
from fastmines import solver

gymnasium = pytest.importorskip("gymnasium")

from test_gym import ID, SMALL  # noqa: E402

from fastmines.gym import MinesweeperEnv  # noqa: E402

V0 = ID.replace("v1", "v0")
SIZES = [(2, 3, 1), (3, 4, 2), (4, 3, 1)]
POOL = [fm.place_mines(*size, seed=seed, safe=(0, 0)) for size in SIZES for seed in range(4)]
out_of_date = partial(pytest.warns, DeprecationWarning, match="out of date")


def first_episodes(envs, player):
    """Play one episode in each game; return the returns, and which were won."""
    views, info = envs.reset(seed=1)
    returns, won, playing = 0, False, np.ones(envs.num_envs, bool)
    while playing.any():
        views, rewards, terminated, _, info = envs.step(player(views))
        returns, won = returns + rewards * playing, won | (info["is_success"] & playing)
        playing &= ~terminated
    return returns, won


def best(views):
    move = solver.best_move(views, 10)
    return move.row * 9 + move.col


def avoid_openings(views):
    """Of the safest cells, click the one with the most mines around it."""
    risks = np.nan_to_num(solver.probabilities(views, 10))
    around = scipy.ndimage.correlate(risks, np.ones((1, 3, 3)), mode="constant")
    return np.where(views == fm.HIDDEN, risks - around / 1e6, 2).reshape(-1, 81).argmin(axis=1)


@pytest.mark.usefixtures("compiled")
def test_the_better_player_earns_more():
    envs = gymnasium.make_vec(ID, 500)
    better, worse = (np.mean(first_episodes(envs, each), axis=1) for each in (best, avoid_openings))
    assert (better > worse + 0.03).all()


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("start", [None, (0, 0)])
@pytest.mark.parametrize(
    "settings",
    [
        SMALL,
        {"sizes": SIZES, "first_click": "any"},
        {"grids": POOL},
        SMALL | {"topology": fm.Topology("hex", holes=np.eye(3, 4, 1))},
    ],
    ids=["plain", "sizes", "pool", "holes"],
)
def test_a_win_returns_two_and_a_loss_its_share_less_one(settings, start):
    env, rng = MinesweeperEnv(**settings, start=start), np.random.default_rng(1)
    clicks = {True: set(), False: set()}
    for episode in range(80):
        first, info = env.reset(seed=None if episode else 1)
        rewards, ended = [], False
        while not ended:
            hidden = np.flatnonzero(info["action_mask"])
            view, reward, ended, _, info = env.step(rng.choice(hidden))
            rewards.append(reward)
            if "sizes" in settings:  # which must leave this episode's rewards alone
                env.set_sizes(SIZES[episode % 3 :])
            env = pickle.loads(pickle.dumps(env)) if episode < 5 else env
        to_open = (first == fm.HIDDEN) & (env.grid == 0)
        expected = 2 if info["is_success"] else np.mean(view[to_open] >= 0) - 1
        assert sum(rewards) == pytest.approx(expected)
        clicks[bool(info["is_success"])].add(len(rewards))
    assert min(map(len, clicks.values())) > 1


@pytest.mark.usefixtures("backend")
def test_a_game_that_its_start_wins_returns_two():
    envs = gymnasium.make_vec(ID, 2, grids=[[[0, 0, 1]]], start=(0, 0))
    assert first_episodes(envs, lambda _: [0, 0])[0].tolist() == [2, 2]


@pytest.mark.usefixtures("backend")
def test_a_grid_as_an_option_has_its_own_share():
    env = MinesweeperEnv(1, 5, 1)
    env.reset(options={"grid": [[0, 1, 1, 1, 0]]})
    assert [env.step(cell)[1] for cell in (0, 0, 4)] == [0.5, -0.1, 1.5]


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("mode", [None, "sync", "vector_entry_point"])
@pytest.mark.parametrize(
    ("settings", "expected"), [({}, [0.1, -0.1, 1]), ({"reward_cell": 1}, [1.1, -0.1, 2])]
)
def test_v0_keeps_its_rewards(mode, settings, expected):
    make = partial(gymnasium.make_vec, vectorization_mode=mode) if mode else gymnasium.make
    with out_of_date():
        env = make(V0, grids=[[[0, 1, 0]]], **settings)
    env = env if mode == "sync" else pickle.loads(pickle.dumps(env.unwrapped))
    env.reset()
    rewards = [env.step([cell] if mode else cell)[1] for cell in (0, 0, 2)]
    assert np.ravel(rewards).tolist() == expected
