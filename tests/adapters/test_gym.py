import copy
import pickle
import re

import numpy as np
import pytest

import fastmines as fm
from helpers import python

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402
from gymnasium.vector import AutoresetMode, SyncVectorEnv  # noqa: E402
from gymnasium.wrappers import vector as wrappers  # noqa: E402

from fastmines.gym import MinesweeperEnv, MinesweeperVectorEnv  # noqa: E402

pytestmark = pytest.mark.usefixtures("backend")

ID = "fastmines.gym:fastmines/Minesweeper-v1"
SMALL = {"rows": 3, "cols": 4, "mines": 2}
REWARDS = {"reward_win": 7, "reward_loss": -5, "reward_progress": 2, "reward_wasted": -3}
REWARDS["reward_cell"] = 0


class EveryNthBoard(gymnasium.Wrapper):
    """Give a single environment the boards that one of a native vector's gets."""

    def __init__(self, env, seed, first, stride):
        super().__init__(env)
        self.seed, self.indices = seed, iter(range(first, 2**32, stride))

    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=self.seed, options={"index": next(self.indices)})


class Copying(gymnasium.vector.VectorWrapper):
    def step(self, actions):
        return copy.deepcopy(super().step(actions))

    def reset(self, **arguments):
        return copy.deepcopy(super().reset(**arguments))


def native_and_sync(mode, size=5, seed=3, **settings):
    native = gymnasium.make_vec(ID, size, autoreset_mode=mode, **settings)
    singles = [EveryNthBoard(gymnasium.make(ID, **settings), seed, k, size) for k in range(size)]
    return native, SyncVectorEnv([lambda env=env: env for env in singles], autoreset_mode=mode)


def play(envs, mode, steps=60):
    """Return all that a vector environment hands out in a run of random clicks."""
    rng, history = np.random.default_rng(0), [envs.reset(seed=3, options={"index": 0})]
    for _ in range(steps):
        history.append(envs.step(rng.integers(12, size=envs.num_envs)))
        ended = history[-1][2] | history[-1][3]
        if mode is AutoresetMode.DISABLED and ended.any():
            views, info = envs.reset(options={"reset_mask": ended})
            for key in (key for key in info if f"_{key}" in info):
                info[key][~info[f"_{key}"]] = 0  # SyncVectorEnv says nothing of the other games.
            history.append((views, info))
    return [*history, envs.reset()]


@pytest.mark.parametrize(
    "settings",
    [{}, {"one_hot": True, "first_click": "any"}, {"rows": 1, "cols": 1, "mines": 0}],
    ids=str,
)
def test_gymnasiums_own_check(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


def test_the_id_needs_no_import():
    run = python("-c", f"import gymnasium; print(type(gymnasium.make_vec({ID!r}, 2)).__name__)")
    assert run.stdout == "MinesweeperVectorEnv\n", run.stderr


@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
@pytest.mark.parametrize("connectivity", [4, 8])
def test_an_episode_is_a_game_with_rewards(first_click, connectivity):
    rules = SMALL | {"first_click": first_click, "connectivity": connectivity}
    env, rng, earned = MinesweeperEnv(**rules, **REWARDS), np.random.default_rng(0), set()
    for index in range(30):
        _, info = env.reset(seed=None if index else 5)
        game, terminated, wasted = fm.Game(**rules, seed=5, index=index), False, 0
        assert (env.board_seed, info["index"]) == (5, index)
        while not terminated:
            action = rng.integers(12)
            opened = game.reveal(*divmod(action, 4))
            view, reward, terminated, truncated, info = env.step(action)
            assert np.array_equal(view, game.view)
            assert reward == {"WON": 7, "LOST": -5}.get(game.status.name, 2 if opened else -3)
            wasted += reward == -3
            assert (terminated, truncated) == (game.status != fm.Status.PLAYING, wasted >= 12)
            assert info["is_success"] == (game.status == fm.Status.WON)
            assert np.array_equal(info["action_mask"], view.ravel() == fm.HIDDEN)
            assert np.array_equal(info["action_mask"], env.action_masks())
            earned.add(reward)
        assert env.step(0)[1:3] == (0, True)
    assert earned == {7, -5, 2, -3}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        REWARDS | {"max_wasted": None},
        {"max_episode_steps": 3, "one_hot": True, "first_click": "any"},
        {"max_wasted": 2},
    ],
    ids=len,
)
def test_native_and_sync_agree(mode, settings):
    native, sync = native_and_sync(mode, **SMALL, **settings)
    assert native.metadata == sync.metadata
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    # Compared only at the end, so that this also fails if a later step changes what was returned.
    history = play(native, mode)
    for ours, theirs in zip(history, play(sync, mode), strict=True):
        assert data_equivalence(ours, theirs, exact=True)
        assert ours[0] in native.observation_space
    steps = [each for each in history if len(each) == 5]
    assert any(step[2].any() for step in steps)
    assert any(step[3].any() for step in steps) == ("reward_win" not in settings)


