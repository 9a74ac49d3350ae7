"""`fastmines.sb3`, against Stable-Baselines3's own vector environment and with its algorithms."""

import copy
import pickle
import re

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.error import ResetNeeded
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable import evaluation as maskable
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.preprocessing import preprocess_obs
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecMonitor, VecNormalize

import fastmines as fm
from fastmines.gym import MinesweeperEnv
from fastmines.sb3 import MinesweeperVecEnv
from helpers import ROOT
from interruptions import assert_all_or_nothing
from transcripts import plain, sb3_transcript

pytestmark = pytest.mark.usefixtures("backend")

ID = "fastmines.gym:fastmines/Minesweeper-v1"
SMALL = {"rows": 3, "cols": 4, "mines": 2}
POOL = fm.place_mines(3, 4, 2, seed=5, size=7, safe=(0, 0))
SHORT = {"n_steps": 16, "batch_size": 32, "n_epochs": 1, "seed": 1, "device": "cpu"}


class EveryNthBoard(gymnasium.Wrapper):
    """Give a single environment the boards that one of a native vector's gets."""

    def __init__(self, env, first, stride):
        super().__init__(env)
        self.indices = iter(range(first, 2**32, stride))

    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=3, options={"index": next(self.indices)})


def native_and_dummy(size=5, **settings):
    native = MinesweeperVecEnv(size, **settings)
    native.seed(3)
    if "grids" in settings:
        native.set_options({"index": 0})
    singles = [EveryNthBoard(gymnasium.make(ID, **settings), k, size) for k in range(size)]
    return native, DummyVecEnv([lambda env=env: env for env in singles])


def comparable(infos):
    """Leave out the mask, which only the single environment has there, and the clock's time."""
    infos = copy.deepcopy(infos)
    for info in infos:
        info.pop("action_mask", None)
        info.get("episode", {}).pop("t", None)
    return infos


def indices_of(envs):
    return [info["index"] for info in envs.reset_infos]


@pytest.mark.parametrize(
    "settings",
    [
        SMALL,
        SMALL | {"max_episode_steps": 3, "one_hot": True, "first_click": "any"},
        SMALL | {"start": (1, 1), "reward_cell": 0.25, "connectivity": 4},
        SMALL | {"mines": 0, "start": (0, 0)},
        {"grids": POOL, "start": (0, 0), "max_episode_steps": 2},
        SMALL | {"topology": "hex"},
    ],
    ids=["plain", "truncated", "start", "won at the start", "pool", "hex"],
)
def test_it_agrees_with_dummy_vec_env(settings):
    native, dummy = map(VecMonitor, native_and_dummy(**settings))
    assert native.observation_space == dummy.observation_space
    assert native.action_space == dummy.action_space
    rng, histories = np.random.default_rng(0), ([], [])
    for turn in range(80):
        actions = rng.integers(12, size=5)
        for envs, history in zip((native, dummy), histories, strict=True):
            if turn % 30 == 0:
                history.append(envs.reset())
            *arrays, infos = envs.step(actions)
            history += [arrays, [array.dtype for array in arrays], comparable(infos)]
            history += [get_action_masks(envs), envs.get_attr("grid")]
            history.append(comparable(envs.unwrapped.reset_infos))
    np.testing.assert_equal(*histories)  # at the end, to show that no step changed an old array
    assert native.episode_count > 20


@pytest.mark.parametrize("indices", [None, 2, -1, [3, 0], range(1, 3), np.array([4, 4]), []])
def test_attributes_and_methods_of_chosen_games(indices):
    answers = []
    for envs in native_and_dummy(**SMALL, render_mode="ansi"):
        envs.reset(), envs.step(np.arange(5))
        names = "grid", "board_seed", "render_mode", "action_space", "observation_space"
        answer = [envs.get_attr(name, indices) for name in names]
        for name in ("action_masks", "render"):
            answer.append(envs.env_method(name, indices=indices))
            answer.append([method() for method in envs.get_attr(name, indices)])
        answers.append([answer, envs.env_is_wrapped(Monitor, indices)])
    np.testing.assert_equal(*answers)


def test_what_it_has_is_known_before_a_reset():
    envs = MinesweeperVecEnv(2)
    assert is_masking_supported(VecMonitor(envs))
    assert envs.has_attr("grid")
    assert not envs.has_attr("colour")
    for call in (lambda: envs.step([0, 0]), envs.action_masks, lambda: envs.get_attr("grid")):
        with pytest.raises(ResetNeeded):
            call()


