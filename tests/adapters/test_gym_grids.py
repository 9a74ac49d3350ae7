"""The environments on the user's own grids, and what they tell of each game."""

import pickle
from contextlib import closing

import numpy as np
import pytest
import scipy.stats

import fastmines as fm
from helpers import grid_of

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode  # noqa: E402
from test_gym import ID, REWARDS, SMALL, native_and_sync, play  # noqa: E402

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv  # noqa: E402

pytestmark = pytest.mark.usefixtures("backend")

# A click on the corner wins the second at once.
POOL = np.array([grid_of(text) for text in ("..*./..../*..*", "..../..../...*", ".*../..../....")])


@pytest.mark.parametrize("start", [None, (0, 0)])
def test_the_episode_with_index_i_plays_grid_i(start):
    env = gymnasium.make(ID, grids=POOL, start=start, **REWARDS | {"reward_cell": 0.5})
    rng, outcomes = np.random.default_rng(1), set()
    assert env.observation_space.shape == (3, 4)
    for index in range(20):
        view, info = env.reset(options={} if index else {"index": 0})
        game, terminated = fm.Game.from_grid(POOL[index % 3]), False
        assert info["opened"] == (game.reveal(*start) if start else 0)
        assert info["index"] == index
        assert np.array_equal(view, game.view)
        assert np.array_equal(env.unwrapped.grid, game.grid)
        while not terminated:
            action = rng.integers(12)
            opened = game.reveal(*divmod(action, 4))
            view, reward, terminated, _, info = env.step(action)
            base = {"WON": 7, "LOST": -5}.get(game.status.name, 2 if opened else -3)
            assert (reward, info["opened"]) == (base + opened / 2, opened)
            assert terminated == (game.status != fm.Status.PLAYING)
            assert np.array_equal(view, game.view)
        outcomes.add(game.status)
        assert env.step(0)[1:3] == (0, True)
    assert outcomes == {fm.Status.WON, fm.Status.LOST}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        {"grids": POOL, "reward_cell": 0.25},
        {"grids": POOL, "start": (0, 0), "max_episode_steps": 2, "one_hot": True},
        SMALL | {"start": (1, 1), "first_click": "any", "reward_cell": -1},
    ],
    ids=len,
)
def test_native_and_sync_agree(mode, settings):
    native, sync = native_and_sync(mode, **settings)
    for ours, theirs in zip(play(native, mode, 30), play(sync, mode, 30), strict=True):
        assert data_equivalence(ours, theirs, exact=True)
    for name in ("grid", "action_masks", "render", "action_space", "observation_space"):
        np.testing.assert_equal(native.call(name), sync.call(name))
    assert native.get_attr("board_seed") == sync.get_attr("board_seed") == (3,) * 5
    assert np.array_equal(native.grids, sync.get_attr("grid"))


def test_gymnasiums_own_check():
    check_env(gymnasium.make(ID, grids=POOL[::2].tolist(), start=(0, 0)).unwrapped)


def test_random_mines_show_once_they_are_placed():
    env, envs = MinesweeperEnv(), MinesweeperVectorEnv(2)
    with pytest.raises(ResetNeeded):
        env.grid  # noqa: B018
    env.reset(seed=1), envs.reset(seed=1)
    assert (env.grid, envs.get_attr("grid"), envs.grids.any()) == (None, (None, None), False)
    env.step(40), envs.step([40, 40])
    assert np.array_equal(envs.grids, fm.place_mines(9, 9, 10, seed=1, size=2, safe=(4, 4)))
    assert np.array_equal(env.grid, envs.grids[0])


def test_a_grid_as_an_option_is_for_one_episode():
    env = MinesweeperEnv(**SMALL, start=(0, 0))
    view, _ = env.reset(seed=1, options={"grid": POOL[2].tolist()})
    assert (view[0, 0], env.grid.tolist()) == (1, POOL[2].tolist())
    env = pickle.loads(pickle.dumps(env))
    assert env.reset()[1]["index"] == 1
    assert np.array_equal(env.grid, fm.place_mines(3, 4, 2, seed=1, index=1, safe=(0, 0)))
    before = pickle.dumps(env)
    for grid, message in [(POOL, "2 dim"), (POOL[0].T, "shape"), (1 - POOL[0], "mine at start")]:
        with pytest.raises(ValueError, match=message):
            env.reset(options={"grid": grid})
    assert pickle.dumps(env) == before


def test_each_pass_plays_each_grid_once_in_an_order_from_the_seed():
    def passes(seed):
        indices = [env.reset(seed=None if k else seed)[1]["index"] for k in range(4 * 50)]
        return np.reshape(indices, (4, 50))

    env = MinesweeperEnv(grids=fm.place_mines(3, 4, 2, seed=1, size=50))
    order = passes(1)
    assert np.array_equal(np.sort(order).ravel(), np.arange(200))
    assert len({bytes(each % 50) for each in (*order, *passes(2), np.arange(50))}) == 9
    assert np.array_equal(order, passes(1))