@pytest.mark.parametrize(
    ("wrap", "mode"),
    [
        (wrappers.RecordEpisodeStatistics, AutoresetMode.NEXT_STEP),
        (wrappers.RecordEpisodeStatistics, AutoresetMode.SAME_STEP),
        (wrappers.FlattenObservation, AutoresetMode.NEXT_STEP),
        (wrappers.FlattenObservation, AutoresetMode.DISABLED),
        (wrappers.DictInfoToList, AutoresetMode.SAME_STEP),
        (wrappers.NormalizeObservation, AutoresetMode.NEXT_STEP),
        (wrappers.NormalizeReward, AutoresetMode.NEXT_STEP),
        (lambda envs: wrappers.ClipReward(envs, 0, 0.5), AutoresetMode.NEXT_STEP),
        (lambda envs: wrappers.DtypeObservation(envs, np.float32), AutoresetMode.NEXT_STEP),
    ],
)
def test_standard_wrappers_see_no_difference(wrap, mode):
    histories = [play(wrap(envs), mode, 20) for envs in native_and_sync(mode, **SMALL)]
    for *_, info in (*histories[0], *histories[1]):
        if "episode" in info:
            del info["episode"]["t"]  # the time that it took
    assert data_equivalence(*map(tuple, histories), exact=True)


def test_episode_statistics_survive_a_partial_reset():
    """Not against SyncVectorEnv, which takes the mask out of `options` before a wrapper sees it."""
    mode, returns = AutoresetMode.DISABLED, np.zeros(5)
    envs = MinesweeperVectorEnv(5, autoreset_mode=mode, **SMALL, **REWARDS)
    history = play(wrappers.RecordEpisodeStatistics(envs), mode)
    for _, rewards, ended, _, info in (each for each in history if len(each) == 5):
        returns += rewards
        if ended.any():
            assert np.array_equal(info["episode"]["r"], returns * ended)
        returns[ended] = 0


@pytest.mark.parametrize(
    "settings", [{}, {"copy": False}, {"copy": False, "one_hot": True}], ids=len
)
def test_changing_what_was_handed_out_changes_no_game(settings):
    envs, twin = (MinesweeperVectorEnv(4, **SMALL, **settings) for _ in range(2))
    envs.reset(seed=1), twin.reset(seed=1)
    for action in range(12):
        *arrays, info = result = envs.step([action] * 4)
        assert data_equivalence(result, twin.step([action] * 4), exact=True)
        for array in (*arrays, *info.values()):
            array.fill(1)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"one_hot": True, "max_episode_steps": 3},
        {"one_hot": True, "start": (0, 0), "mines": 1},
        {"one_hot": True, "rows": 9, "cols": 11, "mines": 12},
    ],
    ids=len,
)
def test_reused_arrays_hold_what_new_ones_do(mode, settings):
    class Reloading(Copying):
        def reset(self, **arguments):
            self.env = pickle.loads(pickle.dumps(self.env))
            return super().reset(**arguments)

    reusing, plain = (
        gymnasium.make_vec(ID, 5, autoreset_mode=mode, copy=flag, **SMALL | settings)
        for flag in (False, True)
    )
    assert data_equivalence(tuple(play(Reloading(reusing), mode)), tuple(play(plain, mode)), True)


@pytest.mark.parametrize("one_hot", [False, True])
def test_reused_arrays_are_reused(one_hot):
    envs = MinesweeperVectorEnv(3, **SMALL, one_hot=one_hot, copy=False)
    first, first_info = envs.reset(seed=1)
    observations, *_, info = envs.step([5] * 3)
    assert np.shares_memory(first, observations)
    assert np.shares_memory(first_info["action_mask"], info["action_mask"])


@pytest.mark.parametrize("one_hot", [False, True])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda envs: wrappers.DtypeObservation(envs, envs.observation_space.dtype.type),
        lambda envs: wrappers.ReshapeObservation(envs, envs.single_observation_space.shape),
        lambda envs: wrappers.VectorizeTransformObservation(
            envs,
            gymnasium.wrappers.TransformObservation,
            func=lambda observation: np.flip(observation).copy(),
            observation_space=None,
        ),
        lambda envs: wrappers.ClipReward(envs, 0, 0.5),
    ],
    ids=["dtype", "reshape", "flip", "reward"],
)
def test_wrappers_may_write_to_reused_arrays(wrap, one_hot):
    mode, settings = AutoresetMode.NEXT_STEP, SMALL | {"one_hot": one_hot}
    reusing = Copying(wrap(gymnasium.make_vec(ID, 5, copy=False, **settings)))
    sync = wrap(native_and_sync(mode, **settings)[1])
    assert data_equivalence(tuple(play(reusing, mode, 20)), tuple(play(sync, mode, 20)), True)