def test_a_seed_and_options_serve_one_reset():
    envs = MinesweeperVecEnv(2, first_click="any")
    assert envs.seed(7) == [7, 7]
    envs.set_options({"index": 10, "stride": 2})
    envs.reset()
    assert (envs.board_seed, indices_of(envs)) == (7, [10, 11])
    playing = ~envs.step([0, 0])[2]
    assert playing.any()
    assert (envs.grids == fm.place_mines(9, 9, 10, seed=7, index=10, size=2))[playing].all()
    envs.set_options([{"index": 4, "stride": 5}] * 2)
    envs.reset(), envs.reset()
    assert (envs.board_seed, indices_of(envs)) == (7, [9, 10])
    drawn = envs.seed()[0]
    envs.reset()
    assert (envs.board_seed, indices_of(envs)) == (drawn, [0, 1])
    envs.set_options({"index": 2})
    envs.reset()
    with pytest.raises(ValueError, match="need a stride"):
        envs.step([0, 0])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda envs: envs.step([0, 81]), IndexError),
        (lambda envs: envs.step([0]), ValueError),
        (lambda envs: envs.step_wait(), RuntimeError),
        (lambda envs: envs.seed(-1), ValueError),
        (lambda envs: envs.set_options({"index": 2**63 - 1}), ValueError),
        (lambda envs: envs.set_options([{"index": 0}, {"index": 5}]), ValueError),
        (lambda envs: envs.set_options({"stride": 2}), ValueError),
        (lambda envs: envs.set_options([{}]), ValueError),
        (lambda envs: envs.set_options({"grid": POOL[0]}), ValueError),
        (lambda envs: setattr(envs, "mines", 3), AttributeError),
        (lambda envs: setattr(envs, "np_random", np.random.default_rng()), AttributeError),
        (lambda envs: envs.set_options(3), TypeError),
        (lambda envs: envs.get_attr("colour"), AttributeError),
        (lambda envs: envs.get_attr("grid", 2), IndexError),
        (lambda envs: envs.get_attr("grid", [0.5]), TypeError),
        (lambda envs: envs.set_attr("mines", 3), AttributeError),
        (lambda envs: envs.env_method("reset"), AttributeError),
        (lambda envs: envs.env_method("render", "human"), TypeError),
    ],
)
def test_a_refusal_changes_nothing(call, error):
    envs = MinesweeperVecEnv(2)
    envs.reset()
    before = pickle.dumps(envs)
    with pytest.raises(error):
        call(envs)
    assert pickle.dumps(envs) == before


def test_an_interrupted_reset_is_whole_or_not_made():
    def make():
        envs = MinesweeperVecEnv(2, rows=2, cols=3, mines=1, start=(0, 0))
        envs.reset(), envs.step([5, 5]), envs.seed(2)
        return envs

    def future(envs):
        return plain([envs.reset_infos, envs.step([2, 2]), envs.reset(), envs.reset_infos])

    assert_all_or_nothing(make, MinesweeperVecEnv.reset, future)


def test_rendering():
    images = []
    for envs in native_and_dummy(**SMALL, render_mode="rgb_array"):
        envs.reset(), envs.step(np.arange(5))
        images.append(envs.render())
    assert np.array_equal(*images)
    with pytest.warns(UserWarning, match="rgb_array"):
        assert MinesweeperVecEnv(2).get_images() == [None, None]


def test_a_copy_plays_on_alike():
    envs = MinesweeperVecEnv(3, grids=POOL, max_episode_steps=3)
    envs.reset(), envs.step([0, 0, 0])
    stored = pickle.dumps(envs)
    assert not re.search(rb"fastmines[.\w]*\._", stored)
    other = pickle.loads(stored)
    for cell in range(12):
        np.testing.assert_equal(envs.step([cell] * 3), other.step([cell] * 3))


def test_maskable_ppo_learns_alike_on_both():
    """A rollout's last value and the bootstrap at a truncation both reach the weights."""
    weights = []
    for envs in native_and_dummy(4, **SMALL, one_hot=True, max_episode_steps=3):
        model = MaskablePPO("MlpPolicy", VecMonitor(envs), **SHORT | {"seed": 3}).learn(128)
        assert model.ep_info_buffer
        assert model.ep_success_buffer
        weights.append(model.policy.parameters_to_vector())
    assert np.array_equal(*weights)


@pytest.mark.parametrize("settings", [{}, {"one_hot": True}, {"max_episode_steps": 2}], ids=str)
def test_what_is_not_flat_carries_its_topology_and_is_learnt_from(settings):
    native, dummy = native_and_dummy(4, **SMALL, **settings, topology="hex")
    arrays = [native.reset()]
    for cell in range(12):
        observations, *_, infos = native.step([cell] * 4)
        last = [info["terminal_observation"] for info in infos if "terminal_observation" in info]
        grids = [grid for grid in native.get_attr("grid") if grid is not None]
        arrays += [observations, native.grids, *last, *grids]
    assert {array.topology for array in arrays} == {fm.Topology("hex")}
    weights = []
    for envs in (native, dummy):
        model = MaskablePPO("MlpPolicy", VecMonitor(envs), **SHORT | {"seed": 3}).learn(64)
        weights.append(model.policy.parameters_to_vector())
        assert model.predict(arrays[0])[0].shape == (4,)
    assert np.array_equal(*weights)