def test_a_seed_gives_the_same_order_in_every_release():
    env = MinesweeperEnv(grids=POOL[[0, 1, 2, 0, 1]])
    indices = [env.reset(seed=None if k else 2**100)[1]["index"] for k in range(10)]
    assert indices == [3, 0, 1, 4, 2, 9, 8, 6, 7, 5]


def test_every_order_is_as_likely_as_another():
    envs = MinesweeperVectorEnv(3 * 3000, grids=POOL)
    orders = envs.reset(seed=1)[1]["index"].reshape(-1, 3) % 3
    counts = np.unique(orders, axis=0, return_counts=True)[1]
    assert len(counts) == 6
    assert scipy.stats.chisquare(counts).pvalue > 0.01


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_games_of_a_vector_share_the_passes(mode):
    pool = fm.place_mines(3, 4, 2, seed=1, size=20)
    envs, rng = MinesweeperVectorEnv(6, grids=pool, autoreset_mode=mode), np.random.default_rng(1)
    begun = dict.fromkeys(envs.reset(seed=4)[1]["index"].tolist())
    while len(begun) < 60:  # Episodes differ in length, so some games play more of them.
        indices = envs.step(rng.integers(12, size=6))[4]["index"]
        assert np.array_equal(envs.grids, pool[indices % 20])
        begun |= dict.fromkeys(indices.tolist())
    env = MinesweeperEnv(grids=pool)
    assert list(begun)[:60] == [env.reset(seed=None if k else 4)[1]["index"] for k in range(60)]


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("mode", ["sync", "async", "vector_entry_point"])
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_parallel_environments_play_different_grids(mode, seed):
    pool = fm.place_mines(9, 9, 10, seed=1, size=100)
    with closing(gymnasium.make_vec(ID, 3, vectorization_mode=mode, grids=pool)) as envs:
        orders = [envs.reset(seed=None if k else seed)[1]["index"] for k in range(8)]
        assert np.array_equal(envs.get_attr("grid"), pool[orders[-1] % 100])
    assert len(np.unique(orders, axis=1).T) == 3


def test_an_index_plays_a_pool_in_order_until_the_next_seed():
    envs = MinesweeperVectorEnv(2, grids=fm.place_mines(3, 4, 2, seed=1, size=50))
    shuffled = envs.reset(seed=1)[1]["index"].tolist()
    assert envs.reset(options={"index": 48, "stride": 2})[1]["index"].tolist() == [48, 49]
    assert envs.reset()[1]["index"].tolist() == [50, 51]
    assert envs.reset(seed=1)[1]["index"].tolist() == shuffled != [0, 1]


def test_what_is_true_of_the_grids_may_be_said():
    env = MinesweeperEnv(3, 4, 1, first_click="any", grids=POOL[1:])
    assert env.observation_space.shape == (3, 4)


def test_a_pickle_keeps_the_pool():
    settings = {"grids": POOL, "start": (0, 0), "reward_cell": 1}
    for env, action in (
        (MinesweeperEnv(**settings), 2),
        (MinesweeperVectorEnv(2, **settings), [2, 3]),
    ):
        env.reset(), env.reset()
        other = pickle.loads(pickle.dumps(env))
        for _ in range(4):
            assert data_equivalence(env.step(action), other.step(action), exact=True)
            assert data_equivalence(env.reset(), other.reset(), exact=True)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"grids": POOL, "start": (0, 1)}, ValueError, r"grids\[2\] has a mine at start \(0, 1\)"),
        ({"grids": [[[0, 1]], [[1, 1]]]}, ValueError, r"grids\[1\] has no safe cell"),
        ({"grids": POOL, "rows": 16}, ValueError, "rows=16 does not fit"),
        ({"grids": POOL, "rows": 9}, ValueError, "rows=9 does not fit"),
        ({"grids": POOL, "mines": 10}, ValueError, "mines=10 does not fit"),
        ({"grids": POOL, "first_click": "safe"}, ValueError, "first_click='safe' does not fit"),
        ({"grids": POOL, "first_click": "opening"}, ValueError, "first_click='opening' does not"),
        ({"grids": POOL, "mines": 3}, ValueError, "mines=3 does not fit"),
        ({"grids": []}, ValueError, "empty"),
        ({"grids": POOL * 9}, ValueError, "only 0 and 1"),
        ({"start": (9, 0)}, IndexError, "start cell"),
        ({"reward_cell": None}, TypeError, "reward_cell"),
    ],
)
def test_bad_settings(settings, error, message):
    for make in (MinesweeperEnv, MinesweeperVectorEnv):
        with pytest.raises(error, match=message):
            make(**settings)


def test_what_the_vector_environment_lacks_is_explained():
    envs = MinesweeperVectorEnv(2)
    with pytest.raises(TypeError, match='vectorization_mode="sync"'):
        envs.reset(seed=[1, 2])
    with pytest.raises(AttributeError, match="no 'step'"):
        envs.call("step", 0)
    gymnasium.make_vec(ID, 2, vectorization_mode="sync").reset(seed=[1, 2])