def test_reused_arrays_outlast_new_sizes():
    envs = MinesweeperVectorEnv(2, sizes=[(4, 4, 2), (5, 5, 3)], one_hot=True, copy=False)
    first, _ = envs.reset(seed=1)
    envs.set_sizes([(5, 5, 3)])
    assert np.shares_memory(first, envs.step([0, 0])[0])


def test_the_masks_in_info_do_not_follow_the_reset_mask():
    envs, mask = MinesweeperVectorEnv(2, **SMALL, copy=False), np.array([True, False])
    envs.reset(seed=1)
    _, info = envs.reset(options={"reset_mask": mask})
    mask[:] = False
    assert info["_opened"].tolist() == [True, False]


def test_a_copy_remembers_what_the_last_step_opened():
    envs, mask = MinesweeperVectorEnv(2), np.array([True, False])
    envs.reset(seed=1)
    opened = envs.step([40, 40])[-1]["opened"]
    _, info = copy.deepcopy(envs).reset(options={"reset_mask": mask})
    assert info["opened"][1] == opened[1] > 0


def test_a_kept_observation_stays_hidden():
    env = gymnasium.make(ID)
    kept, info = env.reset(seed=1)
    env.step(env.action_space.sample(info["action_mask"]))
    assert (kept == fm.HIDDEN).all()
    assert info["action_mask"].all()


def test_one_hot_planes_encode_the_view():
    plain, hot = (
        play(MinesweeperVectorEnv(5, **SMALL, one_hot=one_hot), None) for one_hot in (False, True)
    )
    for (views, *_), (planes, *_) in zip(plain, hot, strict=True):
        assert np.array_equal(np.moveaxis(planes, 1, -1), np.eye(11)[views])


def test_an_unseeded_game_can_be_replayed():
    envs, other = MinesweeperVectorEnv(3), MinesweeperVectorEnv(3)
    envs.reset(), other.reset()
    seed = envs.board_seed
    envs.reset(options={"index": 2**63 - 3})
    views, *_, info = envs.step([40] * 3)
    game = fm.Game(9, 9, 10, seed=seed, index=info["index"][2])
    game.reveal(4, 4)
    assert info["index"][2] == 2**63 - 1
    assert np.array_equal(views[2], game.view)
    assert np.array_equal(envs.action_masks(), views.reshape(3, 81) == fm.HIDDEN)
    assert seed != other.board_seed


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(clone):
    for env, action in ((MinesweeperEnv(), int), (MinesweeperVectorEnv(2), lambda a: [a, a])):
        env.reset(seed=1)
        env.step(action(0))
        other = clone(env)
        for cell in range(0, 81, 5):
            assert data_equivalence(env.step(action(cell)), other.step(action(cell)), exact=True)
        assert not re.search(rb"fastmines[.\w]*\._", pickle.dumps(env))


@pytest.mark.parametrize("tensor_info", [False, True])
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_types_in_info(mode, tensor_info):
    native, sync = native_and_sync(mode, **SMALL, tensor_info=tensor_info)
    plain = play(native_and_sync(mode, **SMALL)[0], mode)
    dtypes = {"action_mask": np.int8, "is_success": bool, "index": np.int64, "opened": np.int64}
    if tensor_info:
        dtypes["action_mask"] = bool
    for envs in (pickle.loads(pickle.dumps(native)), sync):
        for (*_, info), (*_, expected) in zip(play(envs, mode), plain, strict=True):
            for key, dtype in dtypes.items():
                assert info[key].dtype == dtype
                assert np.array_equal(info[key], expected[key])
    info = pickle.loads(pickle.dumps(MinesweeperEnv(tensor_info=tensor_info))).reset()[1]
    assert {key: value.dtype for key, value in info.items()} == dtypes


def test_a_partial_reset_reports_every_game():
    envs = MinesweeperVectorEnv(2, autoreset_mode="Disabled")
    envs.reset(seed=1), envs.step([0, 0])
    info = envs.reset(options={"reset_mask": np.array([True, False])})[1]
    assert np.array_equal(info["action_mask"], envs.action_masks())
    assert (info["index"].tolist(), info["_index"].tolist()) == ([2, 1], [True, False])


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_an_index_never_wraps(mode):
    env, envs = MinesweeperEnv(), MinesweeperVectorEnv(2, max_episode_steps=1, autoreset_mode=mode)
    assert env.reset(options={"index": 2**63 - 1})[1]["index"] == 2**63 - 1
    assert envs.reset(options={"index": 2**63 - 2, "stride": 2})[1]["index"][1] == 2**63 - 1
    for call in (
        env.reset,
        lambda: env.reset(options={"index": 2**63}),
        lambda: envs.reset(options={"index": 2**63 - 1}),
        lambda: (envs.step([0, 0]), envs.step([0, 0])),
        lambda: (envs.reset(options={"index": 1, "stride": 2**64 - 1}), envs.reset()),
    ):
        with pytest.raises(ValueError, match=r"index must be .* 2\*\*63"):
            call()