@pytest.mark.parametrize("order", ["first", "last"])
@pytest.mark.parametrize("one_hot", [False, True])
def test_frames_with_a_topology_are_stacked(one_hot, order):
    settings = SMALL | {"topology": "torus", "one_hot": one_hot, "max_episode_steps": 2}
    native, dummy = (VecFrameStack(envs, 3, order) for envs in native_and_dummy(**settings))
    np.testing.assert_equal(native.reset(), dummy.reset())
    for cell in range(4):
        (*ours, infos), (*theirs, expected) = (envs.step([cell] * 5) for envs in (native, dummy))
        np.testing.assert_equal([ours, comparable(infos)], [theirs, comparable(expected)])
    frames = [info["terminal_observation"] for info in infos if "terminal_observation" in info]
    assert {frame.shape for frame in frames} == {native.observation_space.shape}


def test_other_algorithms_and_wrappers_take_arrays_with_a_topology():
    envs = VecNormalize(VecFrameStack(MinesweeperVecEnv(2, **SMALL, topology="torus"), 2))
    for model in (
        PPO("MlpPolicy", envs, **SHORT),
        DQN("MlpPolicy", envs, buffer_size=99, learning_starts=8),
    ):
        before = model.policy.parameters_to_vector()
        assert not np.array_equal(before, model.learn(32).policy.parameters_to_vector())


def test_both_evaluations_run():
    envs = VecMonitor(MinesweeperVecEnv(4, **SMALL, reward_wasted=-100, max_episode_steps=12))
    asked = {"n_eval_episodes": 10, "return_episode_rewards": True}
    rewards, _ = maskable.evaluate_policy(MaskablePPO("MlpPolicy", envs, **SHORT), envs, **asked)
    assert len(rewards) == 10
    assert min(rewards) > -100  # so no click was wasted
    rewards, lengths = evaluate_policy(PPO("MlpPolicy", envs, **SHORT).learn(64), envs, **asked)
    assert len(rewards) == 10
    assert max(lengths) <= 12


@pytest.mark.parametrize("native", [False, True])
def test_an_untrained_policy_is_evaluated_at_the_defaults(native):
    envs = MinesweeperVecEnv(2, monitor=True) if native else make_vec_env(MinesweeperEnv, 2)
    model = PPO("MlpPolicy", envs, seed=1, device="cpu")
    _, lengths = evaluate_policy(model, envs, return_episode_rewards=True)
    assert len(lengths) == 10
    assert 81 < max(lengths) <= 81 + 71  # It has clicked an open cell until it was truncated.


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_make_vec_env_gives_each_game_its_own_order_of_a_pool():
    pool = fm.place_mines(9, 9, 10, seed=1, size=100)
    envs = make_vec_env(ID, 4, seed=1, env_kwargs={"grids": pool})
    orders = []
    for _ in range(5):
        envs.reset()
        orders.append(indices_of(envs))
    assert len(set(zip(*orders, strict=True))) == 4


def test_info_has_the_types_of_the_single_environment():
    envs = MinesweeperVecEnv(2)
    envs.reset()
    expected = {key: value.dtype for key, value in MinesweeperEnv().reset()[1].items()}
    for info in (envs.reset_infos[1], envs.step([0, 0])[3][1]):
        assert all(info[key].dtype == expected[key] for key in ("is_success", "index", "opened"))


@pytest.mark.skipif(np.__version__ == "1.26.0", reason="it cannot read what NumPy 2 pickled")
def test_environments_pickled_by_release_0_2_play_on():
    """If this fails, mend the code. The file never changes."""
    for stored, future in pickle.loads((ROOT / "tests/golden/version2_sb3.pickle").read_bytes()):
        assert sb3_transcript(pickle.loads(stored)) == future


def test_the_planes_are_not_taken_for_an_image():
    envs = MinesweeperVecEnv(4, one_hot=True)
    assert PPO("MlpPolicy", envs, **SHORT).env is envs  # with no VecTransposeImage
    planes = torch.as_tensor(envs.reset())
    assert torch.equal(preprocess_obs(planes, envs.observation_space), planes.float())


def test_monitor_gives_the_statistics_of_vec_monitor():
    ours = MinesweeperVecEnv(5, rows=3, cols=4, mines=2, max_episode_steps=4, monitor=True)
    theirs = VecMonitor(MinesweeperVecEnv(5, rows=3, cols=4, mines=2, max_episode_steps=4))
    ours.seed(1), theirs.seed(1)
    episodes = 0
    for turn, actions in enumerate(np.random.default_rng(1).integers(12, size=(60, 5))):
        if turn % 25 == 0:
            ours.reset(), theirs.reset()
        ours = pickle.loads(pickle.dumps(ours))
        for info, expected in zip(ours.step(actions)[3], theirs.step(actions)[3], strict=True):
            assert info.keys() == expected.keys()
            if "episode" in info:
                episodes += 1
                assert info["episode"].keys() == expected["episode"].keys()
                assert info["episode"]["l"] == expected["episode"]["l"]
                assert info["episode"]["r"] == pytest.approx(expected["episode"]["r"], abs=1e-5)
    assert episodes > 50
    assert b"._monitor" not in pickle.dumps(ours)
    assert (ours.env_is_wrapped(Monitor), theirs.env_is_wrapped(Monitor, 0)) == (
        [True] * 5,
        [False],
    )