def test_rendering():
    native, sync = native_and_sync(AutoresetMode.NEXT_STEP, **SMALL, render_mode="ansi")
    for envs in (native, sync):
        envs.reset(seed=3)
        views = envs.step([0] * 5)[0]
        assert envs.render() == tuple(fm.render(view) + "\n" for view in views)

    envs = MinesweeperVectorEnv(60, rows=3, cols=4, mines=7, render_mode="rgb_array")
    envs.reset(seed=1)
    envs.step([5] * 60)
    views, frames = envs.step([0] * 60)[0], np.array(envs.render())
    assert (frames.shape, frames.dtype) == ((60, 48, 64, 3), np.uint8)
    tiles = frames.reshape(60, 3, 16, 4, 16, 3).swapaxes(2, 3).reshape(views.size, -1)
    pairs = set(zip(views.flat, map(bytes, tiles), strict=True))
    assert len(pairs) == len(np.unique(views)) == len({tile for _, tile in pairs}) > 7


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"rows": 0}, ValueError),
        ({"mines": 81, "first_click": "any"}, ValueError),
        ({"first_click": "lucky"}, ValueError),
        ({"one_hot": "yes"}, TypeError),
        ({"tensor_info": "yes"}, TypeError),
        ({"reward_win": "1"}, TypeError),
        ({"reward_cell": "shared"}, ValueError),
        ({"reward_wasted": np.nan}, ValueError),
        ({"render_mode": "human"}, ValueError),
        ({"num_envs": 0}, ValueError),
        ({"autoreset_mode": "sometimes"}, ValueError),
        ({"max_episode_steps": 0}, ValueError),
        ({"max_wasted": 0}, ValueError),
        ({"max_wasted": "all"}, ValueError),
        ({"max_wasted": 1.5}, TypeError),
        ({"copy": "no"}, TypeError),
        ({"workers": 0}, ValueError),
    ],
    ids=str,
)
def test_bad_settings(settings, error):
    with pytest.raises(error, match=next(iter(settings))):
        MinesweeperVectorEnv(**settings)


@pytest.mark.parametrize(
    ("vector", "call", "error"),
    [
        *((False, lambda env, a=a: env.step(a), IndexError) for a in (-1, 81)),
        (False, lambda env: env.step(1.0), TypeError),
        (False, lambda env: env.reset(seed=-1), ValueError),
        (False, lambda env: env.reset(seed=2, options={"index": -1}), ValueError),
        (False, lambda env: env.reset(options=[1]), TypeError),
        (True, lambda env: env.step([0, 81]), IndexError),
        (True, lambda env: env.step([0]), ValueError),
        (True, lambda env: env.reset(seed=[1, 2]), TypeError),
        (True, lambda env: env.reset(seed=2, options={"index": -1}), ValueError),
        (True, lambda env: env.reset(options={"stride": 2}), ValueError),
        (True, lambda env: env.reset(options={"index": 0, "stride": 1}), ValueError),
        (True, lambda env: env.reset(options={"stride": 2, "reset_mask": [True] * 2}), ValueError),
        (True, lambda env: env.reset(options={"reset_mask": [0, 1]}), TypeError),
        (True, lambda env: env.reset(options={"reset_mask": [True]}), ValueError),
        (True, lambda env: env.reset(seed=1, options={"reset_mask": [True, False]}), ValueError),
    ],
)
def test_a_refusal_changes_nothing(vector, call, error):
    env = MinesweeperVectorEnv(2) if vector else MinesweeperEnv()
    env.reset(seed=1)
    env.step([0, 0] if vector else 0)
    before = pickle.dumps(env)
    with pytest.raises(error, match=r"action|seed|index|options|reset_mask|stride"):
        call(env)
    assert pickle.dumps(env) == before


def test_a_reset_is_asked_for():
    envs = MinesweeperVectorEnv(2, autoreset_mode="Disabled", max_episode_steps=1)
    for env, action in ((MinesweeperEnv(), 0), (envs, [0, 0])):
        with pytest.raises(ResetNeeded):
            env.step(action)
    envs.reset()
    envs.step([0, 0])
    envs.reset(options={"reset_mask": [True, False]})
    with pytest.raises(ResetNeeded, match="environment 1"):
        envs.step([0, 0])


def test_a_missing_stable_baselines3_names_its_extra():
    run = python("-c", "import sys; sys.modules['stable_baselines3'] = None; import fastmines.sb3")
    assert run.stderr.endswith("'sb3' extra of fastmines: run `pip install stable-baselines3`.\n")
